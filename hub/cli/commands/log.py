from dataclasses import asdict

import click

from hub.cli.command import hub_command, location
from hub.cli.output import paint, print_json, say
from hub.pages.dates import read_date
from hub.store.access import reading
from hub.store.logs import history

_RECENT = 30


@hub_command("log", group="Read", example="hub log --since 2027-01-01")
@click.option("--since", metavar="DATE", help=f"All from this day on, not just the last {_RECENT}.")
def command(since: str | None, as_json: bool) -> None:
    """Print what has happened in both layers, oldest first."""
    first_day = str(read_date(since)) if since else ""
    entries = reading(location(), lambda hub: history(hub, first_day, None if since else _RECENT))
    if as_json:
        print_json({"entries": [asdict(entry) for entry in entries]})
        return
    width = max((len(entry.operation) for entry in entries), default=0)
    for entry in entries:
        say(
            paint(f"{entry.date}  {entry.layer:6}", dim=True),
            paint(entry.operation.ljust(width + 1), "cyan"),
            paint(entry.title),
        )
    if not entries:
        say("Nothing is logged for that time.")
