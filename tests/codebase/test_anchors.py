import pytest

from hub.codebase.anchors import Anchor


@pytest.mark.parametrize(
    ("entry", "inside", "outside"),
    [
        ("src/a.py", "src/a.py", "src/a.pyi"),
        (".\\src\\a.py::Thing.run", "src/a.py", "a.py"),
        ("src/a.py:12-20", "src/a.py", "src/b.py"),
        ("src/export/", "src/export/deep/a.py", "src/exporter/a.py"),
        ("src/*.py", "src/a.py", "src/deep/a.py"),
        ("src/**/*.{ts,tsx}", "src/a.tsx", "src/a.js"),
        ("packages/*/api", "packages/a/api/b.go", "packages/a/b.go"),
        ("*.sql", "db/deep/a.sql", "db/a.py"),
        ("app/[id]/page.tsx", "app/[id]/page.tsx", "app/i/page.tsx"),
        ("app/[id]/*", "app/[id]/page.tsx", "app/x/page.tsx"),
    ],
)
def test_what_an_entry_covers(entry, inside, outside):
    anchor = Anchor.parse(entry)
    assert anchor.covers(inside)
    assert not anchor.covers(outside)
