"""The one-line records of a `.project-brain/` folder: rules, decisions, resumes and listings."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hub.exchange.importer.entry import Entry, set_status
from hub.exchange.importer.session_notes import handoff_body, status_of
from hub.exchange.importer.source import File
from hub.exchange.importer.whole_files import day_in, rest_of, title_from
from hub.markdown.escape import shorten
from hub.markdown.outline import Section, joined_sections, plain, says_something

_RULE = re.compile(r"! *never: *(\S.*)", re.IGNORECASE)
_DECISION = re.compile(r"(?:- )?(\d{4}-\d\d(?:-\d\d)?): +(\S.*)")
_RESUME = re.compile(r"(?P<current>> *resume +)?(?:- )?(\d{4}-\d\d-\d\d) *[·|] *(\S.*)")
_RESUME_PART = re.compile(r"(?:^|[·|] *)(done|next|blocker): *")
_ARROW = re.compile(r" (?:→|->) ")
_DASH = re.compile(r" (?:—|–|--) ")
_STATE = re.compile(r"\[([^\[\]]*)\]$")
_LONGEST_TITLE = 160


class Listing(NamedTuple):
    name: str
    summary: str
    state: str  # what stands in brackets: status, date, version
    pointer: str


def each_line(file: File, read: Callable[[File, str], Entry | None]) -> Iterator[Entry]:
    """Oldest first. Lines that start with `#` are the tool's own comments."""
    lines = [line for line in file.document.body.split("\n") if not line.startswith("# ")]
    found = [read(file, line) for line in lines]
    yield from filter(None, reversed(found))
    rest = "\n".join(line for line, entry in zip(lines, found, strict=True) if not entry)
    if says_something(rest):
        yield rest_of(file, rest, f"Notes from {title_from(file.stem).lower()}")


def rule(file: File, line: str) -> Entry | None:
    said = _RULE.fullmatch(line.strip())
    if not said:
        return None
    ban, bracket, why = said[1].rpartition(" (")
    if not bracket or not why.endswith(")"):
        ban, why = said[1], ""
    title = shorten(f"Never {plain(ban)}", _LONGEST_TITLE)
    parts = [Section("Never", said[1] if title.endswith("…") else ""), Section("Why", why[:-1])]
    return Entry("rule", title, joined_sections("", [p for p in parts if p.text]), file.path)


def decision(file: File, line: str) -> Entry | None:
    said = _DECISION.fullmatch(line.strip())
    if not said:
        return None
    choice, _, why = _DASH.sub("\n", said[2], count=1).partition("\n")
    chosen, _, rejected = choice.partition(" > ")
    title = plain(f"{chosen} over {rejected}" if rejected else chosen)
    parts = [Section("Decision", choice), *([Section("Why", why)] if why else [])]
    entry = Entry("decision", shorten(title, _LONGEST_TITLE), joined_sections("", parts), file.path)
    entry.status, entry.created = "accepted", day_in(said[1]) or day_in(f"{said[1]}-01")
    # A comma inside brackets belongs to its option.
    options = re.findall(r"(?:[^,(]|\([^()]*\))+", rejected.replace(" > ", ", "))
    entry.add("alternatives", *map(plain, options))
    return entry


def resume(file: File, line: str) -> Entry | None:
    said = _RESUME.fullmatch(line.strip())
    if not said or not day_in(said[2]):
        return None
    opening, *pairs = _RESUME_PART.split(said[3])
    texts = {"goal": opening.strip()}
    for key, text in zip(pairs[::2], pairs[1::2], strict=True):
        texts[key] = f"{texts.get(key, '')} {text.strip()}".strip()
    is_current = not file.parents
    entry = Entry("handoff", f"Handoff of {said[2]}", handoff_body(texts), file.path)
    entry.status = status_of(texts, is_current=is_current)
    entry.created = entry.updated = said[2]
    return entry


def listing(line: str) -> Listing | None:
    """`- name → summary [state] → pointer`. Arrows and brackets also occur in the summary."""
    name, *parts = _ARROW.split(line.removeprefix("- "))
    if not line.startswith("- ") or not parts:
        return None
    pointer = parts.pop().strip(" `") if parts[-1].strip(" `").endswith(".md") else ""
    summary = " → ".join(parts).strip()
    state = _STATE.search(summary)
    summary = summary[: state.start()] if state else summary
    return Listing(name.strip(), summary.strip(), state[1] if state else "", pointer)


def describe(page: Entry, listed: Listing) -> None:
    """The index fills in what the page's own file leaves out."""
    page.values.setdefault("summary", plain(listed.summary))
    if page.values["summary"] != plain(listed.summary):
        page.body = f"{listed.summary}\n\n{page.body}"
    page.updated = page.updated or day_in(listed.state)
    if not page.status:
        set_status(page, re.split(r"\d", listed.state)[0].strip("✓⚠✗⨯ "))
    if version := re.search(r"\bv(\d+)\b", listed.state):
        page.values.setdefault("version", version[1])
