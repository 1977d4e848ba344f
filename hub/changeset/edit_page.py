"""Edit the sections of an existing page."""

import re
from collections.abc import Iterable, Mapping, Sequence

from hub.changeset.changeset import Changeset
from hub.changeset.event import PageEvent
from hub.changeset.new_page import (
    NOT_WRITTEN,
    Values,
    bullets,
    make_page,
    pages_titled,
    update_page,
)
from hub.common.names import fold_name
from hub.markdown.document import Document
from hub.markdown.escape import prose
from hub.markdown.structure import scan
from hub.schema.page import Page, text_of


def as_list_or_prose(items: Sequence[str]) -> str:
    """Format items as a bullet list, or a single item as plain prose."""
    return prose(items[0]) if len(items) == 1 else "\n".join(f"- {item}" for item in bullets(items))


def fit_in_section(markdown: str, sections: Iterable[str]) -> str:
    """Turn headings named like one of `sections` into bold lines, so the text fits in a section."""
    reserved = {fold_name(name) for name in sections}
    pieces, done = [], 0
    for heading in scan(markdown).headings:
        if fold_name(heading.text.rstrip(":")) in reserved:
            pieces += [markdown[done : heading.start], f"**{heading.text}**\n"]
            done = heading.end
    return "".join([*pieces, markdown[done:]]).rstrip()


def make_or_update(
    changes: Changeset, type: str, event: PageEvent, values: Values, section: str, text: str
) -> str:
    """Make the page, or update the one with this title, putting `text` under `section`."""
    namesakes = pages_titled(changes, type, event)
    if not namesakes:
        return make_page(changes, type, event, values, {"text": text})
    page = namesakes[0]
    update_page(changes, page, event, values)
    replace_sections(changes, page, {section: text})
    return page.path


def replace_sections(changes: Changeset, page: Page, texts: Mapping[str, str]) -> bool:
    """Put each text that is not empty under its heading. Return whether the page changed."""
    before = document = changes.document(page.path)
    for heading, text in texts.items():
        if text and (old := document.section(heading)) != text:
            document = document.with_section(heading, text)
            if old and old != NOT_WRITTEN:
                changes.notes.append(f"'{heading}' was replaced. `hub undo` brings back its text.")
    changes.save(document)
    return document.text != before.text


def append_to_section(document: Document, name: str, text: str) -> Document:
    """Add text after a section's own last line, and change nothing that is there."""
    heading = document.heading(name)
    if heading is None or document.section(name) in ("", NOT_WRITTEN):
        return document.with_section(name, text)
    start, end = document.section_span(heading)
    last = start + len(document.own_text[start:end].rstrip())
    # Spaces at the end of that line stay on it.
    last += len(re.split("[\r\n]", document.text[last:end], maxsplit=1)[0])
    return document.spliced(last, last, f"\n\n{text}")


def without_section(document: Document, name: str) -> Document:
    """Remove a heading and its text. If the section has a view, keep the heading and the view."""
    emptied = document.with_section(name, "") if document.heading(name) else document
    heading = emptied.heading(name)
    if heading is None or heading.level == 1:
        return document
    end = next_heading(emptied, heading.end)
    if emptied.text[heading.end : end].strip():
        return emptied
    return without_span(emptied, heading.start, end)


def next_heading(document: Document, after: int) -> int:
    """The offset of the first heading at or past `after`, or else of the end of the page."""
    starts = (heading.start for heading in document.structure.headings)
    return next((start for start in starts if start >= after), len(document.text))


def without_span(document: Document, start: int, end: int) -> Document:
    if end < len(document.text):
        return document.spliced(start, end, "")
    # The blank line above it would be left at the end of the page.
    return document.spliced(len(document.text[:start].rstrip("\r\n")), end, "\n")


def withdraw_trust(changes: Changeset, page: Page, event: PageEvent) -> None:
    """Remove `trust: human` after an edit, since the person vouched only for the old text."""
    if text_of(page, "trust") == "human" and not event.trust:
        changes.set(page.path, {"trust": None})
        changes.notes.append(
            "It no longer has `trust: human`, because its text changed. Once a person confirms "
            f"it, run `hub set {page.name} trust=human`."
        )


def version_of(page: Page) -> int:
    version = page.meta.get("version")
    return version if isinstance(version, int) else 1
