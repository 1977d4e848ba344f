"""The project's OpenSpec changes, as plain data."""

from typing import Any

from hub.openspec.decision_rank import rank_decisions
from hub.openspec.reader import Change
from hub.reconcile.ledger import Ledger
from hub.store.project_folders import require_openspec
from hub.store.snapshot import Snapshot


def list_changes(snapshot: Snapshot) -> list[dict[str, Any]]:
    """The archived ones, oldest first, and then the active ones."""
    openspec, ledger = require_openspec(snapshot), Ledger(snapshot)
    archived = [f for f in openspec.folders if f.archived and not ledger.predates_hub(f)]
    waiting = {folder.folder for folder in ledger.unreconciled(archived)}
    return [_as_data(change, change.folder in waiting) for change in openspec.changes()]


def _as_data(change: Change, waiting: bool) -> dict[str, Any]:
    return {
        "id": change.id,
        "folder": change.folder,
        "archived": change.archived,
        "date": change.date,
        "capabilities": sorted(change.deltas),
        "deltas": {
            capability: {
                "added": list(delta.added),
                "modified": list(delta.modified),
                "removed": list(delta.removed),
                "renamed": [{"from": old, "to": new} for old, new in delta.renamed],
            }
            for capability, delta in change.deltas.items()
        },
        "tasks": {"done": change.tasks.done, "total": change.tasks.total},
        "decisions": [
            {"title": r.decision.title, "score": r.score} for r in rank_decisions(change)
        ],
        "waiting": waiting,
        "problem": change.problem,
    }
