"""Reads and writes files outside the hub. The journal and `hub undo` do not cover them."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from hub.changeset.result import Change, Result, result_of
from hub.errors import StorageError
from hub.store.edits import Edit, write_atomically


def read_file(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise StorageError(f"Cannot read {path}: {error.strerror}.") from error


def write_files(
    trigger: str, edits: Sequence[Edit], notes: Sequence[str] = (), *, dry_run: bool
) -> Result:
    edits = [edit for edit in edits if edit.before != edit.after]
    for edit in () if dry_run else edits:
        try:
            # Write to a symlink's target, so that the link is kept.
            write_atomically(Path(os.path.realpath(edit.path)), edit.after)
        except OSError as error:
            raise StorageError(f"Cannot write {edit.path}: {error.strerror}.") from error
    return result_of(trigger, edits, notes, dry_run=dry_run)


def merge_results(first: Result, second: Result) -> Result:
    """The results of two steps of one command, merged into one."""
    actions = {change.path: change.action for change in [*first.changed, *second.changed][::-1]}
    paths = dict.fromkeys(change.path for change in [*first.changed, *second.changed])
    return replace(
        first,
        changed=[Change(path, actions[path]) for path in paths],
        notes=[*first.notes, *second.notes],
        details={**first.details, **second.details},
        diff=first.diff + second.diff,
    )
