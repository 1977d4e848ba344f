"""Atomic commits of several files, and the records that `hub undo` uses.

A commit first saves how to reverse each of its edits, in the file `pending`: a line of JSON, then
the bytes that the edits replace. The commit takes effect when that file is renamed to its number.
A process that finds `pending` while no writer holds the lock reverses the edits, except in files
that have changed since.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from hub.errors import StorageError
from hub.store.catalog import digest
from hub.store.edits import ChangedMeanwhileError, Edit, temporary_path, when_free, write_atomically
from hub.store.layout import JOURNAL, OPEN_COMMIT, RAW, is_generated, read_file
from hub.store.location import PRIVATE, Location

_KEPT = 20
_BLOCK = 256


@dataclass(frozen=True)
class Reversal:
    """How to reverse an edit: the lines it replaced, between an unchanged head and tail."""

    path: str
    written: str | None  # the digest of the file as the edit left it
    head: int
    tail: int
    replaced: bytes | None  # None if the edit made the file

    @classmethod
    def of(cls, edit: Edit) -> "Reversal":
        before, after = edit.before, edit.after
        if before is None or after is None:
            return cls(edit.path, _hex_digest(after), 0, 0, before)
        head, tail = _shared_ends(before, after)
        return cls(edit.path, _hex_digest(after), head, tail, before[head : len(before) - tail])

    def fits(self, current: bytes | None) -> bool:
        return _hex_digest(current) == self.written

    def applied_to(self, current: bytes | None) -> bytes | None:
        if self.replaced is None:
            return None
        data = current or b""
        return data[: self.head] + self.replaced + data[len(data) - self.tail :]


@dataclass(frozen=True)
class Record:
    file: Path
    label: str
    reversals: list[Reversal]

    @property
    def id(self) -> str:
        """Tells this write from others. The file's number is used again after an undo."""
        return digest(ascii([(r.path, r.written) for r in self.reversals]).encode()).hex()


def commit(
    location: Location,
    edits: Sequence[Edit],
    seen: Mapping[str, bytes | None],
    label: str,
    undoes: Record | None = None,
) -> None:
    """Writes all of the edits or none. It raises if a file in `seen` changed after it was read."""
    for path, data in seen.items():
        if read_file(location, path) != data:
            raise ChangedMeanwhileError(path)
    # Removals come last, so that a text which moves is always in some file.
    edits = sorted(edits, key=lambda edit: edit.after is None)
    reversals = [Reversal.of(edit.stand_in or edit) for edit in edits]
    pending, path = location.path(OPEN_COMMIT), OPEN_COMMIT
    try:
        write_atomically(pending, _serialised(location, label, reversals), durable=True)
        for edit in edits:
            path = edit.path
            if location.read(path) != edit.before:
                raise ChangedMeanwhileError(path)
            write_atomically(location.path(path), edit.after)
        _finish(location, pending, undoes)
    except BaseException as error:
        with suppress(StorageError):
            recover(location)
        if isinstance(error, OSError):
            message = f"Cannot write {path}: {error.strerror}. Nothing was changed."
            raise StorageError(message) from error
        raise


def recover(location: Location) -> None:
    """Rolls back a commit that did not finish. The caller must hold the lock."""
    pending = location.path(OPEN_COMMIT)
    record = _read(location, pending)
    reversals = record.reversals if record else []
    try:
        edited = [reversal for reversal in reversals if _was_edited_since(location, reversal)]
        for reversal in edited:
            _set_aside(location, reversal)
        for reversal in reversed(reversals):
            target, current = location.path(reversal.path), location.read(reversal.path)
            # A page that stays may have been made from a new raw file.
            is_needed = edited and reversal.replaced is None and reversal.path.startswith(f"{RAW}/")
            if reversal.fits(current) and not is_needed:
                write_atomically(target, reversal.applied_to(current))
            with suppress(OSError):
                temporary_path(target).unlink()
        write_atomically(pending, None)
    except OSError as error:
        raise StorageError(f"Cannot take back an unfinished write: {error}.") from error


