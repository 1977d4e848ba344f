import re
from pathlib import Path

import pytest

from hub.gitmerge import install
from hub.gitmerge.lines import merge_log
from hub.store.location import locate
from tests.files import document, replace_in
from tests.gitmerge.test_merge import conflicts
from tests.projects import commit, git

HANDOFF = "wiki/handoff.md"


@pytest.fixture
def merge(project, docs, run, monkeypatch):
    """`merge(theirs, ours)` does each on its own branch, merges, and returns the conflicts."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))

    def merge(theirs, ours, has_driver=True):
        commit(project, "Start")
        if has_driver:
            install.install(locate(docs), dry_run=False)
        for branch, work in (("theirs", theirs), ("ours", ours)):
            git(project, "switch", "--create", branch, "main")
            work()
            commit(project, branch)
        found = conflicts(project, "merge", "theirs")
        return found if has_driver else run("refresh", "--json").get("conflicts", [])

    return merge


def entry(number, title="Title"):
    return f"## [2027-01-15] bug | {title} <!-- {number} -->\n"


A, B, C = entry(1), entry(2), entry(3)


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        (A, A + B, entry(1, "REDACTED") + C, entry(1, "REDACTED") + B + C),
        (A + B, entry(1, "X") + B, A + entry(2, "Y"), entry(1, "X") + entry(2, "Y")),
        (
            "# Log\n\n",
            "# Log\n\n" + A,
            "# Log\n\nRead me.\n\n" + B,
            "# Log\n\nRead me.\n\n" + A + B,
        ),
        (A, A + "Mine.\n" + B, A + "Theirs.\n", A + "Mine.\nTheirs.\n" + B),
        (A + B, A + B + C, B, B + C),
        (A + B, B, A + "A note.\n" + B, B + A + "A note.\n"),
        ("a\n", "a\nb\n", "a\nc\n", "a\nb\nc\n"),
        (A, entry(1, "X"), entry(1, "Y"), None),
    ],
)
def test_a_log_keeps_what_each_side_did(base, ours, theirs, merged):
    text, is_clean = merge_log(base, ours, theirs)
    assert is_clean == bool(merged)
    assert text == merged if merged else "X" in text and "Y" in text


@pytest.mark.parametrize("has_driver", [True, False])
def test_the_newer_handoff_wins_and_takes_the_teams_keys(docs, do, merge, has_driver):
    do("handoff", next="Begin")

    def theirs():
        do("handoff", next="Older", done=[f"Step {number}" for number in range(100)])
        replace_in(docs / HANDOFF, "type:", "owner: ida\ntype:")

    assert merge(theirs, lambda: do("handoff", next="Newer"), has_driver) == []
    page = document(docs, HANDOFF)
    assert (page.section("Next"), page.section("Done"), page.values["owner"]) == (
        "Newer",
        "",
        "ida",
    )


@pytest.mark.parametrize("hands_off_too", [True, False])
@pytest.mark.parametrize("has_driver", [True, False])
def test_words_typed_into_the_older_handoff_stay(docs, do, merge, hands_off_too, has_driver):
    do("handoff", goal="Ship", next="Begin")

    def theirs():
        if hands_off_too:
            do("handoff", goal="Ship", next="Older")
        replace_in(docs / HANDOFF, "Ship", "Ship, but not on a Friday")

    merge(theirs, lambda: do("handoff", goal="Ship", next="Newer"), has_driver)
    text = (docs / HANDOFF).read_text()
    assert "not on a Friday" in text
    assert "Newer" in text


@pytest.mark.parametrize("choice", ["ours one\n", "theirs one\n", ""])
def test_refresh_leaves_a_settled_conflict_settled(project, docs, do, run, choice):
    gap = "".join(f"line {number}\n" for number in range(8))
    file = docs / do("note", title="A", text=f"base one\n{gap}base two").page.path
    commit(project, "Start")
    for branch in ("theirs", "ours"):
        git(project, "switch", "--create", branch, "main")
        file.write_text(file.read_text().replace("base", branch))
        commit(project, branch)
    conflicts(project, "merge", "theirs")
    file.write_text(re.sub(r"(?s)<{7}.*?>{7}[^\n]*\n", choice, file.read_text(), count=1))
    run("refresh")
    text = file.read_text()
    assert f"\n\n{choice}{gap}<<<<<<< ours\nours two\n=======\ntheirs two\n" in text


def test_attributes_in_any_encoding_are_kept(project, docs):
    commit(project, "Start")
    file, theirs = project / ".git/info/attributes", b"caf\xe9\x85.txt binary\n"
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(theirs)
    install.install(locate(docs), dry_run=False)
    assert b"merge=hub" in file.read_bytes().removeprefix(theirs)
    install.uninstall(locate(docs), dry_run=False)
    assert file.read_bytes() == theirs
