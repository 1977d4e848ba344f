import sys

import click

from hub.agents.hooks import EVENTS
from hub.agents.hooks.call import Call
from hub.agents.hooks.handle import answer
from hub.cli.command import hub_command, start_folder


@hub_command("hook", group="Connect", example="hub hook session-start --client claude")
@click.argument("event", metavar="|".join(EVENTS))
@click.option("--client", default="claude", metavar="CLIENT", help="Whose JSON to read and print.")
def command(event: str, client: str, as_json: bool) -> None:
    """Answer an agent's hook. `hub install` sets these up. It always exits 0.

    session-start prints the context. after-edit refreshes the views and reports a page's errors,
    or tells what is known about a source file. stop reminds the person of pages left behind.
    """
    # The `hub` program answers hooks before it gets here. This serves whoever embeds the group.
    data = b"" if sys.stdin.isatty() else sys.stdin.buffer.read()
    click.echo(
        answer(Call(["-C", start_folder() or "", event, "--client", client], data)), nl=False
    )
