import click
from click.core import ParameterSource

from hub.cli.command import complete_pages, hub_command, location
from hub.cli.options import NO_LIMIT, limit_option
from hub.cli.output import paint, print_json, say, warn
from hub.common.dates import read_date
from hub.workspace.queries import history_across


@hub_command("log", group="Read", example="hub log --since 2027-01-01")
@click.argument("page", default="", shell_complete=complete_pages())
@click.option("--since", metavar="DATE", help="Show all entries from this date on.")
@limit_option("of the newest entries", for_people=30)
def command(page: str, since: str | None, limit: int, as_json: bool) -> None:
    """Print the history of the hub, or of one page, oldest first."""
    first_day = str(read_date(since)) if since else ""
    limit_source = click.get_current_context().get_parameter_source("limit")
    if since and limit_source is ParameterSource.DEFAULT:
        limit = NO_LIMIT
    # Fetch one extra entry, to learn whether there are earlier ones.
    found = history_across(location(), first_day, page, limit + 1)
    has_earlier = len(found.items) > limit
    if has_earlier:
        del found.items[0]
    entries = found.items
    if as_json:
        data = found.to_json("entries")
        for entry in data["entries"]:
            entry["names"] = entry.pop("pages")
        print_json(data)
        return
    for note in found.notes:
        warn(note)
    if has_earlier:
        say(paint("… and earlier ones: --limit all shows them.", dim=True))
    width = max((len(entry.operation) for _, entry in entries), default=0)
    project_width = max((len(project) for project, _ in entries), default=0)
    for project, entry in entries:
        say(
            *([paint(project.ljust(project_width + 1), bold=True)] if project else []),
            paint(f"{entry.date}  {entry.layer:6}", dim=True),
            paint(entry.operation.ljust(width + 1), "cyan"),
            paint(entry.title),
        )
    if not (entries or has_earlier):
        say("Nothing is logged for that time." if since else "Nothing is logged.")
