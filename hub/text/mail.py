"""Reads the subject, text, sender and date of an e-mail that was saved as an .eml file."""

import email
import email.policy
import email.utils
import re
from datetime import date
from email.message import EmailMessage
from html.parser import HTMLParser
from typing import NamedTuple

from hub.common.decode import decode, tidy
from hub.errors import InputError

_REPLY_MARKS = re.compile(r"^(?:(?:re|fwd?|aw|wg|sv|tr) ?: *)+", re.IGNORECASE)
_BLANK_LINES = re.compile(r"\n{3,}")
_BLOCKS = frozenset(["blockquote", "div", "h1", "h2", "h3", "h4", "p", "pre", "table", "tr"])
_UNSEEN = frozenset(["script", "style", "title"])


class Mail(NamedTuple):
    subject: str
    text: str
    author: str
    sent: date | None


def read_mail(data: bytes, name: str) -> Mail:
    try:
        message = parse_mail(data, name)
        title = _REPLY_MARKS.sub("", _header(message, "subject"))
        sender, address = email.utils.parseaddr(_header(message, "from"))
        text, sent = tidy(_body(message, name)), _sent(message)
    except (ValueError, LookupError, AttributeError, RecursionError) as error:
        raise InputError(f"{name} is a damaged e-mail. Paste its text instead.") from error
    if not text and not title:
        raise InputError(f"{name} has no subject and no text. Paste what it says instead.")
    return Mail(title, text or title, sender or address, sent)


def parse_mail(data: bytes, name: str) -> EmailMessage:
    # An editor may have saved the message again, with a byte-order mark.
    marked = data.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"))
    source = decode(data, name).encode() if marked else data
    return email.message_from_bytes(source.lstrip(), policy=email.policy.default)


def _header(message: EmailMessage, key: str) -> str:
    return " ".join(str(message.get(key, "")).split())


def _sent(message: EmailMessage) -> date | None:
    moment = getattr(message.get("date"), "datetime", None)
    return moment.date() if moment else None


def _body(message: EmailMessage, name: str) -> str:
    for kind in ("plain", "html"):
        part = message.get_body(preferencelist=(kind,))
        if part is not None and (text := _decoded(part, name)).strip():
            return _visible_text(text) if kind == "html" else text
    return ""


def _decoded(part: email.message.Message, name: str) -> str:
    payload = part.get_payload(decode=True)
    if not isinstance(payload, bytes):
        return ""
    try:
        return payload.decode(part.get_content_charset() or "utf-8")
    except (UnicodeDecodeError, LookupError):
        return decode(payload, name)


def _visible_text(html: str) -> str:
    reader = _HtmlText()
    reader.feed(html)
    reader.close()
    lines = (line.strip() for line in "".join(reader.parts).split("\n"))
    return _BLANK_LINES.sub("\n\n", "\n".join(line for line in lines if line != ">"))


class _HtmlText(HTMLParser):
    """Collects what a reader sees, with quoted replies marked as plain-text mail marks them."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._unseen = False
        self._quotes = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._unseen = tag in _UNSEEN
        self._quotes += tag == "blockquote"
        if tag in _BLOCKS or tag in ("br", "li"):
            self._new_line("- " if tag == "li" else "")

    def handle_endtag(self, tag: str) -> None:
        self._unseen = False
        self._quotes = max(0, self._quotes - (tag == "blockquote"))
        if tag in _BLOCKS:
            self._new_line("")

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self.parts.append(re.sub(r"\s+", " ", data))

    def _new_line(self, opening: str) -> None:
        self.parts.append(("\n> " if self._quotes else "\n") + opening)
