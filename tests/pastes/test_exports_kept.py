"""No word of an export is lost, and no row is imported twice."""

import json
import random

import pytest

from hub.errors import InputError
from hub.pastes.read.files import read_paths
from hub.pastes.read.records import Layout
from tests.files import contents
from tests.pastes.exports import FILES, SECONDS, TEXT, TITLE, document, node, table, text

SEEDS = 60
TEXT_KEYS = ["body", "description", "comment", "feedback", "message", "notes", "text"]
# The forms that a field of text takes in JSON. hub can make text of the first seven.
FORMS = [
    lambda words: words,
    lambda words: f"<div>It <b>{words}</b></div>",
    lambda words: document(words),
    lambda words: node("doc", node("table", node("tableRow", node("tableCell", text(words))))),
    lambda words: {"contentType": "html", "content": f"<p>{words}</p>"},
    lambda words: [{"author": {"name": "Kim"}, "body": words}],
    lambda words: {"nodes": [{"text": words}]},
    lambda words: f"<div><!-- {words} --></div>",
    lambda words: f'<p>See <img src="data:,x" title="{words}"></p>',
    lambda words: node("doc", {"type": "poll", "attrs": {"options": [words]}}),
    lambda words: {"blocks": [{"data": {"caption": words}}]},
    lambda words: {"name": "Details", "lines": [words]},
    lambda words: [[words]],
]
WRAPPERS = [
    lambda items: json.dumps(items),
    lambda items: "\n".join(map(json.dumps, items)),
    lambda items: json.dumps([[item] for item in items]),
    lambda items: json.dumps({"a": {"b": {"edges": [{"node": item} for item in items]}}}),
    lambda items: json.dumps({"issues": [{"fields": item} for item in items]}),
]


class Markers:
    """Makes wordings that each have a word of their own."""

    def __init__(self):
        self.planted = []

    def __call__(self, words="is slow"):
        self.planted.append(f"zq{len(self.planted)}x")
        return f"{words} {self.planted[-1]}"

    def missing_from(self, docs):
        raw = b" ".join(contents(docs / "raw").values()).decode()
        return [marker for marker in self.planted if marker not in raw]


@pytest.fixture(autouse=True)
def _default_tier(monkeypatch, docs):
    monkeypatch.setenv("HUB_MODEL", "off")


def test_every_text_of_a_known_export_reaches_raw(project, run, docs):
    say = Markers()
    for name, make in FILES.items():
        (project / name).write_text(make(say))
    run("ingest", *FILES)
    assert say.missing_from(docs) == []


def generated(chance, say):
    keys = chance.sample(TEXT_KEYS, chance.randint(1, 3)) + ["title"] * chance.randint(0, 1)
    rows = [chance.sample(keys, chance.randint(1, len(keys))) for _ in range(chance.randint(2, 3))]
    if chance.random() < 0.25:
        forms = [*FORMS[:2], *FORMS[7:9]]
        cells = (
            [chance.choice(forms)(say()) if key in row else "" for key in keys] for row in rows
        )
        return "csv", table(keys, *cells)
    items = [{"id": "7"} | {key: chance.choice(FORMS)(say()) for key in row} for row in rows]
    return "json", chance.choice(WRAPPERS)(items)


def test_every_text_of_a_generated_export_reaches_raw_or_the_export_is_refused(project, run, docs):
    say, imported = Markers(), []
    for seed in range(SEEDS):
        before = len(say.planted)
        suffix, content = generated(random.Random(seed), say)
        (file := project / f"{seed}.{suffix}").write_text(content)
        try:
            read_paths([file], Layout())
            imported.append(file.name)
        except InputError as refusal:
            assert file.name in str(refusal)  # noqa: PT017
            del say.planted[before:]
    assert len(imported) > SEEDS * 0.6
    run("feedback", *imported)
    assert say.missing_from(docs) == []


# What release 1.0 stored for each export's row, and the page's source.
HEADING = f"Title: {TITLE}\nAuthor: Ana\nDate: 2026-03-04\n"
SLACK = {"user": "U01A", "ts": f"{SECONDS}.1", "user_profile": {"real_name": "Ana"}}
RELEASE_1 = [
    (FILES["jira.json"](str), HEADING),
    (FILES["github_search.json"](str), f"{HEADING}Rating: 1\n\n{TEXT}\n"),
    (json.dumps([SLACK | {"text": "a &lt; b"}]), "Author: U01A\n\na &lt; b\n"),
    (table(["name", "text"], ["Ana", "<p>Slow</p>"]), "Author: Ana\n\n<p>Slow</p>\n"),
]


@pytest.mark.parametrize(("export", "raw"), RELEASE_1, ids=["jira", "search", "slack", "html"])
def test_a_row_that_release_1_read_in_another_way_is_known(run, docs, export, raw):
    # A page is found by the fingerprint of its raw file, however that was made.
    run("feedback", "--text", raw)
    before = contents(docs / "wiki" / "feedback")
    run("feedback", input=export)
    assert contents(docs / "wiki" / "feedback") == before


def test_new_words_of_a_known_row_are_stored_once_and_make_no_page(run, hub, docs):
    issue = {"title": TITLE, "body": TEXT, "comments": []}
    run("bug", input=json.dumps([issue]))
    later = json.dumps([issue | {"comments": [{"body": "Me too"}]}])
    assert "has new words" in run("bug", input=later)
    (kept,) = contents(docs / "raw" / "imports").values()
    assert kept.endswith(b"Me too\n")
    assert run("bug", "--json", input=later)["changed"] == []
    assert len(hub.pages(type="bug")) == 1


def test_importing_again_does_not_bring_back_redacted_words(run, docs):
    export = json.dumps([{"title": TITLE, "body": TEXT, "comments": [{"body": "Ask Zeppelin"}]}])
    run("bug", input=export)
    run("redact", "Zeppelin")
    run("bug", input=export)
    assert not any(b"Zeppelin" in data for data in contents(docs / "raw").values())


def test_work_in_progress_keeps_its_status(run, hub):
    run("bug", input="title,status\nLogin loops,In Progress\n")
    assert [page.status for page in hub.pages(type="bug")] == ["in-progress"]
