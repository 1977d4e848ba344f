from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial

import click

from hub.cli import choosing
from hub.cli.command import complete_pages, hub_command, location
from hub.cli.events import run_events
from hub.cli.output import paint, print_json, print_results, say
from hub.errors import InputError
from hub.pages.escaping import shorten
from hub.pages.wording import counted
from hub.schema.page import Page
from hub.store.access import reading
from hub.triggers.triage import Triage
from hub.writing.pasting.linking import plausible
from hub.writing.pasting.unconfirmed import Doubt, doubts, unconfirmed
from hub.writing.result import Result

_MOST_LISTED = 50
_MOST_LINES = 5


@hub_command("triage", group=Triage.group, example=Triage.example, writes=True)
@click.argument("page", required=False, shell_complete=complete_pages())
@click.option(
    "--feature",
    "features",
    multiple=True,
    shell_complete=complete_pages("feature"),
    help="A feature that PAGE concerns. Repeatable.",
)
@click.option("--none", is_flag=True, help="PAGE concerns no feature.")
def command(
    page: str | None, features: tuple[str, ...], none: bool, as_json: bool, dry_run: bool
) -> None:
    """Walk through the pastes whose features are unconfirmed. Routing learns from each answer.

    At a terminal it asks about each one; elsewhere it lists them. With PAGE it settles that page:
    with the features given, with none, or else with hub's guess.
    """
    if page:
        event = Triage(page=page, features=features, none=none)
        run_events([event], as_json=as_json, dry_run=dry_run)
    elif features or none:
        raise InputError("--feature and --none settle one page. Name it: hub triage PAGE.")
    else:
        _work_through(reading(location(), unconfirmed), as_json, dry_run)


def _work_through(pages: list[Page], as_json: bool, dry_run: bool) -> None:
    if as_json:
        print_json({"count": len(pages), "pages": [*map(_as_json, _doubts(pages))]})
    elif not pages:
        say("Nothing waits for triage.")
    elif choosing.at_terminal():
        results = _ask_about(pages, dry_run)
        say(f"\nSettled {len(results):,} of {len(pages):,}.")
        print_results([replace(r, page=None) for r in results], as_json=False, dry_run=dry_run)
    else:
        _list(pages)


def _ask_about(pages: list[Page], dry_run: bool) -> list[Result]:
    """Each answer is written at once, and ranks the features for the next page."""
    results = []
    with suppress(click.Abort):
        for number, page in enumerate(pages, 1):
            for doubt in _doubts([page]):
                say(f"\n{number}/{len(pages)}", _heading(page))
                for line in doubt.lines[:_MOST_LINES]:
                    if line.rstrip(".!") != page.title:
                        say(paint(f"  > {shorten(line, 200)}"))
                names = plausible(doubt.candidates)
                if result := choosing.ask(page.path, doubt.guesses, names, dry_run=dry_run):
                    results.append(result)
    return results


def _list(pages: list[Page]) -> None:
    for doubt in _doubts(pages[:_MOST_LISTED]):
        say(_heading(doubt.page))
        others = [name for name in plausible(doubt.candidates)[:3] if name not in doubt.guesses]
        for label, names in (("guessed", doubt.guesses), ("nearest", others)):
            if names:
                say(paint(f"  {label}: {', '.join(names)}"))
    shown = f", of which these are the newest {_MOST_LISTED}" if pages[_MOST_LISTED:] else ""
    say(f"Unconfirmed: {counted(len(pages), 'page')}{shown}.")
    say("Settle one with `hub triage PAGE`, adding --feature NAME or --none to overrule the guess.")


def _doubts(pages: list[Page]) -> list[Doubt]:
    return reading(location(), partial(doubts, pages=pages))


def _heading(page: Page) -> str:
    title = paint(shorten(page.title, 100), bold=True)
    return f"{title} {paint(f'({page.type}) [[{page.name}]]', dim=True)}"


def _as_json(doubt: Doubt) -> dict[str, object]:
    candidates = [asdict(match) for match in doubt.candidates]
    return {**asdict(doubt.page), "passage": "\n".join(doubt.lines), "candidates": candidates}
