"""The event that brings someone's words, and what tells those words from any others."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated, ClassVar, Self

from hub.changeset.event import Features, Key
from hub.common.decode import BOM, decode, fold_line_ends
from hub.errors import InputError
from hub.markdown.escape import printable
from hub.pastes.mask import MaskedEvent, mask_file
from hub.pastes.read.records import State

_STARS = ("1", "2", "3", "4", "5")


@dataclass(frozen=True, kw_only=True)
class Paste(MaskedEvent):
    """An event that brings someone's words."""

    # Whether the command, given nothing else, reads what waits in `inbox/`.
    empties_inbox: ClassVar[bool] = False

    text: Annotated[str, Key("The text itself.")]
    features: Features = ()
    author: Annotated[str, Key("Who said it.")] = ""
    rating: Annotated[str, Key("The stars that they gave.", choices=_STARS)] = ""
    source: Annotated[str, Key("Where it came from: a URL, or a ticket's id.")] = ""

    # The bytes to keep, where the text came from a file, and that file's ending.
    original: bytes | None = field(default=None, repr=False)
    suffix: str = ".txt"
    # How it ended in the tracker that it came from.
    state: State | None = None
    # The file in `inbox/` that moves to `raw/` with this event.
    inbox_file: str = ""
    # Part of an import, in which what would be said of every row is left unsaid.
    is_one_of_many: bool = False
    # From a table, whose columns the next import may read differently.
    is_a_row: bool = False
    # The path of the page that such an import made of it.
    known_as: str = ""

    def checked(self) -> Self:
        event = super().checked()
        if event.keep_secrets or event.original is None:
            return event
        original, _, kinds = mask_file(event.original, event.suffix)
        masked = tuple(dict.fromkeys([*event.masked, *kinds]))
        return replace(event, original=original, masked=masked)


def readable_text(event: Paste) -> str:
    """The pasted words, for working on. The raw file keeps them as they came."""
    text = printable(fold_line_ends(event.text.removeprefix(BOM))).strip()
    if not text or "\0" in event.text:
        raise InputError("The text is empty or binary. Paste words, or name a text file.")
    return text


def titled(event: Paste, headline: str) -> Paste:
    return event if event.title.strip() else replace(event, title=headline or "Untitled")


def identity(event: Paste) -> str:
    """The same whether its credentials are kept or masked."""
    data = raw_bytes(event)
    return fingerprint_of(mask_file(data, event.suffix).data if event.keep_secrets else data)


def raw_bytes(event: Paste) -> bytes:
    return event.text.encode() if event.original is None else event.original


def fingerprint_of(data: bytes) -> str:
    """The same for the same words, whatever their encoding and white space."""
    with suppress(InputError):
        data = decode(data, "the paste").encode()
    return hashlib.sha256(b" ".join(data.split())).hexdigest()[:12]
