import sys

import click

from hub.agents.hooks import EVENTS
from hub.agents.hooks.call import Call
from hub.agents.hooks.handle import answer
from hub.cli.command import hub_command, start_folder


@hub_command("hook", group="Connect", example="hub hook session-start --client claude")
@click.argument("event", metavar="|".join(EVENTS))
@click.option(
    "--client",
    default="claude",
    metavar="CLIENT",
    help="The agent whose JSON format to use. Default: claude.",
)
def command(event: str, client: str, as_json: bool) -> None:
    """Handle a coding agent's hook event. `hub install` sets this up. Always exits with 0.

    session-start prints the context. prompt adds the rules and decisions that match a request.
    after-edit refreshes the views and reports a page's errors, or says what the hub knows about a
    source file. stop says which lines the work made wrong, and which changes await `hub archive`.
    """
    # `hub.__main__` handles hooks without click. This runs only when `app` is called directly.
    data = b"" if sys.stdin.isatty() else sys.stdin.buffer.read()
    click.echo(
        answer(Call(["-C", start_folder() or "", event, "--client", client], data)), nl=False
    )
