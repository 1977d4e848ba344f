"""Reads other tools' "where we left off" files as handoffs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from hub.exchange.importer.entry import Entry, set_status
from hub.exchange.importer.file_to_entry import day_in, entry_from, remainder_note
from hub.markdown.escape import prose
from hub.markdown.outline import (
    Section,
    joined_sections,
    labelled_sections,
    says_something,
    sections,
)
from hub.memory.handoff_records import HEADINGS, is_blocker
from hub.store.source_folder import File

# The first match wins: "Next steps (blocked on review)" is about what is next.
_HEADING_PATTERNS = {
    "deferred": r"\b(?:deferred|parked|postponed|set aside)\b",
    "guardrails": r"\b(?:guardrails?|do not|don't|out of scope)\b",
    "next": r"\b(?:next|open (?:items?|threads?)|to-?dos?|follow-?ups?)\b|下一步|次のステップ",
    "blocker": r"\b(?:blockers?|blocked|blocking)\b|阻塞",
    "verification": r"\b(?:verification|verified|known good)\b",
    "files": r"\bfiles\b",
    "goal": r"\b(?:goals?|focus|objective|request|current (?:layer|slice|task|work))\b|焦点",
    "done": r"\b(?:done|last completed|recent changes|summary|outcome|(?:current|working) state)\b",
}
_DATED = re.compile(r"(?:last )?updated?(?: at| on)?|date", re.IGNORECASE)
_INLINE_STATUS = re.compile(r"\bStatus\W{1,5}(\w+)")


def handoff_from(file: File, *, is_current: bool) -> Iterator[Entry]:
    """The handoff that a file describes, and a note with the rest of its text."""
    handoff = entry_from(file, "handoff")
    lead, parts = sections(handoff.body)
    lead, fields = labelled_sections(lead)
    found: dict[str, list[Section]] = defaultdict(list)
    for part in [*fields, *parts]:
        if not _is_metadata(part, handoff):
            found[_key_for(part.heading)].append(part)
    rest = joined_sections(lead, found.pop("", []))
    handoff.created = handoff.updated = handoff.updated or handoff.created or day_in(handoff.title)
    if not handoff.status and (match := _INLINE_STATUS.search(handoff.body)):
        set_status(handoff, match[1])
    if not found:
        note = entry_from(file, "note")
        note.values["kind"], note.is_leftover = "project", True
        yield note
        return
    texts = {key: _merged(sharing) for key, sharing in found.items()}
    handoff.body = handoff_body(texts)
    handoff.status = handoff.status or status_of(texts, is_current=is_current)
    handoff.is_whole_file = is_current
    yield handoff
    if says_something(rest):
        note = remainder_note(file, rest, handoff.title)
        note.created, note.is_whole_file = handoff.created, not is_current
        yield note


def handoff_body(texts: Mapping[str, str]) -> str:
    parts = [Section(heading, texts[key]) for key, heading in HEADINGS.items() if texts.get(key)]
    return joined_sections("", parts)


def status_of(texts: Mapping[str, str], *, is_current: bool) -> str:
    if is_blocker(texts.get("blocker", "")):
        return "blocked"
    return "active" if is_current else "paused"


def _key_for(heading: str) -> str:
    return next(
        (key for key, pattern in _HEADING_PATTERNS.items() if re.search(pattern, heading.lower())),
        "",
    )


def _is_metadata(part: Section, handoff: Entry) -> bool:
    """Whether the section is only a date or a status. If so, it is stored on the handoff."""
    if "\n" in part.text or len(part.text) > 40:
        return False
    if _DATED.fullmatch(part.heading) and (day := day_in(part.text)):
        handoff.updated = day
        return True
    if part.heading.lower() == "status":
        set_status(handoff, part.text)
        return True
    return False


def _merged(parts: list[Section]) -> str:
    if len(parts) == 1:
        return parts[0].text
    return "\n\n".join(f"**{heading}:**\n\n{prose(text)}" for heading, text in parts if text)
