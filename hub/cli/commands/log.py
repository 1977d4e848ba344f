from dataclasses import asdict

import click

from hub.cli.command import hub_command, location
from hub.cli.output import paint, print_json, say, warn
from hub.pages.dates import read_date
from hub.workspace.spanning import history_across

_RECENT = 30


@hub_command("log", group="Read", example="hub log --since 2027-01-01")
@click.option("--since", metavar="DATE", help=f"All from this day on, not just the last {_RECENT}.")
def command(since: str | None, as_json: bool) -> None:
    """Print what has happened in both layers, oldest first. In a workspace, in every project."""
    first_day = str(read_date(since)) if since else ""
    entries = history_across(location(), first_day, None if since else _RECENT, warn)
    if as_json:
        print_json({"entries": [asdict(e) | ({"project": p} if p else {}) for p, e in entries]})
        return
    width = max((len(entry.operation) for _, entry in entries), default=0)
    project_width = max((len(project) for project, _ in entries), default=0)
    for project, entry in entries:
        say(
            *([paint(project.ljust(project_width + 1), bold=True)] if project else []),
            paint(f"{entry.date}  {entry.layer:6}", dim=True),
            paint(entry.operation.ljust(width + 1), "cyan"),
            paint(entry.title),
        )
    if not entries:
        say("Nothing is logged for that time.")
