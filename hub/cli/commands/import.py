from pathlib import Path

import click

from hub.cli.command import hub_command, location
from hub.cli.output import print_results

# Spelled out so that `hub --help` need not load the readers.
FORMATS = ("project-brain", "three-files", "cline", "dot-memory", "claude-memory", "adr", "wiki")


@hub_command("import", group="Connect", example="hub import doc/adr --dry-run", writes=True)
@click.argument("path", type=click.Path(readable=False, path_type=Path))
@click.option("--format", type=click.Choice(FORMATS), help="Read it as this, whatever it seems.")
@click.option("--personal", is_flag=True, help="Bring in Claude's notes about the user too.")
@click.option("--keep-secrets", is_flag=True, help="Do not mask credentials.")
def command(
    path: Path, format: str | None, personal: bool, keep_secrets: bool, as_json: bool, dry_run: bool
) -> None:
    """Bring in another tool's memory, ADRs or a wiki.

    PATH is such a folder, or a folder above some. They are recognised by their content, copied
    to raw/ and never changed. A second run adds only what is new.
    """
    from hub.exchange.importing.importer import import_path

    result = import_path(
        location(),
        path,
        format=format or "",
        personal=personal,
        keep_secrets=keep_secrets,
        dry_run=dry_run,
    )
    print_results([result], as_json=as_json, dry_run=dry_run)
