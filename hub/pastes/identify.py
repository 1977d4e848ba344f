"""Finds out whether a paste is in the hub already, by its fingerprint or by its tracker's id."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from hub.common.decode import MAX_TEXT_BYTES, decode
from hub.common.names import fold_name
from hub.errors import InputError
from hub.markdown.escape import one_line
from hub.pastes.event import Paste
from hub.pastes.prepared import Prepared
from hub.schema.page import Page, text_of
from hub.store.layout import RAW
from hub.store.snapshot import Snapshot


def fingerprint_of(data: bytes) -> str:
    """Return a hash of the words, which does not depend on their encoding or white space."""
    # An export is too large to split into words.
    if len(data) > MAX_TEXT_BYTES:
        return hashlib.sha256(data).hexdigest()[:12]
    with suppress(InputError):
        data = decode(data, "the paste").encode()
    return hashlib.sha256(b" ".join(data.split())).hexdigest()[:12]


def told_apart(snapshot: Snapshot, paste: Prepared) -> Prepared:
    """Give feedback a fingerprint of its own if the hub has its words from another author."""
    author, earlier = one_line(paste.event.author), earlier_page(snapshot, paste)
    is_known = earlier and earlier.type == "feedback" and not paste.arrival.is_a_row
    other = text_of(earlier, "author") if earlier and is_known else ""
    if not author or not other or fold_name(author) == fold_name(other):
        return paste
    signed = f"{paste.fingerprint} {fold_name(author)}"
    return replace(paste, fingerprint=fingerprint_of(signed.encode()))


def earlier_page(snapshot: Snapshot, paste: Prepared) -> Page | None:
    """Return the page that this paste repeats, if there is one."""
    if paste.arrival.known_as:
        return snapshot.at(paste.arrival.known_as)
    return next(earlier_pages(snapshot, paste), None)


def earlier_pages(snapshot: Snapshot, paste: Prepared) -> Iterator[Page]:
    """Yield, for each type that the paste can make, the page with its words or its tracker's id."""
    same_words = snapshot.pages(fingerprint=paste.fingerprint, order="path")
    for type in paste.event.page_types:
        pages = chain(same_words, _same_item(snapshot, paste.event))
        yield from islice((page for page in pages if was_filed_as(snapshot, page, type)), 1)


def was_filed_as(snapshot: Snapshot, page: Page, type: str) -> bool:
    """Say whether a page has this type, or had it at first. A raw file never moves."""
    if page.type == type:
        return True
    is_a_type = type in snapshot.schema.types
    return is_a_type and text_of(page, "raw").startswith(f"{raw_folder(snapshot, type)}/")


def raw_folder(snapshot: Snapshot, type: str) -> str:
    return f"{RAW}/{snapshot.schema.type(type).place.rpartition('/')[2]}"


def _same_item(snapshot: Snapshot, event: Paste) -> Iterator[Page]:
    """Yield the pages of a tracker's item whose text may have been edited since.

    The title and the date must match too, because an id alone could be a row's number.
    """
    if event.source and event.title and event.date:
        item = (one_line(event.source), event.date)
        for page in snapshot.answering_to(one_line(event.title)):
            if (text_of(page, "source"), text_of(page, "date")) == item:
                yield page
