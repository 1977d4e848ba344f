from dataclasses import asdict
from typing import Any

import click

from hub.cli.command import hub_command, location
from hub.cli.output import paint, print_json, say, warn
from hub.pages.escaping import one_line
from hub.schema.page import is_retired
from hub.search.excerpts import excerpt
from hub.search.filters import Filters
from hub.search.ranking import RAW_TYPE, Hit
from hub.workspace.searching import search_across
from hub.workspace.spanning import qualified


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

    A query in "double quotes" must occur as it stands. No other character has a special meaning.
    """
    text = " ".join(words)
    found = search_across(location(), text, Filters(**filters), limit=limit, raw=raw, warn=warn)
    if as_json:
        pages = [asdict(hit) | ({"project": project} if project else {}) for project, hit in found]
        print_json({"pages": pages})
        return
    for project, hit in found:
        lead = [paint(f"{project}:", bold=True)] if project else []
        say(*lead, *_heading(project, hit))
        if hit.passage != hit.title:
            parts = (paint(part, bold=matches) for part, matches in excerpt(hit.passage, text))
            say(*lead, " ", "".join(parts))
    if not found:
        say("Nothing matches." + ("" if raw else " --raw also searches the raw inputs."))


def _heading(project: str, hit: Hit) -> list[str]:
    if hit.type == RAW_TYPE:
        return [paint(hit.path, "cyan"), paint("(raw)", dim=True)]
    state = "retired" if is_retired(hit) else hit.status
    title = paint(one_line(hit.title), "cyan", bold=True)
    return [title, paint(f"({hit.type}, {state}) [[{qualified(project, hit.name)}]]", dim=True)]
