from pathlib import Path

import click

from hub.agents.install.installer import write_plugin
from hub.agents.install.targets import TARGETS, target
from hub.cli.command import complete_words, hub_command, location
from hub.cli.results import print_result
from hub.errors import InputError
from hub.exchange import outside_files
from hub.exchange.claude_memory import redirect


@hub_command("install", group="Set up", example="hub install claude", writes=True)
@click.argument("client", shell_complete=complete_words(TARGETS))
@click.option(
    "--plugin",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="For claude: write the same pieces as a plugin in this folder instead.",
)
@click.option(
    "--redirect-memory", is_flag=True, help="For claude: point its own MEMORY.md at the hub."
)
def command(
    client: str, plugin: Path | None, redirect_memory: bool, as_json: bool, dry_run: bool
) -> None:
    """Connect a coding agent: hooks, a pointer, the skill, the reconciler and MCP.

    CLIENT is claude, codex, gemini, cursor, copilot or opencode. It merges with the project's
    settings and keeps a backup. Commit what it writes: it holds no path of yours, and its hooks
    are silent for those who have no hub.

    CLIENT can also be openspec, for reminders in its settings, or git, for the merge driver.
    """
    chosen = target(client)
    if (plugin or redirect_memory) and chosen is not TARGETS["claude"]:
        raise InputError("--plugin and --redirect-memory are for Claude Code alone.")
    if plugin:
        result = write_plugin(plugin, dry_run=dry_run)
    else:
        result = chosen.install(location(), dry_run=dry_run)
    if redirect_memory:
        result = outside_files.together(
            result, redirect.redirect_memory(location(), dry_run=dry_run)
        )
    print_result(result, as_json=as_json, dry_run=dry_run)
