import click

from hub.agents.install.targets import TARGETS, target
from hub.cli.command import complete_words, hub_command, location
from hub.cli.results import print_result
from hub.exchange import outside_files
from hub.exchange.claude_memory import redirect


@hub_command("uninstall", group="Set up", example="hub uninstall claude", writes=True)
@click.argument("client", shell_complete=complete_words(TARGETS))
def command(client: str, as_json: bool, dry_run: bool) -> None:
    """Remove what `hub install CLIENT` added, and nothing else."""
    result = target(client).uninstall(location(), dry_run=dry_run)
    if target(client) is TARGETS["claude"]:
        result = outside_files.merge_results(
            result, redirect.undo_redirect(location(), dry_run=dry_run)
        )
    print_result(result, as_json=as_json, dry_run=dry_run)
