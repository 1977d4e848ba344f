import pytest

from hub.openspec.root import find_root
from tests.projects import write


@pytest.mark.parametrize(
    ("files", "root"),
    [
        (["openspec/config.yaml", "docs/openspec/config.yaml"], "openspec"),
        (["documentation/openspec/specs/a/spec.md"], "documentation/openspec"),
        (["apps/web/openspec/project.md"], "apps/web/openspec"),
        (["openspec/__init__.py"], None),
        (["tests/openspec/config.yaml", "node_modules/openspec/config.yaml"], None),
    ],
)
def test_finds_the_shallowest_real_root(tmp_path, files, root):
    write(tmp_path, dict.fromkeys(files, ""))
    assert find_root(tmp_path) == root
