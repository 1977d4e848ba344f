"""What was done in several hubs of a workspace, as one result."""

from collections.abc import Mapping
from dataclasses import replace

from hub.changeset.result import Result
from hub.store.workspaces import Project, Workspace


def gathered(trigger: str, workspace: Workspace, results: Mapping[Project, Result]) -> Result:
    """Its paths start at the workspace's folder, and each note names its project."""
    return Result(
        trigger=trigger,
        changed=[
            replace(change, path=path_from_top(workspace, hub, change.path))
            for hub, result in results.items()
            for change in result.changed
        ],
        notes=[f"{hub.name}: {note}" for hub, result in results.items() for note in result.notes],
        diff="".join(f"# {hub.name}\n{each.diff}" for hub, each in results.items() if each.diff),
    )


def path_from_top(workspace: Workspace, hub: Project, path: str) -> str:
    return (hub.location.root / path).relative_to(workspace.shared.location.project).as_posix()
