"""The filters and orders of the named queries."""

from datetime import date

import pytest

from hub.store.access import reading
from hub.store.location import locate
from tests.files import by_hand


@pytest.fixture
def query(docs):
    """`query("pages", …)` calls that method of a snapshot of four bugs and a risk."""

    def bug(name, status, day, **values):
        by_hand(docs, f"wiki/bugs/{name}.md", "bug", status, date=f"2027-01-{day}", **values)

    bug("a", "open", "01", severity="high", tags=["x", "y"], last_updated="2027-01-12")
    bug("b", "open", "02", severity="low", tags=["x"], features=["[[export]]"])
    bug("c", "fixed", "03", severity="critical", body="See [[export]].", source="mail")
    bug("d", "open", "04", retired="2027-01-05", summary="source")
    by_hand(docs, "brain/risks/e.md", "risk", "open", severity="medium")
    return lambda method, *arguments, **filters: reading(
        locate(docs), lambda snapshot: getattr(snapshot, method)(*arguments, **filters)
    )


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        ({}, "edcba"),
        ({"order": "path"}, "eabcd"),
        ({"order": "name", "limit": 2}, "ab"),
        ({"order": "gravest"}, "caebd"),
        ({"order": "updated"}, "abcde"),
        ({"only_open": True}, "eba"),
        ({"only_closed": True, "retired": False}, "c"),
        ({"not_type": "bug"}, "e"),
        ({"status": ["fixed", "other"]}, "c"),
        ({"status": []}, ""),
        ({"status": ["fixed", *map(str, range(50_000))]}, "c"),
        ({"status": "x' OR '1' = '1"}, ""),
        ({"not_status": ["open"]}, "c"),
        ({"severity": {"high", "low"}}, "ba"),
        ({"layer": "brain"}, "e"),
        ({"path_after": "wiki/bugs/b.md"}, "dc"),
        ({"has_key": "source"}, "c"),
        ({"has_key": ["source", "features"]}, "cb"),
        ({"fields": {"source": "mail", "severity": ["critical"]}}, "c"),
        ({"tags": [["x"], ["y", "z"]]}, "a"),
        ({"links_to": ("export", ())}, "cb"),
        ({"links_to": (["export"], ["features"])}, "b"),
        ({"since": date(2027, 1, 2), "until": date(2027, 1, 3)}, "cb"),
        ({"updated_since": date(2027, 1, 12)}, "a"),
    ],
)
def test_filters_and_orders(query, filters, names):
    assert "".join(page.name for page in query("pages", ["bug", "risk"], **filters)) == names


def test_queries_that_make_no_pages(query):
    assert query("count", "bug", only_open=True) == 2
    assert query("paths", "risk") == {"brain/risks/e.md"}
    assert query("values", "tags") == {"wiki/bugs/a.md": ["x", "y"], "wiki/bugs/b.md": ["x"]}
    assert query("values", "source", "bug") == {"wiki/bugs/c.md": "mail"}
    assert query("last_updated", "bug") == "2027-01-12"
    assert query("last_updated", "rule") == ""


def test_a_revision_changes_with_its_own_pages_only(query, docs):
    bugs, risks = query("revision", "bug"), query("revision", "risk")
    by_hand(docs, "wiki/bugs/a.md", "bug", "fixed")
    assert query("revision", "bug") != bugs
    assert query("revision", "risk") == risks
