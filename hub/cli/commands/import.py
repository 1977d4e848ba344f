from pathlib import Path

import click

from hub.cli.command import hub_command, location
from hub.cli.options import choice_option
from hub.cli.results import print_result
from hub.store.workspaces import workspace_at

# Listed here so that `hub --help` need not load the readers.
FORMATS = ("project-brain", "three-files", "cline", "dot-memory", "claude-memory", "adr", "wiki")


@hub_command("import", group="Connect", example="hub import doc/adr --dry-run", writes=True)
@click.argument("path", type=click.Path(readable=False, path_type=Path))
@choice_option("--format", FORMATS, "Use this format instead of detecting it.")
@click.option("--personal", is_flag=True, help="Also import Claude's notes about the user.")
@click.option("--keep-secrets", is_flag=True, help="Store credentials as they are, unmasked.")
def command(
    path: Path, format: str | None, personal: bool, keep_secrets: bool, as_json: bool, dry_run: bool
) -> None:
    """Import another tool's memory files, ADRs or a wiki.

    PATH is the folder that holds them, or any folder above it. The format is detected from the
    content. The files are copied to raw/ and never changed. A second run adds only what is new.
    """
    from hub.exchange.importer.run_import import import_path

    hub = location()
    result = import_path(
        hub,
        path,
        format=format or "",
        personal=personal,
        keep_secrets=keep_secrets,
        dry_run=dry_run,
    )
    folder = "" if workspace_at(hub) else hub.folder
    print_result(result, as_json=as_json, dry_run=dry_run, folder=folder)
