from dataclasses import asdict
from typing import Any

from hub.cli.command import hub_command, location
from hub.cli.options import filter_options, limit_option
from hub.cli.output import paint, print_json, say
from hub.markdown.escape import shorten
from hub.schema.page import Page, state_of, text_of
from hub.search.filters import Filters, list_pages
from hub.store.access import reading


@hub_command("list", group="Read", example="hub list --type bug --status open")
@filter_options
@limit_option("of the newest pages")
def command(limit: int, as_json: bool, **filters: Any) -> None:
    """List pages, by type, newest first."""
    pages = reading(location(), lambda snapshot: list_pages(snapshot, Filters(**filters), limit))
    if as_json:
        print_json({"pages": [asdict(page) for page in pages]})
        return
    rows = [(page.type, _state(page), page.name, page.title) for page in pages]
    widths = [min(64, max((len(row[column]) for row in rows), default=0)) for column in range(3)]
    for kind, state, name, title in rows:
        say(
            paint(kind.ljust(widths[0] + 1), dim=True),
            paint(state.ljust(widths[1] + 1), "cyan"),
            paint(name.ljust(widths[2] + 1), bold=True),
            paint(shorten(title, 70)),
        )
    if not pages:
        say("No page matches.")


def _state(page: Page) -> str:
    return ", ".join(filter(None, [state_of(page), text_of(page, "severity")]))
