"""Imports of real folders, from public repositories."""

import json

import pytest

from tests.exchange.samples import lost_sentences
from tests.files import contents
from tests.public_data import public_data

FORMATS = {
    "adr/adr+madr": "adr",
    "adr/alphagov+govuk-aws": "adr",
    "adr/thomvaill+log4brains": "adr",
    "claude-memory/vidarc+recommendarr": "claude-memory",
    "dot-memory/lidessen+moniro": "dot-memory",
    "dot-memory/myfunc+midi-macropad": "dot-memory",
    "llm-wiki/Alino+agent9": "wiki",
    "llm-wiki/Ferraz2000+hipocampo-memory": "wiki",
    "llm-wiki/Pratiyush+llm-wiki": "wiki",
    "memory-bank/31103+tanshu3": "cline",
    "memory-bank/4nswer+Project_MCP": "cline",
    "project-brain/OoneBreath+claude-code-project-brain": "project-brain",
    "three-files/krishamaze+skills": "three-files",
}
STATUSES = {
    None: "accepted",
    "approved": "accepted",
    "partly superseded": "accepted",
    "pending": "proposed",
    "on hold": "proposed",
}
# What the tool itself writes at the top of every index.
BOILERPLATE = ("drill into projects", "read this first")


@pytest.mark.parametrize(("corpus", "format"), FORMATS.items(), ids=list(FORMATS))
def test_a_corpus_arrives_whole_and_once(corpus, format, run, docs):
    source = public_data("wild") / corpus
    assert [found["format"] for found in run("import", str(source), "--json")["sources"]] == [
        format
    ]
    assert [f for f in run("lint", "--json")["findings"] if f["level"] == "error"] == []
    pages = {data for path, data in contents(source).items() if path.endswith(".md")}
    assert pages <= set(contents(docs / "raw").values())
    assert [text for text in lost_sentences(source, docs) if not text.startswith(BOILERPLATE)] == []
    assert run("import", str(source), "--json")["changed"] == []


@pytest.mark.parametrize("corpus", [corpus for corpus in FORMATS if corpus.startswith("adr/")])
def test_decision_records_are_read_as_expected(corpus, run, docs):
    source = public_data("wild") / corpus
    run("import", str(source))
    decisions = run("list", "--type", "decision", "--json")["pages"]
    by_file = {page["meta"]["imported_from"].rpartition("/")[2]: page for page in decisions}
    records = json.loads((source / "expected.json").read_text("utf-8"))["records"]
    assert len(decisions) == len(records)
    for record in records:
        page = by_file[record["path"].rpartition("/")[2]]
        meta, successor = page["meta"], record["superseded_by"]
        assert page["title"] == record["title"]
        assert page["status"] == STATUSES.get(record["status"], record["status"])
        assert meta.get("superseded_by") == (successor and f"[[{by_file[successor]['name']}]]")
        assert (None if "created" in meta.get("inferred", []) else meta["created"]) == record[
            "date"
        ]
        assert record["number"] is None or f"ADR-{record['number']}" in meta["aliases"]
