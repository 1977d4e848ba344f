import sys
from dataclasses import asdict

import click

from hub.cli.command import complete_pages, hub_command, location
from hub.cli.output import paint, print_json, say
from hub.schema.page import Page
from hub.store.access import reading
from hub.store.snapshot import Snapshot
from hub.store.workspaces import follow
from hub.views.current import current_text

_MOST_BACKLINKS = 12


@hub_command("show", group="Read", example='hub show "CSV export"')
@click.argument("page", shell_complete=complete_pages())
def command(page: str, as_json: bool) -> None:
    """Print a page, and the pages that link to it."""

    hub, reference = follow(location(), page)

    def read(snapshot: Snapshot) -> tuple[Page, str, list[str]]:
        found = snapshot.find(reference)
        text = current_text(snapshot, found.path)
        return found, text, [p.name for p in snapshot.linking_to(found) if p.path != found.path]

    found, text, backlinks = reading(hub, read)
    if as_json:
        print_json({"page": asdict(found), "text": text, "backlinks": backlinks})
        return
    for line in text.rstrip("\n").split("\n"):
        say(paint(line, bold=line.startswith("#"), dim=line.startswith("<!--")))
    # Someone who reads the page through a pipe wants the page alone.
    unshown = [f"[[{name}]]" for name in backlinks if f"[[{name}]]" not in text]
    if unshown and sys.stdout.isatty():
        more = " …" if unshown[_MOST_BACKLINKS:] else ""
        say(paint(f"\nAlso linked from {' '.join(unshown[:_MOST_BACKLINKS])}{more}", dim=True))
