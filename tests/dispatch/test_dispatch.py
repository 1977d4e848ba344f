import json

import pytest

from tests.files import contents, replace_in

FEATURE = {"trigger": "feature", "title": "Export"}
BUG = {"trigger": "bug", "text": "It hangs.", "features": ["export"]}


def lines(*events):
    return "".join(f"{json.dumps(event)}\n" for event in events)


def test_each_event_sees_the_earlier_ones_and_gets_its_own_result(docs, run):
    first, second = map(json.loads, run("dispatch", input=lines(FEATURE, BUG)).splitlines())
    assert set(first) == {
        "trigger",
        "page",
        "changed",
        "candidates",
        "similar",
        "citations",
        "notes",
    }
    assert set(first["page"]) == {"name", "path", "type", "status", "title", "meta"}
    assert {"path": "wiki/features/export.md", "action": "created"} in first["changed"]
    assert {"path": "wiki/features/export.md", "action": "updated"} in second["changed"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"trigger": "bgu"}', "no trigger 'bgu'"),
        ('{"trigger": "bug", "txt": "x"}', "Did you mean text"),
        ('{"trigger": "bug"}', "`text` is missing"),
        ('{"trigger": "bug", "text": {"a": 1}}', "must be text"),
        ('{"trigger": "bug", "text": "\\ud800"}', "not valid Unicode"),
        ("[1]", "an object"),
        ("{oops", "not JSON"),
    ],
)
def test_one_bad_event_writes_nothing_and_is_named_by_line(docs, run, line, cause):
    before = contents(docs)
    message = run("dispatch", input=f"{lines(FEATURE)}\n{line}\n", code=2)
    assert "line 3" in message
    assert cause in message
    assert contents(docs) == before
    assert len(run("list", "--json")["pages"]) == 1


def test_a_dry_run_prints_the_diff_and_leaves_even_the_cache_as_it_was(docs, run):
    before = contents(docs)
    assert "+# Export" in run("feature", "Export", "--dry-run")
    assert "It hangs" in run("dispatch", "--dry-run", input=lines(FEATURE, BUG))
    assert contents(docs) == before
    assert len(run("list", "--json")["pages"]) == 1


def test_try_each_runs_every_event_alone(docs, run):
    before = contents(docs)
    output = run("dispatch", "--try-each", input=lines(FEATURE, BUG, FEATURE), code=2)
    first, second, third = (json.loads(line) for line in output.splitlines() if line[0] == "{")
    assert first == third
    assert "no feature 'export'" in second["error"]
    assert contents(docs) == before


def test_an_event_is_logged_in_each_layer_that_it_changed(docs, do, run):
    do("feature", title="A | B")
    do("risk", title="Outage", features=["a-b"])
    do("milestone", title="v1", features=["a-b"])
    wiki, brain = ((docs / layer / "log.md").read_text("utf-8") for layer in ("wiki", "brain"))
    assert ("] risk" in wiki, "] risk" in brain, "] milestone" in wiki, "] milestone" in brain) == (
        False,
        True,
        True,
        True,
    )
    assert [e["title"] for e in run("log", "--json")["entries"]][1:] == ["A | B", "Outage", "v1"]


def test_the_log_takes_entries_by_hand_drops_repeats_and_sorts(docs, run):
    with (docs / "wiki/log.md").open("a") as log:
        log.write("## [2026-05-02] note | Second <!-- a1 -->\nDetail.\n\n## 2026-05-01 - First\n")
        log.write("## [2026-05-02] note | Second <!-- a1 -->\n## [2025-01-01] old | Old")
    titles = [entry["title"] for entry in run("log", "--since", "1 May 2026", "--json")["entries"]]
    assert titles == ["First", "Second", "The hub begins"]
    run("feature", "Export")
    assert "| Old\n## [2027" in (docs / "wiki/log.md").read_text()


def test_refresh_rotates_a_large_log_and_loses_no_entry(docs, do, run):
    with (docs / "wiki/log.md").open("a") as log:
        log.writelines(f"## [2026-05-02] note | {'x' * 500} <!-- a{n} -->\n" for n in range(2100))
    do("refresh")
    assert (docs / "wiki/log.md").stat().st_size < 100
    assert len(run("log", "--since", "2026-01-01", "--json")["entries"]) == 2101
    run("lint", "--strict")


def test_undo_walks_back_and_the_log_only_grows(docs, do, run):
    def pages():
        return {path: data for path, data in contents(docs).items() if "log" not in path}

    states = [pages()]
    for event in (FEATURE, BUG, {"trigger": "rename", "page": "export", "name": "out"}):
        do(**event)
        states.append(pages())
    for state in states[-2::-1]:
        run("undo")
        assert pages() == state
    assert [e["operation"] for e in run("log", "--json")["entries"]][1:] == [
        "feature",
        "bug",
        "rename",
        *["undo"] * 3,
    ]
    assert "nothing to undo" in run("undo", code=2)


def test_undo_is_refused_if_a_file_has_changed_since(docs, do, run):
    do(**FEATURE)
    replace_in(docs / "wiki/features/export.md", "# Export", "# Export\n\nMine.")
    before = contents(docs)
    assert "wiki/features/export.md changed since" in run("undo", code=2)
    assert contents(docs) == before
