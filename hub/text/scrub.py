"""Replaces what a finder finds in a text, a file or an e-mail, and leaves the rest as it is."""

import codecs
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, AnyStr

from hub.common.decode import MAX_TEXT_BYTES, decode_exactly
from hub.errors import InputError
from hub.text.escapes import Finder, find_as_read, replaced

if TYPE_CHECKING:
    from email.message import Message

_PIECE = 1 << 20


class Scrubber:
    def __init__(self, find: Finder, mask: Callable[[str], str]) -> None:
        self._find, self._mask = find, mask
        self.found: dict[str, str] = {}  # the kind of each text that was replaced
        self.skipped = 0  # parts of e-mails that are not text

    def text(self, text: str) -> str:
        return self._scrub(text, self._mask)

    def file(self, data: bytes, encoding: str | None = None) -> bytes:
        """Scrub a text file, and keep its encoding. Raise InputError if it is not text."""
        if len(data) > MAX_TEXT_BYTES and is_utf8(data):
            # As one string, it could take four times the memory.
            return self._scrub(data, lambda kind: self._mask(kind).encode())
        text, encoding = _decoded(data, encoding)
        clean = self.text(text)
        return data if clean == text else clean.encode(encoding)

    def mail(self, data: bytes) -> bytes:
        """Scrub each header and each part as it reads, since base64 hides its words."""
        from hub.text.mail import parse_mail

        message = parse_mail(data, "the e-mail")
        changed = [self._headers(part) | self._payload(part) for part in message.walk()]
        return message.as_bytes() if any(changed) else data

    def _headers(self, part: "Message") -> bool:
        from email.header import Header

        stored = list(part.raw_items())
        # A header's name is searched with its value, since `Authorization:` marks a credential.
        lines = [f"{name}: {_header_text(value)}" for name, value in stored]
        clean = [self.text(line) for line in lines]
        if clean == lines:
            return False
        for name, _ in stored:
            del part[name]
        for (name, value), line, new in zip(stored, lines, clean, strict=True):
            text = new.partition(": ")[2]
            folded = Header(text, None if text.isascii() else "utf-8").encode()
            part.set_raw(name, value if new == line else folded)
        return True

    def _payload(self, part: "Message") -> bool:
        import base64

        payload = part.get_payload(decode=True)
        if not isinstance(payload, bytes):
            return False
        try:
            clean = self.file(payload, part.get_content_charset())
        except InputError:
            self.skipped += 1
            return False
        if clean != payload:
            del part["content-transfer-encoding"]
            part["Content-Transfer-Encoding"] = "base64"
            part.set_payload(base64.encodebytes(clean).decode())
        return clean != payload

    def _scrub(self, text: AnyStr, mask: Callable[[str], AnyStr]) -> AnyStr:
        finds = find_as_read(text, self._find)
        for kind, start, end in finds:
            value = text[start:end]
            self.found[value if isinstance(value, str) else value.decode(errors="replace")] = kind
        return replaced(text, finds, mask)


def _decoded(data: bytes, declared: str | None) -> tuple[str, str]:
    if declared:
        with suppress(ValueError, LookupError):
            return data.decode(declared), declared
    return decode_exactly(data, "the file")


def _header_text(stored: str) -> str:
    from email.policy import default

    # Read as a subject, any header is plain text, and a malformed address raises no error.
    return str(default.header_fetch_parse("subject", stored))


def is_utf8(data: bytes) -> bool:
    pieces = (data[start : start + _PIECE] for start in range(0, len(data), _PIECE))
    try:
        return all("\0" not in text for text in codecs.iterdecode(pieces, "utf-8"))
    except UnicodeDecodeError:
        return False
