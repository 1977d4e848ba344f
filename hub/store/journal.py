"""Atomic commits of several files, and the records that `hub undo` uses.

A commit first saves how to reverse each of its edits, in the file `pending`. The commit takes
effect when that file is renamed to its number. A process that finds `pending` while no writer
holds the lock reverses the edits, except in files that have changed since.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from hub.errors import StorageError
from hub.store.catalog import digest
from hub.store.edits import ChangedMeanwhileError, Edit, temporary_path, write_atomically
from hub.store.layout import JOURNAL, PENDING, read_file
from hub.store.location import PRIVATE, Location

_KEPT = 20
_BLOCK = 256


@dataclass(frozen=True)
class Reversal:
    """How to reverse an edit: the bytes it replaced, between an unchanged head and tail."""

    path: str
    written: str | None  # the digest of the file as the edit left it
    head: int
    tail: int
    replaced: str | None  # bytes as Latin-1; None if the edit made the file

    @classmethod
    def of(cls, edit: Edit) -> "Reversal":
        before, after = edit.before or b"", edit.after or b""
        head = _shared_length(before, after)
        tail = _shared_length(before[head:][::-1], after[head:][::-1])
        between = before[head : len(before) - tail]
        replaced = None if edit.before is None else between.decode("latin-1")
        return cls(edit.path, _hex_digest(edit.after), head, tail, replaced)

    def fits(self, current: bytes | None) -> bool:
        return _hex_digest(current) == self.written

    def applied_to(self, current: bytes | None) -> bytes | None:
        if self.replaced is None:
            return None
        data = current or b""
        return data[: self.head] + self.replaced.encode("latin-1") + data[len(data) - self.tail :]


@dataclass(frozen=True)
class Record:
    file: Path
    label: str
    reversals: list[Reversal]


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
    reversals = [asdict(Reversal.of(edit)) for edit in edits]
    record = {"owner": _owner(location), "label": label, "reversals": reversals}
    pending, path = location.path(PENDING), PENDING
    try:
        write_atomically(pending, json.dumps(record).encode(), durable=True)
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
    pending = location.path(PENDING)
    record = _read(location, pending)
    reversals = record.reversals if record else []
    try:
        for reversal in reversed(reversals):
            target, current = location.path(reversal.path), location.read(reversal.path)
            if reversal.fits(current):
                write_atomically(target, reversal.applied_to(current))
            with suppress(OSError):
                temporary_path(target).unlink()
        pending.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"Cannot take back an unfinished write: {error}.") from error


def last_record(location: Location) -> Record | None:
    files = _numbered(location)
    return _read(location, files[-1]) if files else None


def forget(location: Location) -> None:
    """Removes every undo record, and so the journal's copies of earlier file contents."""
    for file in _numbered(location):
        file.unlink()


def _finish(location: Location, pending: Path, undoes: Record | None) -> None:
    if undoes:
        pending.unlink()
        obsolete = [undoes.file]
    else:
        files = _numbered(location)
        number = int(files[-1].name) + 1 if files else 1
        pending.rename(pending.with_name(str(number)))
        obsolete = files[: 1 - _KEPT]
    for file in obsolete:
        with suppress(OSError):
            file.unlink()


def _numbered(location: Location) -> list[Path]:
    files = [file for file in location.path(JOURNAL).glob("*") if file.name.isdecimal()]
    return sorted(files, key=lambda file: int(file.name))


def _read(location: Location, file: Path) -> Record | None:
    try:
        record = json.loads(file.read_bytes())
        if record["owner"] == _owner(location):
            return Record(file, record["label"], [Reversal(**r) for r in record["reversals"]])
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return None


def _owner(location: Location) -> int:
    """Returns the inode of `.hub/`, so that a journal copied from elsewhere is never replayed."""
    return location.path(PRIVATE).stat().st_ino


def _hex_digest(data: bytes | None) -> str | None:
    return None if data is None else digest(data).hex()


def _shared_length(first: bytes, second: bytes) -> int:
    """Returns the length of the common prefix, rounded down to whole blocks."""
    length, shorter = 0, min(len(first), len(second)) - _BLOCK
    while length <= shorter and first[length : length + _BLOCK] == second[length : length + _BLOCK]:
        length += _BLOCK
    return length
