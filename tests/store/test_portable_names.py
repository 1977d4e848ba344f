"""Every file that hub makes can be checked out on Windows and macOS."""

from pathlib import PureWindowsPath

from tests.files import contents
from tests.projects import write

TITLES = [
    "CON",
    "nul.txt",
    "Aux",
    "COM1",
    'a<b>:c|d?e*"f"',
    "..\\up",
    "Ends with a dot.",
    "w" * 290,
]
DEVICES = {"con", "prn", "aux", "nul", "com1", "lpt1"}


def test_no_name_is_reserved_too_long_or_apart_only_by_case(project, docs, do, run):
    for title in TITLES:
        do("feature", title=title, tags=[title[:20]])
    write(project, {"one/Notes.txt": "Export is slow.", "two/notes.TXT": "Login hangs."})
    run("feedback", "one", "two")
    run("site", "public")
    paths = [*contents(docs), *contents(project / "public")]
    names = {name for path in paths for name in path.split("/")}
    assert [name for name in names if name.partition(".")[0].lower() in DEVICES] == []
    assert [name for name in names if set(name) & set('<>:"\\|?*') or name[-1] in ". "] == []
    assert len({PureWindowsPath(path) for path in paths}) == len(set(paths))
    # That leaves room for the project's own folder in Windows' usual limit of 260.
    assert max(map(len, paths)) < 120
