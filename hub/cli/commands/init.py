import click

from hub.cli.command import hub_command, start_folder
from hub.cli.output import print_results, say
from hub.setup.scaffold import init


@hub_command("init", group="Set up", example="hub init --dir knowledge", writes=True)
@click.option("--dir", "folder", metavar="DIR", help="The hub's folder, instead of docs/.")
def command(folder: str | None, as_json: bool, dry_run: bool) -> None:
    """Make a hub in this project, or restore what is missing from it.

    It goes in docs/, or in hub-docs/ if docs/ has its own index or is published. AGENTS.md, and
    CLAUDE.md if there is one, get a pointer to it. No file is overwritten.
    """
    result = init(start_folder(), folder, dry_run=dry_run)
    print_results([result], as_json=as_json, dry_run=dry_run)
    if result.details["new"] and not (as_json or dry_run):
        say('Next, declare a feature with `hub feature "Its name"`, then paste `hub feedback`.')
