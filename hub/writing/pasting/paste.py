"""Pasted text: it is kept byte for byte in `raw/`, once, and a page is made from it."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Annotated, ClassVar, Self

from hub.errors import InputError
from hub.intake.masking import mask_file
from hub.intake.model import State
from hub.pages.decoding import BOM, check_size, decode, fold_line_ends
from hub.pages.escaping import one_line, printable
from hub.pages.names import slug, stem
from hub.pages.seals import raw_seal
from hub.schema.page import Page, text_of
from hub.store.layout import INBOX, RAW
from hub.store.snapshot import Snapshot
from hub.writing.changeset import Changeset
from hub.writing.event import Features, Key
from hub.writing.making import Values, make_page
from hub.writing.masking import MaskedEvent, note_masking
from hub.writing.pasting.repeats import note_repeats, relapse
from hub.writing.result import Match
from hub.writing.templates import Parts

_MARK = 4  # how much of its fingerprint ends a paste's name
_STARS = ("1", "2", "3", "4", "5")
_CLOSING_STATUSES = {
    "done": ("fixed", "addressed", "realized"),
    "declined": ("wont-fix", "declined", "dropped"),
    "duplicate": ("duplicate",),
}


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


def is_repeat(changes: Changeset, type: str, event: Paste) -> bool:
    """Whether this was pasted before. If so, the earlier page becomes the subject."""
    earlier = earlier_page(changes.snapshot, type, event)
    if earlier:
        changes.subject = earlier.path
        changes.similar.append(Match(earlier.name, 1.0))
        # An export lists its old rows again as a matter of course.
        warning = "" if event.state or event.date else relapse(earlier)
        changes.notes.append(f"This text is already in the hub, as [[{earlier.name}]].{warning}")
        _take_from_inbox(changes, event, text_of(earlier, "raw"))
    return bool(earlier)


def earlier_page(snapshot: Snapshot, type: str, event: Paste) -> Page | None:
    """The page of this type that the same words made, or the same item of a tracker."""
    found = snapshot.select(
        "WHERE fingerprint = ? AND +type = ? ORDER BY path", _identity(event), type
    )
    if not found and event.source and event.title and event.date:
        # Its text was edited since. An id alone could be a row's number, which proves nothing.
        namesakes = snapshot.called(one_line(event.title), type=type)
        item = (one_line(event.source), event.date)
        found = [p for p in namesakes if (text_of(p, "source"), text_of(p, "date")) == item]
    return found[0] if found else None


def make_pasted_page(
    changes: Changeset, type: str, event: Paste, values: Values, parts: Parts
) -> None:
    data, kind = _raw_bytes(event), changes.snapshot.schema.type(type)
    check_size(len(data), "The paste")
    fingerprint = _identity(event)
    if event.state and not event.status:
        closing = (status for status in _CLOSING_STATUSES[event.state] if status in kind.statuses)
        event = replace(event, status=next(closing, ""))
    given = {"author": event.author, "rating": event.rating, "source": event.source}
    values = {**{key: one_line(value) for key, value in given.items()}, **values}
    path = make_page(changes, type, event, values, parts, mark=fingerprint[:_MARK])
    # The fingerprint in the name is how a repeat is known, and keeps branches apart.
    name = stem(path).removesuffix(f"-{fingerprint[:_MARK]}")
    raw = f"{RAW}/{kind.place.rpartition('/')[2]}/{name}-{fingerprint}{event.suffix}"
    # A raw file can outlive its page, and is then used again.
    kept = changes.snapshot.read(raw) or data
    changes.files[raw] = kept
    changes.set(path, {"raw": raw, "raw_seal": raw_seal(kept)})
    note_masking(changes, event.masked)
    note_repeats(changes, type, event.title, readable_text(event), warn=not event.state)
    _take_from_inbox(changes, event, raw)


def _take_from_inbox(changes: Changeset, event: Paste, raw: str) -> None:
    """A file that says more than the page's raw input, such as a whole export, is kept as well."""
    snapshot = changes.snapshot
    data = snapshot.read(event.inbox_file) if event.inbox_file.startswith(f"{INBOX}/") else None
    if data is None:
        return
    kept = changes.files.get(raw) or (raw.startswith(f"{RAW}/") and snapshot.read(raw)) or b""
    file = PurePosixPath(event.inbox_file)
    suffix = file.suffix.lower() if file.suffix[1:].isalnum() else ""
    if not event.keep_secrets:
        data, suffix, kinds = mask_file(data, suffix)
        note_masking(changes, [kind for kind in kinds if kind not in event.masked])
    if (fingerprint := _fingerprint(data)) != _fingerprint(kept):
        path = f"{RAW}/imports/{slug(file.stem) or 'file'}-{fingerprint}{suffix}"
        changes.files[path] = snapshot.read(path) or data
    changes.files[event.inbox_file] = None


def _identity(event: Paste) -> str:
    """The same whether its credentials are kept or masked."""
    data = _raw_bytes(event)
    return _fingerprint(mask_file(data, event.suffix).data if event.keep_secrets else data)


def _raw_bytes(event: Paste) -> bytes:
    return event.text.encode() if event.original is None else event.original


def _fingerprint(data: bytes) -> str:
    """The same for the same words, whatever their encoding and white space."""
    with suppress(InputError):
        data = decode(data, "the paste").encode()
    return hashlib.sha256(b" ".join(data.split())).hexdigest()[:12]
