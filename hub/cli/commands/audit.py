"""`hub audit`: the trigger, where there is a hub, and otherwise a check of plain markdown."""

import os
from pathlib import Path

import click

from hub.cli.command import complete_pages, hub_command, start_folder, working_folder
from hub.cli.output import paint, print_json, say
from hub.codebase.git import top_folder
from hub.codebase.repository import Repository
from hub.errors import NotFoundError
from hub.store.location import find_hub


@hub_command("audit", group="Triggers", example="hub audit csv-export", writes=True)
@click.argument("page", nargs=-1, metavar="[PAGE|PATH]...", shell_complete=complete_pages())
def command(page: tuple[str, ...], as_json: bool, dry_run: bool) -> None:
    """Check pages, or any markdown, against the code and its history.

    With no argument, it checks the agent files, memory folders, decision records and
    architecture pages, and never edits them. With a hub, it also checks the hub's pages, and
    fixes their renamed source paths.
    """
    here = working_folder()
    hub = find_hub(here)
    # A path starts where the user is, even if HUB_DIR names the hub.
    typed_in = Path(start_folder() or ".")
    targets = [Path(os.path.realpath(typed_in / os.path.expanduser(name))) for name in page]
    if hub and all(t.is_relative_to(hub.project) or not os.path.exists(t) for t in targets):
        from hub.cli.events import run_events
        from hub.triggers.audit import Audit

        names = [
            target.relative_to(hub.project).as_posix() if _is_a_path(name, target) else name
            for name, target in zip(page, targets, strict=True)
        ]
        run_events([Audit(paths=names)], as_json=as_json, dry_run=dry_run)
        return
    from hub.reconcile.audit_files import audit_files

    result = audit_files(_project(here, targets), targets)
    if as_json:
        print_json(result.to_json())
    else:
        say(paint("\n".join(result.notes)))


def _is_a_path(name: str, target: Path) -> bool:
    """A bare word may name a page as well as a folder, and audit then takes the page."""
    return os.path.isfile(target) or (os.path.isdir(target) and name != target.name)


def _project(here: Path, targets: list[Path]) -> Path:
    """The top of the repository that holds the first target, or else of the one that we are in."""
    for folder in (*(t if os.path.isdir(t) else t.parent for t in targets[:1]), here):
        if top := top_folder(folder):
            return top
    if reason := Repository(here).refusal:
        raise NotFoundError(f"git refuses to work in {here}. It says: {reason}")
    raise NotFoundError(
        f"There is no hub and no git repository in {here} or above it. "
        "Audit takes its evidence from git's history, so run it in a clone."
    )
