import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hub import InputError
from hub.search.passages import excerpt, passages
from tests.files import by_hand, replace_in

with_fixtures = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def note(docs):
    def write(name, body="", status="current", **values):
        return by_hand(docs, f"wiki/notes/{name}.md", "note", status, body, **values)

    return write


@pytest.fixture
def find(hub):
    return lambda text, **options: [hit.name for hit in hub.search(text, **options)]


def test_a_hit_is_a_page_with_the_passage_that_matched(note, run):
    filler = "The weather was mild and nothing else happened there. " * 12
    note("trip", f"{filler}\n\n## Outcome\n\nThe zeppelins landed safely.\n\n## After\n\n{filler}")
    (hit,) = run("search", "zeppelin", "landing", "--json")["pages"]
    assert (hit["name"], hit["path"], hit["type"]) == ("trip", "wiki/notes/trip.md", "note")
    assert hit["passage"].startswith("Outcome: The zeppelins landed safely.")
    assert len(hit["passage"]) < 500
    assert "Trip (note, current) [[trip]]\n  Outcome: The zep" in run("search", "zeppelin")
    assert run("search", "submarine").startswith("Nothing matches.")


def test_titles_tags_and_paths_count(note, do, find):
    note("a-mention", "We talked about billing once.")
    note("b-tagged", "We talked about money once.", tags=["billing"])
    note("c-titled", "# Billing\n\nWe talked about money once.")
    do("feature", title="Sync", code=["src/engine/replicator.py"])
    assert find("billing") == ["c-titled", "b-tagged", "a-mention"]
    assert find("src/engine/replicator.py") == find("replicator") == ["sync"]


def test_the_newer_of_two_comes_first_and_the_outdated_last(note, find):
    note("a1", "Deploys need approval.", "outdated")
    note("b1", "Deploys need approval.", last_updated="2025-01-01")
    note("c1", "Deploys need approval.")
    assert find("deploy") == ["c1", "b1", "a1"]


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("load_user_config", "identifier"),
        ("loadUserConfig", "identifier"),
        ('"user config"', "identifier"),
        ('"the load"', "scattered"),
        ("cafe", "accent"),
        ("RÉSUMÉ", "accent"),
        ("导出功能", "chinese"),
        ("崩溃", "chinese"),
        ("溃", "chinese"),
        ("github", "brand"),
        ("GitHub", "brand"),
        ("YouTube", "brand"),
        ("=>", "symbols"),
        ("100%", "symbols"),
        ("v1.2.3", "symbols"),
        ("to be or not", "symbols"),
        ("ttlenec", "scattered"),
    ],
)
def test_what_can_be_found(note, find, query, name):
    note("identifier", "It fails in `load_user_config` at the start.")
    note("scattered", "Config is the bottleneck: a user waits for the load.")
    note("accent", "The café resume.")
    note("chinese", "用户说导出功能会崩溃。")
    note("brand", "Sign in with GitHub or youtube.")
    note("symbols", "Since v1.2.3 a => b, 100% of the time. To be or not.")
    assert find(query) == [name]


def test_punctuation_tells_names_apart(note, find):
    note("one", "The C# client.")
    note("two", "The C++ client.")
    assert (find("c++")[0], find("C#")[0]) == ("two", "one")


@with_fixtures
@given(st.text() | st.lists(st.sampled_from([*"\"'*^:(){}-+%_\\\0\ud800 ", "AND", "NEAR", "x"])))
def test_any_query_is_safe(note, hub, query):
    note("one", "Plain words, x.")
    assert {hit.name for hit in hub.search("".join(query), type="note")} <= {"one"}


def test_filters(note, do, find):
    note("old", "Export.", last_updated="2026-01-01", tags=["Büro", "csv"])
    note("gone", "Export.", "outdated", tags=["csv"])
    do("bug", text="Export fails.", name="broken", date="2026-06-01")
    assert find("export", type="bug") == find("export", status="Open") == ["broken"]
    assert sorted(find("export", status=["open", "outdated"])) == ["broken", "gone"]
    assert find("export", tag=["#BÜRO", "csv"]) == find("export", until="2026-01-01") == ["old"]
    assert find("export", since="2026-06-01", until="1 June 2026") == ["broken"]
    assert len(find("export", limit=2)) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"type": "bugs"}, "no page type 'bugs'"),
        ({"status": "fixd"}, "Did you mean"),
        ({"since": "03/04/2026"}, "ambiguous"),
        ({"limit": 0}, "1 or more"),
    ],
)
def test_a_wrong_filter_is_refused(find, options, message):
    with pytest.raises(InputError, match=message):
        find("export", **options)


def test_views_and_comments_are_not_searched(note, do, find):
    do("feature", title="Export")
    do("bug", text="The zeppelin crashes.", name="crash", features=["export"])
    note("hidden", "Seen. <!-- zeppelin -->")
    assert find("zeppelin") == ["crash"]


def test_raw_inputs_on_request(do, docs, hub, find):
    raw = do("feedback", text="Export is slow.\n\nRegards,\nZeppelin Ltd").page.meta["raw"]
    assert find("zeppelin") == []
    (hit,) = hub.search("zeppelin", raw=True)
    assert (hit.type, hit.path) == ("raw", raw)
    assert find("zeppelin", raw=True, type="feedback") == [hit.name]
    assert find("zeppelin", raw=True, type="bug") == []
    replace_in(docs / raw, "Zeppelin", "Redacted")
    assert find("zeppelin", raw=True) == []


def test_a_dry_run_leaves_nothing_to_find(hub, find):
    assert find("zeppelin") == []
    hub.dispatch({"trigger": "bug", "text": "The zeppelin crashes."}, dry_run=True)
    assert find("zeppelin") == []


WORDS = st.lists(st.sampled_from(["alpha", "gamma", "delta", "omega", "\n\n## Part\n\n"]))


@settings(with_fixtures, max_examples=12)
@given(st.lists(st.tuples(st.sampled_from("abc"), st.none() | WORDS), max_size=6))
def test_a_kept_index_answers_like_a_new_one(note, docs, hub, edits):
    for name, words in edits:
        file = note(name, " ".join(words or []).replace("\n ", "\n"))
        if words is None:
            file.unlink()
        hub.search("alpha")
    kept = hub.search("alpha delta")
    assert {hit.name for hit in kept} == {
        file.stem
        for file in docs.glob("wiki/notes/?.md")
        if {"alpha", "delta"} & set(file.read_text().split())
    }
    shutil.rmtree(docs / ".hub")
    assert hub.search("alpha delta") == kept


def test_passages_keep_their_headings_and_have_a_bounded_length():
    text = "## Plan\n\n### First\n\n> Ship it.\n\n```sh\n# not a heading\n```\n## Empty\n"
    assert passages(text) == ["Plan: First: Ship it. # not a heading"]
    assert max(map(len, passages("x" * 50_000))) < 1000


def test_an_excerpt_shows_the_match():
    parts = excerpt("word " * 100 + "it crashed here " + "word " * 100, "crashes")
    assert [part for part, matches in parts if matches] == ["crashed"]
    shown = "".join(part for part, _ in parts)
    assert shown.startswith("…word")
    assert shown.endswith("word…")
    assert len(shown) < 210
