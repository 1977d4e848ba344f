"""A one-layer wiki, as language models keep them: pages, an index, a log and raw sources."""

import re
from collections.abc import Iterator, Sequence

from hub.exchange.importer.decision_records import decision_from
from hub.exchange.importer.entry import Entry, Format
from hub.exchange.importer.file_to_entry import (
    add_summaries,
    entry_from,
    frontmatter_of,
    leftover_note,
    note_from,
)
from hub.exchange.importer.formats.adr import is_record
from hub.store.source_folder import File, Folder, is_template

_LOG_ENTRY = re.compile(r"(?m)^## \[?\d{4}-\d\d-\d\d")
_WIKILINK = re.compile(r"\[\[[^\[\]\n]{1,200}\]\]")
_ABOUT_THE_WIKI = ("index", "log", "schema", "readme", "claude", "agents", "_context", "_index")
_TYPES = {
    **dict.fromkeys(("decision", "decisions", "adr"), "decision"),
    **dict.fromkeys(("person", "people"), "person"),
    **dict.fromkeys(("question", "questions", "open-question"), "open-question"),
}
_ANSWERS = ("query", "queries", "answer", "answers")


def is_raw_source(path: str) -> bool:
    """Whether the file is one of the wiki's inputs. Those go to `raw/` and make no page."""
    *folders, _ = path.lower().split("/")
    return "raw" in folders[:2]


def _detect(folder: Folder) -> list[str]:
    inner, raw = folder.folder("wiki"), folder.folder("raw")
    if inner and raw and not _is_wiki(folder) and _is_wiki(inner):
        return [f"{part.root.name}/{path}" for part in (inner, raw) for path in part.all_pages()]
    return folder.all_pages() if _is_wiki(folder) else []


def _is_wiki(folder: Folder) -> bool:
    index, log = folder.page("index.md"), folder.page("log.md")
    if (folder.root / ".obsidian").is_dir() or (log and _LOG_ENTRY.search(folder.head(log))):
        return True
    name_matches = "wiki" in folder.root.name.lower()
    return bool(index and (name_matches or folder.folder("raw") or has_wikilinks(folder, [index])))


def has_wikilinks(folder: Folder, paths: Sequence[str]) -> bool:
    return any(_WIKILINK.search(folder.head(path)) for path in paths)


def _read(files: Sequence[File]) -> Iterator[Entry]:
    pages = [file for file in files if not is_raw_source(file.path)]
    entries = [_entry(file) for file in pages]
    for index in (file for file in pages if file.stem.lower() == "index"):
        add_summaries(entries, index)
    yield from entries


def _entry(file: File) -> Entry:
    if file.stem.lower() in _ABOUT_THE_WIKI or is_template(file):
        return leftover_note(file)
    folder = "".join(file.parents[-1:])
    theirs = str(frontmatter_of(file.document).get("type", folder)).lower()
    ours = _TYPES.get(theirs) if is_record(file) else None
    if ours == "decision":
        return decision_from(file)
    if ours:
        return entry_from(file, ours)
    note = note_from(file, "answer" if theirs in _ANSWERS else "reference")
    # The wiki's own type or folder is kept as a tag.
    if isinstance(note.values.get("original_type", ""), str):
        note.values.pop("original_type", None)
        note.add("tags", theirs if theirs not in ("wiki", "note") else "")
    return note


FORMAT = Format("wiki", "a one-layer wiki", _detect, _read)
