import sys

import click

from hub.agents.install.clients import CLIENTS
from hub.agents.install.installer import install, worth_offering
from hub.cli.command import hub_command, location, start_folder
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
        _offer_clients()
        say('Next, declare a feature with `hub feature "Its name"`, then paste `hub feedback`.')


def _offer_clients() -> None:
    hub = location()
    clients = worth_offering(hub)
    for client in clients:
        sign = f"This project uses {CLIENTS[client].title}."
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            say(sign, f"Connect it with `hub install {client}`.")
        elif click.confirm(f"{sign} Run `hub install {client}` now?", default=True):
            print_results([install(client, hub)], as_json=False, dry_run=False)
    if not clients:
        say(f"To connect a coding agent: `hub install {'|'.join(CLIENTS)}`.")
