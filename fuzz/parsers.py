"""Fuzzes hub's own parsers with atheris: `python fuzz/parsers.py -max_total_time=600`.

The first byte picks a parser and the rest is its input. A `HubError` is an answer; any other
exception, or a broken promise, is a finding.
"""

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["hub"]):
    from hub.common.dates import readings
    from hub.errors import HubError
    from hub.exchange.importer.formats import FORMATS
    from hub.markdown.document import Document
    from hub.markdown.escape import literal, prose
    from hub.markdown.outline import items, labelled_sections
    from hub.markdown.plain import plain_line, plain_text
    from hub.markdown.structure import mark_code
    from hub.openspec.design_decisions import parse_decisions
    from hub.openspec.grammar import count_tasks, parse_delta
    from hub.pastes.read.files import read_bytes
    from hub.pastes.read.records import Layout
    from hub.pastes.understand import gist
    from hub.pastes.understand.bug_report import read_report
    from hub.resources import shipped
    from hub.schema.parse_page import read_page
    from hub.schema.parse_schema import read_schema
    from hub.schema.skim_page import skim
    from hub.store.logs import read_entry
    from hub.store.source_folder import File

GUIDE = Path(shipped("SCHEMA.md")).read_text("utf-8")
SCHEMA = read_schema(GUIDE)
PATH = "wiki/bugs/b.md"
REQUIRED = "type: bug\nstatus: open\nlast_updated: 2027-01-15\n"
# A file's name picks its reader.
EXPORTS = ("a.txt", "a.csv", "a.tsv", "a.json", "a.jsonl", "a.eml")
IMPORTS = {
    "project-brain": ("index.md", "decisions.md", "projects/a/_session.md", "projects/a/b.md"),
    "three-files": ("DECISIONS.md", "CONTEXT.md", "STACK.md"),
    "cline": ("projectbrief.md", "activeContext.md", "progress.md"),
    "dot-memory": ("context.md", "index.md", "knowledge.md", "sessions/20270115-120000.md"),
    "claude-memory": ("MEMORY.md", "feedback_a.md"),
    "adr": ("0001-a.md",),
    "wiki": ("index.md", "log.md", "concepts/a.md"),
}


def page(text):
    data = text.encode()
    full = read_page(PATH, data, SCHEMA)
    assert skim(PATH, data, SCHEMA) in (None, full)


def frontmatter(text):
    source = f"---\n{REQUIRED}{text}\n---\n\n# Title\n"
    page(source)
    before = Document(source)
    wanted = {"status": "fixed", "tags": ["a", "no"]}
    after = before.with_values(wanted)
    assert after.body == before.body
    assert all(value in after.values.values() for value in wanted.values())


def body(text):
    page(f"---\n{REQUIRED}---\n\n# {text}")
    Document(text).with_section("Notes", "New.").with_view("bugs", "- one", "Bugs")


def escaping(text):
    assert not Document(f"# {literal(text)}\n").links
    assert Document(f"# T\n\n## A\n\n{prose(text)}\n\n## B\n").structure.headings[-1].text == "B"


def markup(text):
    assert "\n" not in plain_text(text) + plain_line(text)
    items(text), labelled_sections(text), mark_code(text.splitlines())


def guide(text):
    read_schema(GUIDE.replace("| rule | brain |", f"{text}\n| rule | brain |"))


def paste(text):
    read_report(text), gist.headline(text), gist.key_points(text), gist.requests(text)


def openspec(text):
    parse_delta(text), count_tasks(text), parse_decisions(f"## Decisions\n{text}")


def log(text):
    readings(text), read_entry(f"## [{text}", "wiki")


def export(name, text):
    read_bytes(text.encode(), name, Layout())


def imported(format, path, text):
    file = File(path, text.encode())
    if file.document.text.strip():
        FORMATS[format].read([file])


TARGETS = [page, frontmatter, body, escaping, markup, guide, paste, openspec, log]
TARGETS += [partial(export, name) for name in EXPORTS]
TARGETS += [partial(imported, format, path) for format in FORMATS for path in IMPORTS[format]]


def one_input(data):
    if data:
        with suppress(HubError):
            TARGETS[data[0] % len(TARGETS)](data[1:].decode(errors="ignore"))


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
