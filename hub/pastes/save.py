"""Writes the page of a paste and its file in `raw/`, and moves its file out of `inbox/`."""

from dataclasses import replace
from pathlib import PurePosixPath

from hub.changeset.changeset import Changeset
from hub.changeset.new_page import make_page, nameable
from hub.common.decode import check_size
from hub.common.names import MARK_LENGTH, page_name_of, slug
from hub.markdown.escape import one_line
from hub.pastes.event import Content
from hub.pastes.feature_links import Links
from hub.pastes.identify import fingerprint_of, raw_folder
from hub.pastes.mask import mask_inbox_file, note_masking
from hub.pastes.prepared import Prepared
from hub.pastes.read.records import State
from hub.schema.seals import raw_seal
from hub.store.layout import INBOX, RAW
from hub.store.snapshot import Snapshot

_STATUSES = {
    "started": ("in-progress",),
    "done": ("fixed", "addressed", "realized"),
    "declined": ("wont-fix", "declined", "dropped"),
    "duplicate": ("duplicate",),
}


def save_page(changes: Changeset, paste: Prepared, content: Content, links: Links) -> str:
    """Add the page and its raw file to `changes`, and return the raw file's path."""
    snapshot, type = changes.snapshot, content.type
    check_size(len(paste.raw), "The paste")
    status = paste.event.status or status_for(snapshot, type, paste.arrival.state)
    day = paste.event.date or paste.arrival.day
    event = replace(paste.event, title=content.title, status=status, date=day)
    values = {
        "author": one_line(event.author),
        "rating": event.rating,
        "source": one_line(event.source),
        **content.values,
        **links.values,
        **content.inferred,
    }
    parts = content.parts if type == "vision" else {**content.parts, **links.parts}
    mark = paste.fingerprint[:MARK_LENGTH]
    path = make_page(changes, type, event, values, parts, mark=mark)
    # A repeat is found by the fingerprint in this name, which also keeps two branches' files apart.
    name = (
        f"{page_name_of(path).removesuffix(f'-{mark}')}-{paste.fingerprint}{paste.arrival.suffix}"
    )
    raw_path = f"{raw_folder(snapshot, type)}/{name}"
    # A raw file can outlive its page, and is then used again.
    kept = snapshot.read(raw_path) or paste.raw
    changes.files[raw_path] = kept
    changes.set(path, {"raw": raw_path, "raw_seal": raw_seal(kept)})
    note_masking(changes, paste.masked)
    return raw_path


def take_from_inbox(changes: Changeset, paste: Prepared, raw_path: str) -> None:
    """Remove the paste's file from `inbox/`, if it has one there.

    A file that holds more than the page's raw file, such as an export, goes to `raw/imports/`.
    """
    snapshot, inbox_file = changes.snapshot, paste.arrival.inbox_file
    data = snapshot.read(inbox_file) if inbox_file.startswith(f"{INBOX}/") else None
    if data is None:
        return
    file = PurePosixPath(inbox_file)
    suffix = file.suffix.lower() if file.suffix[1:].isalnum() else ""
    data, suffix, _ = mask_inbox_file(changes, paste, data, suffix)
    kept = changes.files.get(raw_path) or _raw_file(snapshot, raw_path)
    if data != kept and (fingerprint := _fingerprint(paste, data)) != _fingerprint(paste, kept):
        path = f"{RAW}/imports/{slug(nameable(file.stem)) or 'file'}-{fingerprint}{suffix}"
        changes.files[path] = snapshot.read(path) or data
    changes.files[inbox_file] = None


def status_for(snapshot: Snapshot, type: str, state: State | None) -> str:
    """Return the type's status for an item's state in its tracker. Empty if it has none."""
    statuses = snapshot.schema.type(type).statuses
    fitting = _STATUSES[state] if state else ()
    return next((status for status in fitting if status in statuses), "")


def _raw_file(snapshot: Snapshot, path: str) -> bytes:
    return (snapshot.read(path) if path.startswith(f"{RAW}/") else None) or b""


def _fingerprint(paste: Prepared, data: bytes) -> str:
    """Return the fingerprint of `data`, without hashing the paste's masked bytes again."""
    is_known = data == paste.raw and not paste.event.keep_secrets
    return paste.fingerprint if is_known else fingerprint_of(data)
