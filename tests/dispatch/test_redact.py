import pytest

from tests.files import contents, replace_in
from tests.projects import commit, git

CUSTOMER = "Quillon Vantablack-Ødegård"


def everything(docs):
    files = [path for path in docs.rglob("*") if path.is_file()]
    return b"".join(bytes(path) + path.read_bytes().replace(b"\0", b"") for path in files).lower()


@pytest.fixture
def leaked(project, docs, do, run, hub):
    do("feature", title="Export")
    (project / "mail.txt").write_bytes(f"{CUSTOMER} cannot export.".encode("utf-16"))
    run("bug", "mail.txt", "--feature", "export", "--author", CUSTOMER)
    do("feedback", text=f"Exports are slow, says {CUSTOMER} of the team in the north, again.")
    do(
        "feedback",
        text=f"Nothing at all has worked in the new release for our colleague {CUSTOMER}.",
    )
    do(
        "decision",
        title="Refund",
        why=f"We owe {CUSTOMER.replace(' ', chr(10))}.",
        status="accepted",
    )
    do("bug", text=f"{CUSTOMER} or Mx {CUSTOMER} wrote.")
    assert hub.search("quillon")


def test_it_is_gone_from_every_file_name_cache_and_record(docs, hub, run, leaked):
    assert "history" in run("redact", input=f"{CUSTOMER}\n")
    assert b"quillon" not in everything(docs)
    assert b"vantablack" not in everything(docs)
    assert hub.lint().findings == []
    assert len(hub.pages()) == 7
    assert "nothing to undo" in run("undo", code=2)


def test_lint_notices_when_it_comes_back(docs, hub, run, leaked):
    old_log = (docs / "wiki/log.md").read_bytes()
    run("redact", CUSTOMER)
    (docs / "wiki/log.md").write_bytes(old_log)
    replace_in(docs / "wiki/features/export.md", "# Export", f"# Export\n\nFor {CUSTOMER.upper()}.")
    found = [f for f in hub.lint().findings if f.rule == "redacted-text"]
    assert [f.path for f in found] == ["wiki/features/export.md", "wiki/log.md"]


def test_it_does_not_cover_up_an_earlier_edit(docs, hub, run, leaked):
    replace_in(next(docs.glob("brain/decisions/*")), "We owe", "We never owed")
    run("redact", CUSTOMER)
    assert [finding.rule for finding in hub.lint().findings] == ["decision-edited"]


@pytest.mark.parametrize(("text", "code"), [("ab", 2), ("status", 2), ("never said by anyone", 0)])
def test_what_it_will_not_remove(docs, run, leaked, text, code):
    before = contents(docs)
    run("redact", text, code=code)
    assert contents(docs) == before


def test_a_union_merge_of_the_log_does_not_bring_the_text_back(project, docs, do, run):
    do("note", title="Call Quentin Marsh", text="Soon.")
    commit(project, "Start")
    git(project, "switch", "--create", "older")
    do("confirm", page="call-quentin-marsh")
    commit(project, "Older work")
    git(project, "switch", "main")
    run("redact", "Quentin Marsh")
    commit(project, "Redact")
    git(project, "merge", "--no-edit", "--strategy-option=ours", "older")
    log = docs / "wiki/log.md"
    assert log.read_text().count("Quentin") == 2
    assert "quentin" not in str(run("log", "--json")).lower()
    do("refresh")
    assert "quentin" not in log.read_text().lower()
    assert [log.read_text().count(f"] {name} |") for name in ("note", "confirm")] == [1, 1]