def _was_edited_since(location: Location, reversal: Reversal) -> bool:
    """Whether the file was written, cannot be rolled back, and is not one that hub generates."""
    current = location.read(reversal.path)
    if reversal.fits(current) or is_generated(reversal.path):
        return False
    if reversal.replaced is None:
        return current is not None
    return reversal.written is not None and reversal.replaced not in (current or b"")


def _set_aside(location: Location, reversal: Reversal) -> None:
    """Saves the lines that cannot be put back, where lint will point to them, and says so."""
    import logging

    message = (
        f"hub took back an unfinished write, except in {reversal.path}, which was edited since."
    )
    if lines := reversal.replaced:
        file = PurePosixPath(reversal.path)
        kept = f"{RAW}/recovered/{file.stem}-{digest(lines).hex()[:8]}{file.suffix}.txt"
        write_atomically(location.path(kept), lines, durable=True)
        message += f" The lines that the write replaced there are in {kept}."
    logging.getLogger("hub").warning(message)


def last_record(location: Location) -> Record | None:
    files = _numbered(location)
    return _read(location, files[-1]) if files else None


def forget(location: Location) -> None:
    """Removes every undo record, and so the journal's copies of earlier file contents."""
    for file in _numbered(location):
        write_atomically(file, None)


def _finish(location: Location, pending: Path, undoes: Record | None) -> None:
    if undoes:
        write_atomically(pending, None)
        obsolete = [undoes.file]
    else:
        files = _numbered(location)
        number = int(files[-1].name) + 1 if files else 1
        when_free(pending, lambda: pending.rename(pending.with_name(str(number))))
        obsolete = files[: 1 - _KEPT]
    for file in obsolete:
        with suppress(OSError):
            write_atomically(file, None)


def _numbered(location: Location) -> list[Path]:
    files = [file for file in location.path(JOURNAL).glob("*") if file.name.isdecimal()]
    return sorted(files, key=lambda file: int(file.name))


def _serialised(location: Location, label: str, reversals: list[Reversal]) -> list[bytes]:
    """Returns a record in pieces, since joining them would copy a large import once more."""
    rows = [
        {**vars(r), "replaced": None if r.replaced is None else len(r.replaced)} for r in reversals
    ]
    line = json.dumps({"owner": _owner(location), "label": label, "reversals": rows})
    return [f"{line}\n".encode(), *(reversal.replaced or b"" for reversal in reversals)]


def _read(location: Location, file: Path) -> Record | None:
    with suppress(OSError, ValueError, KeyError, TypeError), open(file, "rb") as stream:
        record = json.loads(stream.readline())
        if record["owner"] != _owner(location):
            return None
        for row in record["reversals"]:
            if (size := row["replaced"]) is not None:
                # Release 1.0 wrote the bytes themselves here, as Latin-1.
                row["replaced"] = (
                    size.encode("latin-1") if isinstance(size, str) else stream.read(size)
                )
        return Record(file, record["label"], [Reversal(**row) for row in record["reversals"]])
    return None


def _owner(location: Location) -> int:
    """Returns the inode of `.hub/`, so that a journal copied from elsewhere is never replayed."""
    return location.path(PRIVATE).stat().st_ino


def _hex_digest(data: bytes | None) -> str | None:
    return None if data is None else digest(data).hex()


def _shared_ends(before: bytes, after: bytes) -> tuple[int, int]:
    """Returns the lengths of a common head and a common tail, both of whole lines."""
    head, tail, room = 0, 0, min(len(before), len(after)) - _BLOCK
    while head <= room and before[head : head + _BLOCK] == after[head : head + _BLOCK]:
        head += _BLOCK
    while head + tail <= room and _block_from_end(before, tail) == _block_from_end(after, tail):
        tail += _BLOCK
    line_end = before.find(b"\n", len(before) - tail)
    return before.rfind(b"\n", 0, head) + 1, len(before) - line_end - 1 if line_end >= 0 else 0


def _block_from_end(data: bytes, skipped: int) -> bytes:
    return data[len(data) - skipped - _BLOCK : len(data) - skipped]
