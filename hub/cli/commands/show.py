import sys
from dataclasses import asdict

import click

from hub.cli.command import complete_pages, hub_command, location
from hub.cli.output import paint, print_json, say, warn
from hub.common.phrases import and_more
from hub.context.doubt_notes import doubt_of
from hub.schema.page import Page
from hub.store.access import reading
from hub.store.snapshot import Snapshot
from hub.store.workspaces import follow
from hub.views.current import current_text
from hub.views.verdict import Verdict, has_verdict, verdict_on

_MOST_BACKLINKS = 12


@hub_command("show", group="Read", example='hub show "CSV export"')
@click.argument("page", shell_complete=complete_pages())
def command(page: str, as_json: bool) -> None:
    """Print a page, and the pages that link to it. An open milestone ends with its verdict."""

    hub, reference = follow(location(), page)

    def read(snapshot: Snapshot) -> tuple[Page, str, list[str], Verdict | None, str]:
        found = snapshot.find(reference)
        text = current_text(snapshot, found.path)
        backlinks = [p.name for p in snapshot.linking_to(found) if p.path != found.path]
        verdict = verdict_on(snapshot, found) if has_verdict(snapshot, found) else None
        return found, text, backlinks, verdict, doubt_of(snapshot, found)

    found, text, backlinks, verdict, doubt = reading(hub, read)
    if as_json:
        data = {"page": asdict(found), "text": text, "backlinks": backlinks}
        data |= {"doubt": doubt} if doubt else {}
        print_json(data | ({"verdict": verdict.to_json()} if verdict else {}))
        return
    for line in text.rstrip("\n").split("\n"):
        say(paint(line, bold=line.startswith("#"), dim=line.startswith("<!--")))
    # Someone who reads the page through a pipe wants the page alone.
    unshown = [f"[[{name}]]" for name in backlinks if f"[[{name}]]" not in text]
    if unshown and sys.stdout.isatty():
        more = and_more(len(unshown) - _MOST_BACKLINKS)
        say(paint(f"\nAlso linked from {' '.join(unshown[:_MOST_BACKLINKS])}{more}", dim=True))
    if doubt:
        warn(doubt, "Doubted")
    if verdict:
        say(paint(f"\n{verdict.headline}", bold=True))
