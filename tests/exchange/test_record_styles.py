import pytest

from hub.errors import InputError
from hub.exchange.importer.decision_records import decision_from
from hub.exchange.importer.find_sources import find_sources
from hub.store.source_folder import File

REST = "## Context\n\nJobs pile up.\n\n## Decision\n\nQueue them.\n"


def record(text, path="0007-a.md"):
    return decision_from(File(path, text.encode()))


@pytest.mark.parametrize(
    ("history", "status"),
    [
        ("* Proposed on 2025-03-01\n* Accepted on 2025-03-09", "accepted"),
        ("- 2025-06-01: Deprecated\n- 2025-03-09: Accepted", "superseded"),
        ("1. Rejected, 3 March 2025\n2. Accepted, 9 May 2025", "accepted"),
        (
            "| Date | Status |\n|---|---|\n| 2025-03-01 | Draft |\n| 2025-03-09 | Rejected |",
            "rejected",
        ),
        ("- 2025-03-01 Proposed\n- 2025-03-09 Accepted unanimously", "accepted"),
        ("- Proposed\n- Accepted by the board", "accepted"),
        ("| When | Who | Status |\n|-|-|-|\n| 2025-03-01 | Kim | Rejected |", "rejected"),
        ("![Rejected](https://example.com/badge.svg)", "rejected"),
        ("Accepted\nRejected: a cron job", "accepted"),
        ("Accepted\n\n| Phase | Status |\n|-|-|\n| One | Deferred |", "accepted"),
        ("Proposed → Accepted", "accepted"),
        ("Proposed 2025-03-01, accepted 2025-03-09", "accepted"),
        ("~~Proposed~~ Accepted", "accepted"),
        ("~~Accepted~~\n\nWithdrawn", "rejected"),
        ("- [ ] Proposed\n- [x] Accepted\n- [ ] Superseded", "accepted"),
        ("<!-- Proposed | Accepted -->\nRejected", "rejected"),
        ("Accepted\n\nProposed on 2025-03-01 by the platform team.", "accepted"),
        ("Accepted\n\nRejected options are listed below.\nReview by 2027-01-01.", "accepted"),
        ("Accepted (not yet built)", "accepted"),
        ("Accepted (superseded by ADR-9 for tablets only)", "accepted"),
        ("Superseded in part by ADR-9", "accepted"),
        ("Proposed, not accepted", "proposed"),
        ("No longer active", ""),
        ("To be approved", ""),
    ],
)
def test_the_status_is_the_one_that_holds_today(history, status):
    found = record(f"# Queue\n\n## Status\n\n{history}\n\n{REST}")
    assert (found.status, found.superseded_by) == (status, "")
    assert history in found.body


def test_a_history_gives_the_date_and_the_successor():
    found = record(
        "# Queue\n\n## Status\n\n- 2025-03-01 Accepted\n- 2025-06-01 Superseded by ADR-9"
    )
    assert (found.created, found.superseded_by) == ("2025-03-01", "ADR-9")


@pytest.mark.parametrize(
    "head",
    [
        "Date: 2025-03-01\n\n## Status\n\nRejected\n\n# Queue",
        "# Queue\n\n**Status**\n\nRejected",
        "# Status\n\nRejected\n\n# 7. Queue",
        "## ADR 7: Queue\n\n### Status: Rejected",
        "## Title\n\nQueue\n\n## Status\n\nRejected",
    ],
)
def test_the_title_is_found_wherever_it_stands(head):
    found = record(f"{head}\n\n{REST}")
    assert (found.title, found.status, found.body) == ("Queue", "rejected", REST.strip())


@pytest.mark.parametrize(
    ("line", "older"),
    [
        ("ADR 0012 §3", []),
        ("ADR 12 #3", []),
        ("ADR 0012, section 3.1", []),
        ("ADR 12's retry rule", []),
        ("[ADR 12](0012-x.md) (Option 2)", []),
        ("ADR 0012 (in part), ADR 0013", ["ADR-13"]),
        ("ADR 0012 (2 years old) and ADR 0013", ["ADR-12", "ADR-13"]),
        ("ADR 12, 4 March 2025", ["ADR-12"]),
        ("ADR 12 - 3 queues are too many", ["ADR-12"]),
        ("ADRs 12, 13 and 14", ["ADR-12", "ADR-13", "ADR-14"]),
    ],
)
def test_only_a_whole_record_is_superseded(line, older):
    assert record(f"# Queue\n\nSupersedes: {line}\n\n{REST}").supersedes == older


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (
            "0007-a.adoc",
            "= 7. Queue\n:revdate: 2025-03-01\n\n== Status\n\nSuperseded by xref:0009-b.adoc[B]\n\n"
            "== Decision\n\n[source,sh]\n----\n= not a heading\n----\n",
        ),
        (
            "0007-a.rst",
            ".. _queue:\n\n########\n7. Queue\n########\n\n:Date: 2025-03-01\n\nStatus\n******\n\n"
            "Superseded by :doc:`B <0009-b>`\n\nDecision\n********\n\nRun::\n\n    = not a heading",
        ),
    ],
)
def test_other_markups(path, text):
    found = record(text, path)
    assert record(text.replace("\n", "  \n"), path) == found
    assert (found.title, found.created, found.status) == ("Queue", "2025-03-01", "superseded")
    assert found.superseded_by == path.replace("7-a", "9-b")
    assert "## Decision" in found.body
    assert "= not a heading" in found.body


def test_the_import_names_what_it_could_not_use(project, docs, run):
    folder = project / "adr"
    folder.mkdir()
    head = "# Queue\n\nDate: 2125-03-01\nStatus: Simmering\nSupersedes: ADR 3 §2\n\n"
    (folder / "0007-a.md").write_bytes(f"{head}{REST}Très bientôt, déjà.".encode("cp1252"))
    (folder / "0008-b.org").write_text("* Use a cache\n")
    said = run("import", "adr")
    for named in ("0008-b.org", "'Simmering'", "2125-03-01", "a part of ADR-3", "read as cp1252"):
        assert named in said


@pytest.mark.parametrize("path", ["openspec", "openspec/specs", "openspec/specs/decisions"])
def test_a_spec_is_no_decision_record(project, docs, path):
    folder = project / "openspec/specs/decisions"
    folder.mkdir(parents=True)
    (folder / "spec.md").write_text(f"# Decisions\n\nStatus: accepted\n\n{REST}")
    with pytest.raises(InputError, match="hub archive --all"):
        find_sources(project / path)
