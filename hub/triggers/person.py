import re
from dataclasses import dataclass, field, replace
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.edit_page import version_of, withdraw_trust
from hub.changeset.event import Key, PageEvent
from hub.changeset.new_page import bullets, make_page, pages_titled, update_page
from hub.markdown.document import Document
from hub.markdown.escape import one_line
from hub.markdown.lines import BULLET
from hub.store.snapshot import Snapshot

_AGREEMENTS = "Agreements"
_DATED_LINE = re.compile(rf"^{BULLET} +(\d{{4}}-\d\d(?:-\d\d)?)", re.MULTILINE)


@dataclass(frozen=True, kw_only=True)
class Person(PageEvent):
    """Record what was agreed with someone, as a dated line on their page."""

    example = 'hub person "Our DNS vendor" --role vendor --text "Renewal is billed each March."'

    title: Annotated[str, Key("Their name.", argument=True)] = field()
    text: Annotated[str, Key("What was agreed.")] = ""
    role: Annotated[str, Key("Who they are to the project, such as client or vendor.")] = ""


def write(snapshot: Snapshot, event: Person) -> Changeset:
    changes = Changeset(snapshot)
    day, role = event.date or str(snapshot.today), one_line(event.role)
    line = f"- {bullets([f'{day}: {event.text}'])[0]}" if event.text.strip() else ""
    namesakes = pages_titled(changes, "person", event)
    if not namesakes:
        # The date is the agreement's, not the person's.
        undated = replace(event, date="")
        make_page(changes, "person", undated, {"role": role, "version": "1"}, {"agreements": line})
        return changes
    page = namesakes[0]
    update_page(changes, page, event, {"role": role})
    document = changes.document(page.path)
    if line and line not in document.section(_AGREEMENTS).split("\n"):
        version = str(version_of(page) + 1)
        changes.save(_with_agreement(document, day, line).with_values({"version": version}))
        withdraw_trust(changes, page, event)
    return changes


def _with_agreement(document: Document, day: str, line: str) -> Document:
    """Insert the line among the agreements, which are listed newest first."""
    heading, agreed = document.heading(_AGREEMENTS), document.section(_AGREEMENTS)
    older = next((found for found in _DATED_LINE.finditer(agreed) if found[1] <= day), None)
    if heading and older:
        lines = _DATED_LINE.finditer(document.text, heading.end)
        start = next(found.start() for found in lines if found[1] <= day)
        return document.spliced(start, start, f"{line}\n")
    gap = "\n" if _DATED_LINE.search(agreed) else "\n\n"
    return document.with_section(_AGREEMENTS, f"{agreed}{gap}{line}".lstrip("\n"))
