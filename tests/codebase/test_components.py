import pytest

from hub.codebase.components import components
from hub.codebase.repository import Repository
from tests.projects import write

PYTHON = {
    "src/shop/__init__.py": "",
    "src/shop/api/views.py": '"""\nimport shop.mail.send\n"""\nimport os\nfrom shop import db\n',
    "src/shop/db/__init__.py": "from ..util.text import (\n    slug,\n)\n",
    "src/shop/mail/send.py": "import json, shop.util.text as text\n",
    "src/shop/util/text.py": "",
    "tests/test_api.py": "import shop.api.views",
}
SCRIPT = {
    "package.json": '{"workspaces": ["packages/*"]}',
    "packages/web/package.json": '{"name": "@shop/web", "dependencies": {"@shop/ui": "*"}}',
    "packages/web/a.ts": "import {\n x } from '@shop/core/money'\n// import '@shop/cli'\n",
    "packages/ui/package.json": '{"name": "@shop/ui"}',
    "packages/ui/tsconfig.json": '{"compilerOptions": {"paths": {"~/*": ["../core/*"]}}} // c',
    "packages/ui/a.tsx": "export * from '~/money'",
    "packages/core/package.json": '{"name": "@shop/core"}',
    "packages/core/money.ts": "import pkg from '../../package.json'",
    "packages/cli/package.json": '{"name": "@shop/cli"}',
    "packages/cli/a.js": "const m = require('../core/money.js')",
}
GO = {
    "go.mod": "module example.com/shop",
    "cmd/main.go": 'import (\n\t"fmt"\n\tdb "example.com/shop/store"\n)',
    "store/store.go": "",
    "web/web.go": 'import "example.com/shop/store"',
}
RUST = {"src/api/mod.rs": "use crate::{db::Pool, gone};", "src/db/mod.rs": "", "src/ui/a.rs": ""}


@pytest.mark.parametrize(
    ("files", "uses"),
    [
        (PYTHON, {"shop": "", "api": "db", "db": "util", "mail": "util", "util": ""}),
        (SCRIPT, {"web": "core ui", "ui": "core", "core": "", "cli": "core"}),
        (GO, {"cmd": "store", "store": "", "web": "store"}),
        (RUST, {"api": "db", "db": "", "ui": ""}),
    ],
)
def test_finds_components_and_what_they_import(tmp_path, files, uses):
    def name(folder):
        return folder.rpartition("/")[2]

    write(tmp_path, files)
    found = components(Repository(tmp_path), left_out=[])
    assert {name(c.folder): " ".join(sorted(map(name, c.uses))) for c in found} == uses
