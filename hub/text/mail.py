"""Reads the subject, text, sender and date of an e-mail that was saved as an .eml file."""

import email
import email.policy
import email.utils
from contextlib import suppress
from datetime import date
from email.message import EmailMessage
from typing import NamedTuple

from hub.common.dates import readings
from hub.common.decode import BOM, decode_exactly, decode_noted, tidy
from hub.errors import InputError
from hub.text.html_text import html_to_text
from hub.text.mail_header import bare_subject, forwarded_message, is_forward_subject, is_machine


class Mail(NamedTuple):
    """What a mail says. Of a forward, these are the facts of the message that it passes on."""

    subject: str
    text: str
    author: str
    sent: date | None
    whole_text: str  # with the words of whoever forwarded it
    notes: list[str]


def read_mail(data: bytes, name: str) -> Mail:
    try:
        mail = _read(parse_mail(data, name), name)
    except (ValueError, LookupError, AttributeError, RecursionError) as error:
        raise InputError(f"{name} is a damaged e-mail. Paste its text instead.") from error
    if not mail.text:
        raise InputError(f"{name} has no subject and no text. Paste what it says instead.")
    return mail


def parse_mail(data: bytes, name: str) -> EmailMessage:
    # An editor may have saved the message again. Any other encoding is for its parts to declare.
    with suppress(InputError):
        text, encoding = decode_exactly(data, name)
        if encoding.startswith("utf"):
            data = text.removeprefix(BOM).encode()
    return email.message_from_bytes(data.lstrip(), policy=email.policy.default)


def _read(message: EmailMessage, name: str) -> Mail:
    text, notes = _body(message, name)
    subject, sender = (_header(message, key, name) for key in ("subject", "from"))
    title, author = bare_subject(subject), next(filter(None, email.utils.parseaddr(sender)), "")
    moment = getattr(message.get("date"), "datetime", None)
    mail = Mail(title, text or title, author, moment.date() if moment else None, text, notes)
    original = _attached(message, name) if is_forward_subject(subject) else None
    if original := original or _quoted(subject, mail):
        notes += [*original.notes, f"{name} is a forward, so its author is {original.author}."]
        whole = "\n\n".join(filter(None, [text, original.whole_text]))
        return original._replace(whole_text=whole, notes=notes)
    return mail


def _attached(message: EmailMessage, name: str) -> Mail | None:
    parts = (p for p in message.iter_attachments() if p.get_content_type() == "message/rfc822")
    inner = next((part.get_content() for part in parts), None)
    if inner is None or is_machine(_header(inner, "from", name)):
        return None
    return _read(inner, name)


def _quoted(subject: str, forward: Mail) -> Mail | None:
    message = forwarded_message(subject, forward.text)
    if message is None:
        return None
    days = readings(message.sent, any_language=True)
    sent = days[0] if len(days) == 1 else forward.sent
    is_unread = message.sent and len(days) != 1
    notes = [f"'{message.sent}' is no clear date, so the forward's is used."] if is_unread else []
    title = bare_subject(message.subject) or forward.subject
    return Mail(title, message.text, message.author, sent, "", notes)


def _header(message: EmailMessage, key: str, name: str) -> str:
    """Return a header. Some programs write its letters as bare bytes, in the body's encoding."""
    raw = next((value for label, value in message.raw_items() if label.lower() == key), "")
    data = str(raw).encode(errors="surrogateescape")
    written = raw if data.isascii() else _text(data, ["utf-8", *message.get_charsets()], name)[0]
    return " ".join(str(email.policy.default.header_fetch_parse(key, written)).split())


def _body(message: EmailMessage, name: str) -> tuple[str, list[str]]:
    for kind in ("plain", "html"):
        part = message.get_body(preferencelist=(kind,))
        if part is not None and isinstance(payload := part.get_payload(decode=True), bytes):
            text, notes = _text(payload, [part.get_content_charset()], name)
            if text.strip():
                return tidy(html_to_text(text) if kind == "html" else text), notes
    return "", []


def _text(data: bytes, declared: list[str | None], name: str) -> tuple[str, list[str]]:
    for charset in filter(None, declared):
        # Mail programs, like browsers, say Latin-1 for Windows-1252, which adds curly quotes.
        with suppress(UnicodeDecodeError, LookupError):
            return data.decode("cp1252" if charset == "iso-8859-1" else charset), []
    return decode_noted(data, name)
