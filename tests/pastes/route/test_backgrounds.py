import pytest

from tests.projects import write

LEDGER = "# Billing\n\n## Dunning\n\nAn overdue invoice gets three reminders, then is suspended.\n"
SYNC = "# Sync\n\n## Conflicts\n\nA replica merges offline edits by their vector clocks.\n"
OVERDUE = "Customers with an overdue invoice were suspended before any reminders went out."


@pytest.fixture
def guess(hub):
    def guess(text):
        (result,) = hub.dispatch([{"trigger": "bug", "text": text}], dry_run=True)
        return result.page.meta.get("inferred_features", [])

    return guess


def test_a_spec_routes_a_paste_that_names_no_feature(project, do, guess):
    write(project, {"openspec/specs/billing/spec.md": LEDGER, "openspec/specs/sync/spec.md": SYNC})
    do("archive", all=True)
    assert guess(OVERDUE) == ["[[billing]]"]
    assert guess("The invoice has the wrong colour.") == []


def test_a_linked_document_counts_as_it_is_today(project, do, guess):
    write(project, {"manual/a.md": LEDGER, "manual/b.md": SYNC})
    do("feature", title="Accounts", text="See [the manual](../../../manual/a.md).")
    do("feature", title="Devices", text="See [the manual](../../../manual/b.md).")
    assert guess(OVERDUE) == ["[[accounts]]"]
    write(project, {"manual/a.md": SYNC, "manual/b.md": LEDGER})
    assert guess(OVERDUE) == ["[[devices]]"]


def test_the_names_that_code_defines_count(project, do, guess):
    code = "def suspend_overdue_invoice(): ...\nclass CustomerReminders: ..."
    write(project, {"src/pay/jobs.py": code, "src/sync.py": "def merge_clocks(): ..."})
    do("feature", title="Accounts", code=["src/pay/"])
    do("feature", title="Devices", code=["src/sync.py", "src/gone.py"])
    assert guess(OVERDUE) == ["[[accounts]]"]


def test_a_file_outside_the_project_is_not_read(project, do, guess, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    write(outside, {"a.md": LEDGER})
    (project / "a.md").symlink_to(outside / "a.md")
    do("feature", title="Accounts", text="See [the manual](../../../a.md).")
    assert guess(OVERDUE) == []
