import click

from hub.cli.command import hub_command, location
from hub.cli.output import print_json, warn
from hub.common.dates import read_date
from hub.context.compose import Briefing, briefing, changes_since
from hub.errors import NotFoundError


@hub_command("context", group="Read", example="hub context")
@click.option("--since", metavar="DATE", help="Only what changed on or after this date.")
def command(since: str | None, as_json: bool) -> None:
    """Print what an agent needs when it starts: the contract, the rules and the current state.

    The contract is the part of SCHEMA.md that tells agents how to keep the hub. The output stays
    under 8,000 bytes. In a workspace it covers all projects. Without a hub it is empty.
    """
    try:
        found = changes_since(location(), read_date(since)) if since else briefing(location())
    except NotFoundError:
        found = Briefing("", [])
    if as_json:
        print_json({"context": found.text, "notes": found.warnings})
        return
    click.echo(found.text, nl=False)
    for warning in found.warnings:
        warn(warning)
