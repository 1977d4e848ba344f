"""DECISIONS.md, CONTEXT.md and STACK.md, and their archives in `references/`."""

import re
from collections.abc import Iterator, Sequence

from hub.exchange.importer.decision_records import read_record
from hub.exchange.importer.entry import Entry, Format
from hub.exchange.importer.file_to_entry import entry_from, leftover_note, remainder_note
from hub.exchange.importer.session_notes import handoff_from
from hub.markdown.outline import (
    Section,
    joined_sections,
    labelled_sections,
    says_something,
    sections,
    under_headings,
)
from hub.store.source_folder import File, Folder

_SIGNS = {
    "DECISIONS.md": r"(?im)^#{2,3} +\[?ADR[- ]?\d|^\*\*Decision\W",
    "CONTEXT.md": r"(?im)^## +(?:Current Layer|Last Completed|Active Blocker)",
    "STACK.md": r"(?im)^## +(?:Locked Versions|Do-Not Patterns)",
}
_ARCHIVE = re.compile(r"(?i)(?:decisions|stack|context)-archive\.md")
_RULE_HEADINGS = {"never": "Never", "why": "Why", "instead": "Instead"}


def _detect(folder: Folder) -> list[str]:
    present = {name: page for name in _SIGNS if (page := folder.page(name))}
    if not any(re.search(_SIGNS[name], folder.head(page)) for name, page in present.items()):
        return []
    pages = list(present.values())
    if references := folder.folder("references"):
        pages += (f"{references.root.name}/{n}" for n in references.pages if _ARCHIVE.fullmatch(n))
    return pages


def _read(files: Sequence[File]) -> Iterator[Entry]:
    for file in files:
        if file.stem.lower() == "context":
            yield from handoff_from(file, is_current=True)
        elif file.stem.lower().startswith("decisions"):
            yield from _decisions(file)
        elif file.stem.lower().startswith("stack"):
            yield from _stack(file)
        else:
            yield leftover_note(file)


def _decisions(file: File) -> Iterator[Entry]:
    whole = entry_from(file, "note")
    lead, parts = sections(whole.body, 3 if re.search(r"(?m)^### +ADR", whole.body) else 2)
    others = []
    for part in parts:
        if re.match(r"(?i)\[?ADR\b", part.heading) or re.search(r"\*\*Decision\W", part.text):
            yield read_record(Entry("decision", part.heading, part.text, file.path))
        else:
            others.append(part)
    if says_something(rest := joined_sections(lead, others)):
        yield remainder_note(file, rest, f"About {file.stem}")


def _stack(file: File) -> Iterator[Entry]:
    stack = entry_from(file, "stack")
    lead, parts = sections(stack.body)
    kept = []
    for heading, text in parts:
        opening, patterns = sections(text, 3)
        others = [pattern for pattern in patterns if not _is_rule(pattern)]
        for title, rule in filter(_is_rule, patterns):
            yield Entry("rule", title, under_headings(rule, _RULE_HEADINGS), file.path)
        if says_something(rest := joined_sections(opening, others)):
            is_table = heading.lower() == "locked versions"
            kept.append(Section("Locked versions" if is_table else heading, rest))
    stack.body = joined_sections(lead, kept)
    if says_something(stack.body):
        yield stack


def _is_rule(pattern: Section) -> bool:
    return any(label.lower() == "never" for label, _ in labelled_sections(pattern.text)[1])


FORMAT = Format("three-files", "the DECISIONS, CONTEXT and STACK files", _detect, _read)
