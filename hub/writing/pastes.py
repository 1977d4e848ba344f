"""Pasted text: it is kept byte for byte in `raw/`, once, and a page is made from it."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated

from hub.errors import InputError
from hub.pages.decoding import BOM, check_size, decode, fold_line_ends
from hub.pages.escaping import one_line, printable
from hub.pages.names import stem
from hub.pages.seals import raw_seal
from hub.store.layout import RAW
from hub.writing.changeset import Changeset
from hub.writing.event import Features, Key, PageEvent
from hub.writing.making import Values, make_page
from hub.writing.templates import Parts


@dataclass(frozen=True, kw_only=True)
class Paste(PageEvent):
    """An event that brings someone's words."""

    text: Annotated[str, Key("The text itself.")]
    features: Features = ()
    author: Annotated[str, Key("Who said it.")] = ""

    # The bytes to keep, where the text came from a file, and that file's ending.
    original: bytes | None = field(default=None, repr=False)
    suffix: str = ".txt"


def readable_text(event: Paste) -> str:
    """The pasted words, for working on. The raw file keeps them as they came."""
    text = printable(fold_line_ends(event.text.removeprefix(BOM))).strip()
    if not text or "\0" in event.text:
        raise InputError("The text is empty or binary. Paste words, or name a text file.")
    return text


def titled(event: Paste, headline: str) -> Paste:
    return event if event.title.strip() else replace(event, title=headline or "Untitled")


def is_repeat(changes: Changeset, type: str, event: Paste) -> bool:
    """Whether this was pasted before. If so, the earlier page becomes the subject."""
    earlier = changes.snapshot.select(
        "WHERE fingerprint = ? AND +type = ?", _fingerprint(event), type
    )
    if earlier:
        changes.subject = earlier[0].path
        changes.notes.append(f"This text is already in the hub, as [[{earlier[0].name}]].")
    return bool(earlier)


def make_pasted_page(
    changes: Changeset, type: str, event: Paste, values: Values, parts: Parts
) -> None:
    data, fingerprint = _raw_bytes(event), _fingerprint(event)
    check_size(len(data), "The paste")
    values = {"author": one_line(event.author), **values}
    path = make_page(changes, type, event, values, parts, mark=fingerprint[:6])
    # The fingerprint in the name is how a repeat is known, and keeps branches apart.
    folder = changes.snapshot.schema.type(type).place.rpartition("/")[2]
    name = stem(path).removesuffix(f"-{fingerprint[:6]}")
    raw = f"{RAW}/{folder}/{name}-{fingerprint}{event.suffix}"
    # A raw file can outlive its page, and is then used again.
    kept = changes.snapshot.read(raw) or data
    changes.files[raw] = kept
    changes.set(path, {"raw": raw, "raw_seal": raw_seal(kept)})


def _raw_bytes(event: Paste) -> bytes:
    return event.text.encode() if event.original is None else event.original


def _fingerprint(event: Paste) -> str:
    """The same for the same words, whatever their encoding and white space."""
    data = _raw_bytes(event)
    with suppress(InputError):
        data = decode(data, "the paste").encode()
    return hashlib.sha256(b" ".join(data.split())).hexdigest()[:12]
