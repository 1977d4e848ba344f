"""A `.memory/` folder: the working context, long-term knowledge, and a file for each session."""

import re
from collections.abc import Iterator, Sequence

from hub.exchange.importer.decision_records import decision_from
from hub.exchange.importer.entry import Entry, Format
from hub.exchange.importer.file_to_entry import (
    day_in,
    entry_from,
    leftover_note,
    note_from,
    remainder_note,
)
from hub.exchange.importer.formats.adr import is_record
from hub.exchange.importer.session_notes import handoff_from
from hub.markdown.escape import shorten
from hub.markdown.outline import (
    Section,
    around_items,
    around_rows,
    items,
    says_something,
    sections,
    table_rows,
)
from hub.markdown.plain import plain_line
from hub.store.source_folder import File, Folder

_TAG = re.compile(r"(?<![\w&(#])#([^\W\d][\w-]*)")
_LEADING_DAY = re.compile(r"[\[*(]{0,3}\d{4}-\d\d-\d\d[\]*):\s—–-]*")
_KNOWLEDGE = {"architecture": "architecture", "tech stack": "stack", "stack": "stack"}


def _detect(folder: Folder) -> list[str]:
    signs = [
        folder.page("context.md"),
        folder.page("knowledge.md"),
        folder.folder("sessions"),
        folder.root.name.lower() == ".memory",
    ]
    is_memory = sum(map(bool, signs)) >= 2 and "MEMORY.md" not in folder.pages
    return folder.all_pages() if is_memory else []


def _read(files: Sequence[File]) -> Iterator[Entry]:
    index = next((file.document.body for file in files if file.path.lower() == "index.md"), "")
    for file in files:
        top = file.path.lower().partition("/")[0]
        if not is_record(file):
            yield leftover_note(file)
        elif top == "context.md":
            yield from handoff_from(file, is_current=True)
        elif top == "knowledge.md":
            yield from _knowledge(file)
        elif top == "sessions":
            lines = " ".join(line for line in index.split("\n") if file.stem in line)
            for entry in handoff_from(file, is_current=False):
                entry.add("tags", *_TAG.findall(lines))
                yield entry
        elif top in ("decisions", "adr"):
            yield decision_from(file)
        else:
            yield note_from(file, "project") if top == "notes" else leftover_note(file)


def _knowledge(file: File) -> Iterator[Entry]:
    """An entry for each section of knowledge.md, since each goes out of date on its own."""
    whole = entry_from(file, "note")
    lead, parts = sections(whole.body)
    if says_something(lead):
        yield remainder_note(file, lead, whole.title)
    for part in (part for part in parts if says_something(part.text)):
        heading = part.heading.lower()
        if "decision" in heading:
            yield from _decision_log(file, part)
            continue
        entry = Entry(_KNOWLEDGE.get(heading, "note"), part.heading, part.text, file.path)
        entry.updated = whole.updated
        if entry.type == "note":
            entry.values["kind"] = "project"
        if "preference" in heading:
            entry.values["trust"] = "preference"
        yield entry


def _decision_log(file: File, log: Section) -> Iterator[Entry]:
    """The decisions in a section that has a table row, a list item or a heading for each."""
    found: Sequence[tuple[str, str]]
    rest, found = sections(log.text, 3)
    if not found and (rows := table_rows(log.text)):
        rest = around_rows(log.text)
        found = [_from_row(rows[0], row) for row in rows[1:]]
    elif not found and (listed := items(log.text)):
        rest = around_items(log.text)
        found = [(item.partition("\n")[0], f"## Decision\n\n{item}") for item in listed]
    for headline, body in found:
        title = shorten(_LEADING_DAY.sub("", plain_line(headline, keep_code=True), count=1), 100)
        decision = Entry("decision", title or log.heading, body, file.path, "accepted")
        decision.created = day_in(headline)
        yield decision
    if says_something(rest):
        yield remainder_note(file, rest, log.heading)


def _from_row(header: list[str], row: list[str]) -> tuple[str, str]:
    names = [*header, *["More"] * len(row)]
    cells = [
        (plain_line(name, keep_code=True), cell)
        for name, cell in zip(names, row, strict=False)
        if cell
    ]
    day = next((day_in(cell) for name, cell in cells if name.lower() == "date"), "")
    content = [(name, cell) for name, cell in cells if cell != day] or cells
    choice = next((cell for name, cell in content if "decision" in name.lower()), content[0][1])
    headings = dict.fromkeys(("rationale", "reason", "reasoning"), "Why")
    body = "\n\n".join(f"## {headings.get(name.lower(), name)}\n\n{cell}" for name, cell in content)
    return f"{day} {choice}", body


FORMAT = Format("dot-memory", "a .memory folder", _detect, _read)
