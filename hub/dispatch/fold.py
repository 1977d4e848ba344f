"""Folds in what branches left pending. Any write on the trunk ends with this."""

from hub.changeset.changeset import Changeset
from hub.common.phrases import counted
from hub.memory.handoff_page import keep_replaced
from hub.schema.model import ON_TRUNK
from hub.store import logs
from hub.store.draft import Draft
from hub.store.layout import PENDING_FOLDER
from hub.views.derive import abandoned_lists, whole_hub

_KEEPER = f"{PENDING_FOLDER}/README.md"
_WHY_KEPT = b"""\
Branches put here what they would add to files that all branches share, and the next write on the
trunk folds it in. SCHEMA.md says how, under "On a branch".

Keep this file. If the folder vanished, git could take it for renamed, and report conflicts.
"""


def fold(draft: Draft) -> Changeset:
    """Writes down what readers have seen so far, and returns the rest of the work."""
    pending, changes = draft.pending, Changeset(draft, is_logged=False)
    is_on, keeper = draft.schema.settings.views == ON_TRUNK, draft.read(_KEEPER)
    if not is_on and keeper and keeper.replace(b"\r\n", b"\n") == _WHY_KEPT:
        changes.files[_KEEPER] = None
    changes.notes += (
        f"Warning: {file.path}:{file.line} cannot be folded in, and stays: {file.problem}."
        for file in pending.unreadable
    )
    if not pending.files:
        return changes
    for path in pending.paths:
        draft.write_instead(path, draft.read(path))
    for path, handoffs in pending.handoffs.items():
        keep_replaced(changes, path, draft.stored(path), handoffs)
    changes.files |= logs.without_redacted_text(draft)
    changes.files |= dict.fromkeys(
        [*(file.path for file in pending.files), *abandoned_lists(draft)]
    )
    if is_on and keeper is None:
        changes.files[_KEEPER] = _WHY_KEPT
    changes.reach = whole_hub(draft)
    changes.notes.append(f"Folded in {counted(len(pending.files), 'write')} from branches.")
    return changes
