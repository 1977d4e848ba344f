"""Reads and appends to the wiki log and the brain log. Each event is one line."""

import heapq
import os
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from hub.common.dates import readings
from hub.common.decode import decode_page_exactly
from hub.markdown.escape import cell, literal, shorten, unescaped
from hub.markdown.links import wikilink
from hub.schema.model import LAYERS
from hub.store.edits import with_lines_added
from hub.store.layout import LOG_ENTRY_ID, REDACTIONS, is_log
from hub.store.snapshot import Snapshot

ROTATE_BYTES = 1024 * 1024

_MOST_PAGES = 12
_HEADING = re.compile(r"## +(?:\[(?P<marked>[^\]]{6,40})\]|(?P<bare>\d{4}-\d\d-\d\d))[ :—–|-]*")
_HEADING_BY_HUB = re.compile(r"## \[(\d{4}-\d\d-\d\d)\]")
_PIPE = re.compile(r"(?<!\\)\|(?![^\[\]]{0,200}\]\])")
_PAGE = re.compile(r"\[\[([^\[\]|#]+)[^\[\]]*\]\]")


@dataclass(frozen=True)
class Entry:
    date: str
    layer: str
    operation: str
    title: str
    pages: list[str]
    id: str


def log_path(layer: str) -> str:
    return f"{layer}/log.md"


def entry_line(day: date, operation: str, title: str, pages: Sequence[str], id: str) -> str:
    parts = [f"## [{day}] {operation}", cell(literal(shorten(title, 120)))]
    if pages:
        parts.append(" ".join(wikilink(name) for name in pages[:_MOST_PAGES]))
    return f"{' | '.join(parts)} <!-- {id} -->"


def new_id() -> str:
    """Returns an entry id. It starts with the time, which orders one day's entries across logs."""
    return f"{time.time_ns() // 1000:x}{os.urandom(1).hex()}"


def appended(log: bytes | None, layer: str, lines: Sequence[str]) -> bytes:
    return with_lines_added(empty_log(layer) if log is None else log, log_path(layer), lines)


def empty_log(layer: str) -> bytes:
    return f"# {layer.capitalize()} log\n\n".encode()


def read_entry(line: str, layer: str) -> Entry | None:
    """Parses a line that hub or a person wrote. Returns None if the line is not an entry."""
    heading = _HEADING.match(line)
    days = readings(heading["marked"] or heading["bare"]) if heading else []
    if not heading or len(days) != 1:
        return None
    rest = line[heading.end() :].rstrip()
    id = LOG_ENTRY_ID.search(rest[-80:])
    parts = [part.strip() for part in _PIPE.split(rest.removesuffix(id[0]) if id else rest)]
    operation, title, *touched = parts if len(parts) > 1 else ["", *parts]
    pages = _PAGE.findall(" ".join(touched))
    return Entry(str(days[0]), layer, operation, unescaped(title), pages, id[1] if id else "")


def newest_entries(snapshot: Snapshot, layer: str) -> Iterator[Entry]:
    """A layer's entries, newest first, without repeats. Rotated logs are read only if reached."""
    seen, mask = set(), _masker(snapshot)
    for path in [log_path(layer), *reversed(rotated_logs(snapshot, layer))]:
        lines = _without_older_copies(snapshot.text(path).split("\n"))
        dated = [(_day(line, layer), line) for line in reversed(lines) if line.startswith("## ")]
        for _, line in sorted(dated, key=lambda pair: pair[0], reverse=True):
            entry = read_entry(mask(line), layer)
            if entry and (entry.id or line) not in seen:
                seen.add(entry.id or line)
                yield entry


def without_undone(newest_first: Iterable[Entry]) -> Iterator[Entry]:
    """Drops each undone event and its undo. An undone batch and its undo are kept."""
    undos: list[Entry] = []
    for entry in newest_first:
        if entry.operation == "undo":
            undos.append(entry)
        elif undos and _undoes(undos[-1], entry):
            undos.pop()
        else:
            yield from (*undos, entry)
            undos.clear()
    yield from undos


def history(snapshot: Snapshot, since: str = "", most: int | None = None) -> list[Entry]:
    """The newest entries of both layers, oldest first. An event in both logs comes once."""
    layers = (newest_entries(snapshot, layer) for layer in LAYERS)
    merged = heapq.merge(*layers, key=lambda entry: (entry.date, entry.id), reverse=True)
    found: dict[object, Entry] = {}
    for entry in merged:
        if entry.date < since or len(found) == most:
            break
        # A hand-written entry has no id, so it never counts as a duplicate.
        found[entry.id or len(found)] = entry
    return list(found.values())[::-1]


def entry_count(snapshot: Snapshot, *layers: str) -> int:
    """How many entries these layers' logs hold. An event in both logs counts once."""
    paths = (path for layer in layers for path in (log_path(layer), *rotated_logs(snapshot, layer)))
    lines = (line for path in paths for line in snapshot.text(path).split("\n"))
    return len({line for line in lines if line.startswith("## ")})


def rotated_logs(snapshot: Snapshot, layer: str) -> list[str]:
    paths = (f"{layer}/{file.name}" for file in snapshot.location.path(layer).glob("log.*.md"))
    return sorted(path for path in paths if is_log(path))


def without_redacted_text(snapshot: Snapshot) -> dict[str, bytes | None]:
    """The logs into which a merge has brought redacted text back, with that text taken out."""
    cleaned: dict[str, bytes | None] = {}
    mask = _masker(snapshot)
    for path in map(log_path, LAYERS) if snapshot.read(REDACTIONS) else ():
        text, encoding = decode_page_exactly(snapshot.read(path) or b"", path)
        if (clean := mask("\n".join(_without_older_copies(text.split("\n"))))) != text:
            cleaned[path] = clean.encode(encoding)
    return cleaned


def _without_older_copies(lines: list[str]) -> list[str]:
    """git's union merge keeps both versions of an entry that one side redacted."""
    redacted = {_id_of(line) for line in lines if "REDACTED" in line} - {""}
    if not redacted:
        return lines
    return [line for line in lines if "REDACTED" in line or _id_of(line) not in redacted]


def _id_of(line: str) -> str:
    """An entry's date, operation and id, which a redaction leaves as they are."""
    found = LOG_ENTRY_ID.search(line[-80:].rstrip()) if line.startswith("## ") else None
    return line.partition("|")[0] + found[1] if found else ""


def _masker(snapshot: Snapshot) -> Callable[[str], str]:
    """Returns a function that masks redacted text, which an older branch may have logged."""
    if not (traces := snapshot.text(REDACTIONS)):
        return str
    from hub.text.redaction import masker_for

    return masker_for(traces)


def _undoes(undo: Entry, entry: Entry) -> bool:
    """Undo reverses events in order, and its title starts with the reversed operation."""
    is_of_a_batch = re.search(r", and [\d,]+ more$", undo.title)
    return not is_of_a_batch and undo.title.partition(" ")[0] == entry.operation


def _day(line: str, layer: str) -> str:
    """Returns the entry's date, for sorting. Lines that hub wrote need no full parse."""
    if own := _HEADING_BY_HUB.match(line):
        return own[1]
    entry = read_entry(line, layer)
    return entry.date if entry else ""
