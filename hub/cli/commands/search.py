from typing import Any

import click

from hub.cli.command import hub_command, location
from hub.cli.options import filter_options, limit_option
from hub.cli.output import document_heading, paint, print_json, say, warn
from hub.markdown.escape import one_line
from hub.schema.page import state_of
from hub.search.documents import DocumentHit
from hub.search.filters import Filters
from hub.search.passages import excerpt
from hub.search.rank import RAW_TYPE, Hit
from hub.workspace.hubs import qualified
from hub.workspace.queries import search_across


@hub_command("search", group="Read", example="hub search export timeout --type bug --status open")
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@filter_options
@click.option("--raw", is_flag=True, help="Also search the original inputs in raw/.")
@limit_option("results", default=10)
def command(words: tuple[str, ...], raw: bool, limit: int, as_json: bool, **filters: Any) -> None:
    """Search the pages and the project's documents and commits, and show what matched best.

    A query in "double quotes" must match as a phrase. No other character has a special meaning.
    With a filter, only pages are searched.
    """
    text = " ".join(words)
    found = search_across(location(), text, Filters(**filters), limit=limit, raw=raw)
    if as_json:
        print_json(found.to_json())
        return
    for note in found.notes:
        warn(note)
    hits: list[tuple[str, Hit | DocumentHit]] = [*found.pages, *found.documents]
    for project, hit in sorted(hits, key=lambda named: -round(named[1].score, 3))[:limit]:
        lead = [paint(f"{project}:", bold=True)] if project else []
        shown = "".join(paint(part, bold=matches) for part, matches in excerpt(hit.passage, text))
        if isinstance(hit, DocumentHit):
            say(*lead, *document_heading(hit.to_json()))
            say(*lead, "  >", shown)
            continue
        say(*lead, *_heading(project, hit))
        if hit.passage != hit.title:
            say(*lead, " ", shown)
    if not hits:
        say("Nothing matches." + ("" if raw else " --raw also searches the raw inputs."))


def _heading(project: str, hit: Hit) -> list[str]:
    if hit.type == RAW_TYPE:
        return [paint(hit.path, "cyan"), paint("(raw)", dim=True)]
    title = paint(one_line(hit.title), "cyan", bold=True)
    facts = f"({hit.type}, {state_of(hit)}) [[{qualified(project, hit.name)}]]"
    return [title, paint(facts, dim=True)]
