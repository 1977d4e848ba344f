import click

from hub.agents.install.clients import CLIENTS
from hub.agents.install.installer import install, used_but_not_installed
from hub.cli.command import hub_command, start_folder
from hub.cli.output import say
from hub.cli.prompts import at_terminal
from hub.cli.results import print_result
from hub.setup.init import init, init_workspace
from hub.setup.placement import choose_location
from hub.store.location import Location


@hub_command("init", group="Set up", example="hub init --scan", writes=True)
@click.option("--dir", "folder", metavar="DIR", help="The hub's folder, instead of docs/.")
@click.option("--scan", is_flag=True, help="Propose features from the README and design docs.")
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
    if as_json or dry_run or not result.details["new"]:
        return
    _offer_clients(choose_location(start_folder(), folder)[0])
    if workspace:
        say('Next, record a shared rule with `hub rule "Never …"`, then run `hub context`.')
    elif not result.details.get("proposed"):
        say('Next, declare a feature with `hub feature "Its name"`, then try `hub feedback`.')


def _offer_clients(hub: Location) -> None:
    clients = used_but_not_installed(hub)
    for client in clients:
        sign = f"This project uses {CLIENTS[client].title}."
        if not at_terminal():
            say(sign, f"Connect it with `hub install {client}`.")
        elif click.confirm(f"{sign} Run `hub install {client}` now?", default=True):
            print_result(install(client, hub), as_json=False, dry_run=False)
    if not clients:
        say(f"To connect a coding agent: `hub install {'|'.join(CLIENTS)}`.")
