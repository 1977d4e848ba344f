from dataclasses import asdict
from typing import Any

import click

from hub.cli.command import hub_command, location
from hub.cli.output import paint, print_json, say
from hub.pages.escaping import one_line
from hub.schema.page import is_retired
from hub.search.excerpts import excerpt
from hub.search.filters import Filters
from hub.search.ranking import RAW_TYPE, Hit, search
from hub.store.access import reading


@hub_command("search", group="Read", example="hub search export timeout --type bug --status open")
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@click.option("--type", multiple=True, help="Only pages of this type. Repeatable.")
@click.option("--status", multiple=True, help="Only pages with this status. Repeatable.")
@click.option("--tag", multiple=True, help="Only pages with this tag. Repeatable.")
@click.option("--since", default="", metavar="DATE", help="Only pages of this day or later.")
@click.option("--until", default="", metavar="DATE", help="Only pages of this day or earlier.")
@click.option("--raw", is_flag=True, help="Search the raw inputs too.")
@click.option("--limit", default=10, show_default=True, help="The most results to show.")
def command(words: tuple[str, ...], raw: bool, limit: int, as_json: bool, **filters: Any) -> None:
    """Find pages by their words, best first, each with the passage that matched.

    Words in "double quotes" must occur together. No other character has a special meaning.
    """
    text = " ".join(words)
    hits = reading(
        location(),
        lambda snapshot: search(snapshot, text, Filters(**filters), limit=limit, raw=raw),
    )
    if as_json:
        print_json({"pages": [asdict(hit) for hit in hits]})
        return
    for hit in hits:
        say(*_heading(hit))
        if hit.passage != hit.title:
            say(" ", "".join(paint(part, bold=found) for part, found in excerpt(hit.passage, text)))
    if not hits:
        say("Nothing matches." + ("" if raw else " --raw also searches the raw inputs."))


def _heading(hit: Hit) -> list[str]:
    if hit.type == RAW_TYPE:
        return [paint(hit.path, "cyan"), paint("(raw)", dim=True)]
    state = "retired" if is_retired(hit) else hit.status
    title = paint(one_line(hit.title), "cyan", bold=True)
    return [title, paint(f"({hit.type}, {state}) [[{hit.name}]]", dim=True)]
