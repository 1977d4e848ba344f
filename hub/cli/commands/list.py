from dataclasses import asdict

import click

from hub.cli.command import hub_command, location
from hub.cli.output import paint, print_json, say
from hub.pages.escaping import shorten
from hub.schema.page import is_retired
from hub.store.access import reading
from hub.store.listing import list_pages


@hub_command("list", group="Read", example="hub list --type bug --status open")
@click.option("--type", default="", help="Only pages of this type.")
@click.option("--status", default="", help="Only pages with this status.")
@click.option("--tag", default="", help="Only pages with this tag.")
def command(type: str, status: str, tag: str, as_json: bool) -> None:
    """List pages, by type, newest first."""
    pages = reading(location(), lambda snapshot: list_pages(snapshot, type, status, tag))
    if as_json:
        print_json({"pages": [asdict(page) for page in pages]})
        return
    rows = [(p.type, "retired" if is_retired(p) else p.status, p.name, p.title) for p in pages]
    widths = [min(56, max((len(row[column]) for row in rows), default=0)) for column in range(3)]
    for kind, state, name, title in rows:
        say(
            paint(kind.ljust(widths[0] + 1), dim=True),
            paint(state.ljust(widths[1] + 1), "cyan"),
            paint(name.ljust(widths[2] + 1), bold=True),
            paint(shorten(title, 70)),
        )
    if not pages:
        say("No page matches.")
