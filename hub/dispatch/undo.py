"""`hub undo`: reverses hub's last write. Logs are append-only, so they get an `undo` entry.

A write on a branch with `views: trunk` has reached no log yet, and its pending file just goes.
"""

from hub.changeset.result import Result, result_of
from hub.common.phrases import some_of
from hub.dispatch.defer import defer_shared
from hub.errors import ConflictError
from hub.schema.model import LAYERS
from hub.store import journal, logs, transactions
from hub.store.draft import Draft
from hub.store.layout import is_log
from hub.store.location import Location
from hub.store.pending_file import is_pending_file


def undo(location: Location, *, dry_run: bool = False, only: str = "") -> Result:
    """With `only`, the id of a record, it refuses to undo any other write."""

    def run(draft: Draft) -> Result:
        record = journal.last_record(location)
        if record is None:
            raise ConflictError("There is nothing to undo. Older changes are in git's history.")
        if only not in ("", record.id):
            raise ConflictError(f"Cannot undo that: '{record.label}' was written since.")
        _reverse(draft, record)
        if draft.is_off_trunk:
            defer_shared(draft, "undo", {})
        edits = draft.edits()
        if not dry_run:
            journal.commit(location, edits, draft.seen, "undo", undoes=record)
        note = f"{'Would undo' if dry_run else 'Undid'}: {record.label}."
        return result_of("undo", edits, [note], dry_run=dry_run)

    return transactions.writing(location, run, keep=not dry_run, as_stored=True)


def _reverse(draft: Draft, record: journal.Record) -> None:
    reversals = [reversal for reversal in record.reversals if not is_log(reversal.path)]
    if any(_is_gone(draft, reversal) for reversal in reversals):
        raise ConflictError(
            f"Cannot undo '{record.label}': it was written on a branch, and is not pending here. "
            "Switch to that branch. If it is merged, take the change back by hand, or with git."
        )
    if changed := [r.path for r in reversals if not r.fits(draft.read(r.path))]:
        raise ConflictError(
            f"Cannot undo '{record.label}': {some_of(changed, 5)} changed since, and that "
            "would be lost. Take the change back by hand, or with git."
        )
    for reversal in reversals:
        draft.stage(reversal.path, reversal.applied_to(draft.read(reversal.path)))
    line = logs.entry_line(draft.today, "undo", record.label, [], logs.new_id())
    logged = {reversal.path for reversal in record.reversals}
    for layer in LAYERS:
        if (path := logs.log_path(layer)) in logged:
            draft.stage(path, logs.appended(draft.read(path), layer, [line]))


def _is_gone(draft: Draft, reversal: journal.Reversal) -> bool:
    """Whether the write made a pending file, which is not there now."""
    was_made = is_pending_file(reversal.path) and reversal.written is not None
    return was_made and draft.read(reversal.path) is None
