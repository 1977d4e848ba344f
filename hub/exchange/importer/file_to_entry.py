"""Turns a whole file into one entry, with its title, dates, status and frontmatter."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from hub.common.dates import readings
from hub.common.names import fold_name, slug
from hub.errors import InputError
from hub.exchange.importer.entry import Entry, set_status
from hub.markdown.document import Document
from hub.markdown.escape import code_block, one_line, shorten
from hub.markdown.lines import BULLET
from hub.markdown.outline import trimmed
from hub.markdown.plain import plain_line
from hub.markdown.structure import Heading
from hub.markdown.values import Value, plain_key
from hub.schema.fields import is_known, read_field
from hub.store.source_folder import File, is_template, stem_of

_CREATED = ("date", "created", "date_created", "ingested", "date_ingested", "source_date")
_UPDATED = ("last_updated", "updated", "last_done", "modified", "date_modified")
# Keys that mean the same in hub as in other tools. Hub would misread its other keys in a foreign
# file, so they get the prefix `original_`.
_SHARED = ("summary", "review_by", "trust", "version", "author", "role")
_SHARED_LISTS = ("tags", "allow_conflict", "cross_refs")
_TRUST = {"ai-inferred": "inferred", "ai": "inferred", "pref": "preference"}
_DAY = re.compile(r"(?<!\d)(?:19|20)\d\d(-?)[01]\d\1[0-3]\d(?!\d)")
_KEY_LINE = re.compile(r"^([A-Za-z][\w -]{0,40}):[ \t]+(\S.*)$", re.MULTILINE)
_INDEX_LINE = re.compile(
    rf"^ *{BULLET} +"
    r"\*{0,2}(?:\[\[([^\[\]|#\n]+)[^\[\]\n]*\]\]|\[[^\[\]\n]*\]\(([^()\n]+)\))\*{0,2}"
    r"[ —–:-]*(.*)$",
    re.MULTILINE,
)


def opening_heading(document: Document) -> Heading | None:
    return next((h for h in document.structure.headings[:1] if h.level == 1), None)


def entry_from(
    file: File, type: str, find_title: Callable[[Document], Heading | None] = opening_heading
) -> Entry:
    """The file as an entry. Each frontmatter key is mapped, kept, or renamed `original_KEY`."""
    heading = find_title(file.document)
    values, body = frontmatter_of(file.document), _untitled_body(file.document, heading)
    given = values.get("title")
    title = (
        (heading.text if heading else "")
        or (plain_line(given, keep_code=True) if isinstance(given, str) else "")
        or title_from(file.stem)
    )
    if given == title:
        del values["title"]
    entry = Entry(type, title, body, file.path, aliases=[file.stem], is_whole_file=True)
    entry.name = "" if type == "decision" else slug(file.stem)
    entry.created = _take_day(values, _CREATED) or day_in(file.stem)
    entry.updated = _take_day(values, _UPDATED)
    entry.aliases += _take_list(values, "aliases") + _take_list(values, "alias")
    if isinstance(status := values.get("status"), str):
        del values["status"]
        set_status(entry, status)
    if "summary" not in values and isinstance(values.get("description"), str):
        values["summary"] = values.pop("description")
    if values.get("type") == type:
        del values["type"]
    for key, value in values.items():
        _keep_key(entry, key, value)
    return entry


def note_from(file: File, kind: str = "reference") -> Entry:
    note = entry_from(file, "note")
    note.values["kind"] = kind
    return note


def leftover_note(file: File) -> Entry:
    """A note for a file that fits no page type. A template is fenced, as its links are samples."""
    note = note_from(file)
    if is_template(file):
        note = Entry("note", title_from(file.stem), code_block(file.document.text), file.path)
        note.values["kind"], note.is_whole_file = "reference", True
    note.is_leftover = True
    return note


def remainder_note(file: File, text: str, title: str) -> Entry:
    """A note with the text that remains of a file after its other parts have become entries."""
    return Entry("note", title, text, file.path, values={"kind": "project"}, is_leftover=True)


def add_summaries(entries: Sequence[Entry], index: File) -> None:
    """Give each entry that has no summary the description from its line in the index."""
    by_name = {fold_name(stem_of(entry.source)): entry for entry in entries if entry.is_whole_file}
    for name, path, description in _INDEX_LINE.findall(index.document.body):
        if (entry := by_name.get(fold_name(stem_of(name or path)))) and description:
            entry.values.setdefault(
                "summary", shorten(plain_line(description, keep_code=True), 200)
            )


def frontmatter_of(document: Document) -> dict[str, Value]:
    """The non-empty frontmatter, with normalised keys. Broken YAML is read line by line."""
    values = document.values
    if document.frontmatter.error:
        lines = _KEY_LINE.findall(document.text[: document.body_start])
        values = {key: value.strip("\"' ") for key, value in lines}
    return {plain_key(key): value for key, value in values.items() if value}


def day_in(text: str, *, any_language: bool = False) -> str:
    """The date in a text, as YYYY-MM-DD. Empty if there is none, or if it is ambiguous."""
    found = _DAY.search(text)
    days = readings(found[0] if found else text, any_language=any_language)
    return str(days[0]) if len(days) == 1 else ""


def title_from(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_|(?<!\d)-|-(?!\d)", " ", name)
    words = one_line(spaced) or name
    return words[:1].upper() + words[1:]


def _untitled_body(document: Document, title: Heading | None) -> str:
    text, start = document.text, document.body_start
    body = text[start:]
    if title:
        body = f"{trimmed(text[start : title.start])}\n\n{trimmed(text[title.end :])}"
    if document.frontmatter.error and start:
        body = f"{body.rstrip()}\n\n## Original frontmatter\n\n{code_block(text[:start], 'yaml')}"
    return trimmed(body)


def _take_day(values: dict[str, Value], keys: tuple[str, ...]) -> str:
    for key in keys:
        if isinstance(written := values.get(key), str) and (
            day := day_in(written, any_language=True)
        ):
            if len(written) <= len(day):
                del values[key]
            return day
    return ""


def _take_list(values: dict[str, Value], key: str) -> list[str]:
    with suppress(InputError):
        found: list[str] = read_field("aliases", values.get(key, []))
        values.pop(key, None)
        return found
    return []


def _keep_key(entry: Entry, key: str, value: Value) -> None:
    if key in _SHARED or key in _SHARED_LISTS:
        with suppress(InputError):
            ours = read_field(key, _TRUST.get(str(value), value) if key == "trust" else value)
            if key in _SHARED_LISTS:
                entry.add(key, *(tag.lstrip("#") for tag in ours))
            else:
                entry.values[key] = one_line(str(ours))
            return
    is_hub_key = is_known(key) or key == "imported_from"
    entry.values[f"original_{key}" if is_hub_key else key] = value
