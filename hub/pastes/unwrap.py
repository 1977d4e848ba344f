"""Takes a paste's words out of their wrapping: frontmatter, captions, HTML or a mail's header.

The wrapping may give the title, author, date and the like. What the caller gave always wins, and
the raw file keeps the wrapping.
"""

from dataclasses import replace
from typing import Any

from hub.changeset.event import parameters
from hub.common.dates import read_date
from hub.common.names import normalized
from hub.errors import InputError
from hub.markdown.escape import shorten
from hub.pastes.event import readable_text
from hub.pastes.prepared import Prepared
from hub.pastes.read.records import Input, Record
from hub.pastes.understand.prose import cut_at_name, speakers
from hub.text.html_text import html_to_text, is_html


def unwrap(paste: Prepared) -> tuple[Prepared, str, list[str]]:
    """Return the paste with the facts that its text gives, its words, and notes on the reading."""
    text = readable_text(paste.event)
    # The readers of tables and of .eml files have done this already.
    if paste.arrival.is_a_row:
        return paste, text, []
    if paste.arrival.suffix == ".eml":
        return paste, cut_at_name(text, paste.event.author), []
    even = normalized("NFC", text).replace("\xa0", " ")
    found = _frontmatter(even) or _captions(even) or _html(even) or _mail(even)
    if found is None:
        return paste, text, []
    (record,) = found.records
    return _with_facts(paste, record), record.text or text, found.notes


def _frontmatter(text: str) -> Input | None:
    if not text.startswith(("---", "+++")):
        return None
    from hub.pastes.note_frontmatter import read_note

    return read_note(text)


def _captions(text: str) -> Input | None:
    if "-->" not in text:
        return None
    from hub.text.captions import turns

    said = turns(text)
    if not said:
        return None
    names = {turn.speaker for turn in said}
    lines = [f"{turn.speaker}: {turn.text}" for turn in said]
    # A name stays only where later steps will know it for a speaker's, and keep it out of titles.
    if not all(speakers([line, line]) for line in lines) or not speakers(lines):
        lines = [turn.text for turn in said]
    author = names.pop() if len(names) == 1 else None
    return Input([Record("\n\n".join(lines), "", b"", author=author)])


def _html(text: str) -> Input | None:
    return Input([Record(html_to_text(text), "", b"")]) if is_html(text) else None


def _mail(text: str) -> Input | None:
    # A header has two labels at least. Most pastes need not compile its patterns.
    if text.count(":") + text.count("：") < 2:
        return None
    from hub.text.mail_header import bare_subject, forwarded_message, pasted_message

    own = pasted_message(text)
    original = forwarded_message(own.subject, own.text) if own else forwarded_message("", text)
    message = original or own
    if message is None:
        return None
    notes = [f"This is a forward, so its author is {message.author}."] if original else []
    try:
        day = read_date(message.sent, any_language=True) if message.sent else None
    except InputError:
        day = None
        notes.append(f"'{shorten(message.sent, 80)}' is no clear date, so it is not used.")
    subject = f"Subject: {bare_subject(message.subject)}\n\n" if message.subject else ""
    body = cut_at_name(message.text, message.author)
    return Input([Record(subject + body, "", b"", author=message.author, date=day)], notes)


def _with_facts(paste: Prepared, record: Record) -> Prepared:
    event = paste.event
    missing = {key.name for key in parameters(type(event)) if not getattr(event, key.name)}
    values: dict[str, Any] = {
        key: str(fact) for key, fact in record.facts().items() if fact and key in missing
    }
    tags = [*event.tags, *record.tags]
    arrival = replace(paste.arrival, state=paste.arrival.state or record.state)
    return replace(paste, event=replace(event, tags=tags, **values), arrival=arrival)
