from pathlib import Path

import click

from hub.agents.install import github
from hub.agents.install.installer import write_plugin
from hub.agents.install.targets import TARGETS, target
from hub.cli.command import complete_words, hub_command, location
from hub.cli.options import UserPath
from hub.cli.results import print_result
from hub.errors import InputError
from hub.exchange import outside_files
from hub.exchange.claude_memory import redirect


@hub_command("install", group="Set up", example="hub install claude", writes=True)
@click.argument("client", shell_complete=complete_words(TARGETS))
@click.option(
    "--plugin",
    type=UserPath(file_okay=False, path_type=Path),
    metavar="DIR",
    help="For claude: write a plugin to DIR instead of changing the project.",
)
@click.option(
    "--redirect-memory", is_flag=True, help="For claude: point Claude's MEMORY.md at the hub."
)
@click.option(
    "--from",
    "url",
    metavar="URL",
    help="For github: where the workflow gets hub. Default: where this copy came from.",
)
def command(
    client: str,
    plugin: Path | None,
    redirect_memory: bool,
    url: str | None,
    as_json: bool,
    dry_run: bool,
) -> None:
    """Connect a coding agent to the hub, or set up GitHub, OpenSpec or git for it.

    CLIENT is claude, codex, gemini, cursor, copilot or opencode. The agent gets hooks, a pointer
    in its instruction file, a skill, a subagent that updates pages, and the MCP server. Existing
    settings are kept and backed up. Commit the files: they hold no local path, and the hooks are
    silent for teammates who have not installed hub.

    CLIENT can also be github, to set `views: trunk` and add a workflow that reviews pull requests;
    openspec, to add reminders to its config; or git, to add the merge driver.
    """
    chosen = target(client)
    if (plugin or redirect_memory) and chosen is not TARGETS["claude"]:
        raise InputError("--plugin and --redirect-memory work only with `hub install claude`.")
    if url is not None and chosen is not TARGETS["github"]:
        raise InputError("--from works only with `hub install github`.")
    if url is not None:
        result = github.install(location(), dry_run=dry_run, url=url)
    elif plugin:
        result = write_plugin(plugin, dry_run=dry_run)
    else:
        result = chosen.install(location(), dry_run=dry_run)
    if redirect_memory:
        result = outside_files.merge_results(
            result, redirect.redirect_memory(location(), dry_run=dry_run)
        )
    print_result(result, as_json=as_json, dry_run=dry_run)
