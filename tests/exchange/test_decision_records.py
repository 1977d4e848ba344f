import pytest

from hub.exchange.importer.decision_records import decision_from
from hub.store.source_folder import File


def record(text, path="0007-a.md"):
    return decision_from(File(path, text.encode()))


@pytest.mark.parametrize(
    ("head", "status", "successor"),
    [
        ("## Status\n\nSuperceded by [2. New. Better](0009-new.md)", "superseded", "0009-new.md"),
        ("**Status**: Deprecated, superseded by ADR-012 (see there)", "superseded", "ADR-12"),
        ("* Status: superseded by 0009-new", "superseded", "0009-new"),
        ("| Status | Rejected |\n|---|---|", "rejected", ""),
        ("Status\n------\n\n✅ APPROVED on Monday", "accepted", ""),
        ("## Status\n\nPartly superseded by ADR-9", "accepted", ""),
        ("Status: not accepted yet", "", ""),
        ("Status: Accepted\n\nReplaced by 3 smaller services.", "accepted", ""),
        ("## Context\n\nStatus: rejected\n\n## Decision\n\nYes.", "accepted", ""),
    ],
)
def test_a_status_is_read_in_each_style(head, status, successor):
    found = record(f"# 7. A\n\n{head}\n")
    assert (found.title, found.status, found.superseded_by) == ("A", status, successor)


@pytest.mark.parametrize(
    ("text", "older"),
    [
        ("Supersedes ADR-3, ADR-4 and [[x]]. See ADR-5.", ["ADR-3", "ADR-4", "x"]),
        ("---\nsupersedes: [0003, 4]\n---\n", ["ADR-3", "ADR-4"]),
        ("Supersedes the 3 old scripts.", []),
        ("This ADR in part supersedes [3](0003-x.md).", []),
    ],
)
def test_only_a_plain_statement_supersedes(text, older):
    assert record(text).supersedes == older


def test_a_date_that_could_be_two_days_is_not_guessed():
    found = record("# A\n\nDate: 01/02/2024\n")
    assert (found.created, found.body) == ("", "Date: 01/02/2024")
    assert record("# A\n\nDate: 3 March 2024\n").created == "2024-03-03"
