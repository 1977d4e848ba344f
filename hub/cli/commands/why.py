import click

from hub.cli.command import hub_command, location
from hub.cli.options import limit_option
from hub.cli.output import paint, print_json, say, say_more
from hub.markdown.escape import one_line, shorten
from hub.memory.quote import Quote
from hub.schema.page import Page, text_of
from hub.workspace.why import Explanation, explain, explanations_json

_HEADINGS = {
    "features": "Features",
    "rules": "Rules",
    "decisions": "Decisions",
    "bugs": "Open bugs",
    "risks": "Risks",
}


@hub_command("why", group="Read", example="hub why src/export.py")
@click.argument("path", nargs=-1, required=True, type=click.Path(readable=False))
@limit_option("items of each kind", for_people=12)
def command(path: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Show what is known about source files or folders.

    That is their features, rules, decisions, open bugs and risks, the documents that name them,
    and the commits that shaped them.
    """
    hub = location()
    found = explain(hub, path)
    if as_json:
        print_json(explanations_json(found, limit))
        return
    for place, one in enumerate(found):
        shown = one.known.path or "."
        if found[1:]:
            say(paint("\n" * bool(place) + f"# {one_line(shown)}", bold=True))
        _print(one, shown, limit, exists=(hub.project / shown).exists())


def _print(found: Explanation, shown: str, limit: int, *, exists: bool) -> None:
    known = found.known
    if not known.features:
        say(paint(f"No feature claims {shown}{'' if exists else ', which does not exist'}."))
    elif known.is_common:
        say(paint(f"{shown} is common ground: {len(known.features)} features claim it."))
    for key, heading in _HEADINGS.items():
        _section(heading, getattr(known, key), limit, found.doubts)
    _passages("Documents that name it", found.documents[:limit])
    _passages("Commits that shaped it", found.commits[:limit])
    if exists and not known.features:
        say(paint(f"To add it to a feature: hub set FEATURE code+={shown}", dim=True))


def _passages(heading: str, passages: list[Quote]) -> None:
    if passages:
        say(paint(heading, bold=True))
    for one in passages:
        date = [paint(one.date, dim=True)] if one.date else []
        say(
            paint(f"  {one_line(one.citation)}", "cyan"),
            *date,
            ">",
            paint(shorten(one.passage, 240)),
        )


def _section(heading: str, pages: list[Page], limit: int, doubts: dict[str, str]) -> None:
    if pages:
        say(paint(heading, bold=True))
    for page in pages[:limit]:
        is_guess = "inferred_features" in page.meta and "features" not in page.meta
        state = [text_of(page, "severity"), page.status, "a guess" if is_guess else ""]
        say(
            paint(f"  [[{page.name}]]", "cyan"),
            paint(shorten(text_of(page, "summary") or page.title, 100)),
            paint(f"({', '.join(filter(None, state))})", dim=True),
        )
        if doubt := doubts.get(page.path):
            say("   ", paint(f"Doubted: {doubt}", "yellow"))
    say_more(len(pages) - limit, indent="  ")
