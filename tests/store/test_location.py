import pytest

from hub import NotFoundError
from hub.store.access import reading
from hub.store.location import locate


@pytest.fixture
def find(docs, do):
    do("decision", title="Stay on SQLite by default")
    do("decision", title="Use Redis for jobs")
    do("decision", title="Use Redis for jobs and locks")
    do("decision", title="CSV export is streamed")
    do("feature", title="CSV export v2")
    do("decision", title="Drop IE in 2027")
    return lambda reference: reading(locate(docs), lambda hub: hub.find(reference).title)


def test_the_start_of_a_dated_name_or_its_mark_will_do(find, do):
    assert find("stay-on-sqlite") == find("Stay on") == "Stay on SQLite by default"
    assert find("use-redis-for-jobs") == "Use Redis for jobs"
    bug = do("bug", text="It hangs.").page
    assert find(bug.name[-4:]) == bug.title


@pytest.mark.parametrize(
    ("reference", "answer"),
    [
        ("stay", "no page"),
        ("stay-on-sql", "no page"),
        ("on-sqlite", "no page"),
        ("use-redis", "several"),
        ("csv-export", "Did you mean csv-export-v2"),
        ("2027", "no page"),
    ],
)
def test_a_near_miss_or_a_doubt_is_refused(find, reference, answer):
    with pytest.raises(NotFoundError, match=answer):
        find(reference)
