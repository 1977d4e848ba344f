"""Settling a merge's conflicts in views, logs, dates and lists."""

from hub.changeset.changeset import Changeset
from hub.common.phrases import counted
from hub.gitmerge.conflicts import conflicts
from hub.store.snapshot import Snapshot


def settle_conflicts(snapshot: Snapshot) -> Changeset:
    changes = Changeset(snapshot, is_logged=False)
    found = list(conflicts(snapshot))
    changes.files = {conflict.path: conflict.merged for conflict in found if conflict.merged}
    changes.unchecked = set(changes.files)
    if settled := sum(conflict.is_settled for conflict in found):
        changes.notes.append(
            f"Settled the conflicts in {counted(settled, 'file')}. `git add` them."
        )
    left = [conflict.path for conflict in found if not conflict.is_settled]
    changes.notes += (f"{path} has a real disagreement. Settle it, then refresh." for path in left)
    if found:
        changes.details["conflicts"] = left
    return changes
