import click

from hub.cli.command import hub_command, location
from hub.cli.output import print_json, warn
from hub.context.briefing import Briefing, briefing
from hub.errors import NotFoundError


@hub_command("context", group="Read", example="hub context")
def command(as_json: bool) -> None:
    """Print what an agent needs when it starts: the contract, then the state.

    It stays under 8,000 bytes however large the hub is. Without a hub it prints nothing.
    """
    try:
        found = briefing(location())
    except NotFoundError:
        found = Briefing("", [])
    if as_json:
        print_json({"context": found.text, "warnings": found.warnings})
        return
    click.echo(found.text, nl=False)
    for warning in found.warnings:
        warn(warning)
