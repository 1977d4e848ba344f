import click

from hub.agents.install import github
from hub.agents.install.clients import CLIENTS
from hub.agents.install.installer import install, used_but_not_installed
from hub.cli.command import hub_command, start_folder
from hub.cli.output import paint, say
from hub.cli.prompts import at_terminal
from hub.cli.results import print_result
from hub.setup.init import init, init_workspace
from hub.setup.next_steps import SHARED_RULE, Step, next_steps
from hub.setup.placement import choose_location
from hub.store.access import reading
from hub.store.location import Location

_MOST_STEPS = 2


@hub_command("init", group="Set up", example="hub init --scan", writes=True)
@click.option("--dir", "folder", metavar="DIR", help="The hub's folder, instead of docs/.")
@click.option("--scan", is_flag=True, help="Propose features from the specs, or the documents.")
@click.option(
    "--workspace", is_flag=True, help="Create a shared hub for the projects in this folder."
)
def command(folder: str | None, scan: bool, workspace: bool, as_json: bool, dry_run: bool) -> None:
    """Create a hub in this project, or restore its missing files.

    The hub goes in docs/, or in hub-docs/ if docs/ has its own index or is published. AGENTS.md,
    and CLAUDE.md if there is one, get a few lines that point to it. No file is overwritten.
    """
    result = (init_workspace if workspace else init)(start_folder(), folder, dry_run=dry_run)
    if scan:
        from hub.exchange import outside_files
        from hub.setup.scan import scan as propose_features  # `scan` is the flag here.

        proposals = propose_features(choose_location(start_folder(), folder)[0], dry_run=dry_run)
        result = outside_files.merge_results(result, proposals)
    print_result(result, as_json=as_json, dry_run=dry_run)
    if as_json or dry_run or not (result.details["new"] or scan):
        return
    hub = choose_location(start_folder(), folder)[0]
    own = [SHARED_RULE] if workspace else reading(hub, lambda now: next_steps(now, scanned=scan))
    # The step for an agent comes last, and always has a place.
    connect = _connect_clients(hub)
    if advice := github.suggestion(hub):
        say(f"This project is on GitHub. {advice}")
    say("Next:")
    for step in [*own[: _MOST_STEPS - len(connect)], *connect]:
        say(f"  {paint(step.command, bold=True)}  # {step.reason}")


def _connect_clients(hub: Location) -> list[Step]:
    """At a terminal, offer to install hub for the project's agents. Else return that as a step."""
    clients = used_but_not_installed(hub)
    if not at_terminal():
        return [
            Step(f"hub install {client}", f"this project uses {CLIENTS[client].title}")
            for client in clients[:1]
        ]
    for client in clients:
        question = f"This project uses {CLIENTS[client].title}. Run `hub install {client}` now?"
        if click.confirm(question, default=True):
            print_result(install(client, hub), as_json=False, dry_run=False)
    return []
