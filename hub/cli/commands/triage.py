from contextlib import suppress
from dataclasses import asdict
from functools import partial

import click

from hub.changeset.result import Result
from hub.cli import prompts
from hub.cli.command import complete_pages, hub_command, location
from hub.cli.events import run_events
from hub.cli.options import limit_option
from hub.cli.output import paint, print_json, say, say_more
from hub.cli.results import print_changes
from hub.common.phrases import counted
from hub.errors import InputError
from hub.markdown.escape import shorten
from hub.pastes.feature_links import plausible
from hub.pastes.triage import Unconfirmed, unconfirmed, with_candidates
from hub.schema.page import Page
from hub.store.access import reading
from hub.triggers.triage import Triage

_MOST_LINES = 5


@hub_command("triage", group=Triage.group, example=Triage.example, writes=True)
@click.argument("pages", nargs=-1, metavar="[PAGE]...", shell_complete=complete_pages())
@click.option(
    "--feature",
    "features",
    multiple=True,
    metavar="PAGE",
    shell_complete=complete_pages("feature"),
    help="A feature that it concerns. Repeatable.",
)
@click.option("--none", is_flag=True, help="It concerns no feature.")
@limit_option("pages, newest first", for_people=50)
def command(
    pages: tuple[str, ...],
    features: tuple[str, ...],
    none: bool,
    limit: int,
    as_json: bool,
    dry_run: bool,
) -> None:
    """Review the pastes whose features are guessed or missing. Routing learns from each answer.

    At a terminal it asks about each one; elsewhere it lists them. With PAGE, it
    confirms hub's guess, or sets the features given with --feature or --none.
    """
    if pages:
        events = [Triage(page=page, features=features, none=none) for page in pages]
        run_events(events, as_json=as_json, dry_run=dry_run)
    elif features or none:
        raise InputError("--feature and --none settle a page. Name it: `hub triage PAGE`.")
    else:
        _work_through(reading(location(), unconfirmed), limit, as_json, dry_run)


def _work_through(pages: list[Page], limit: int, as_json: bool, dry_run: bool) -> None:
    if as_json:
        print_json(
            {"count": len(pages), "pages": [*map(_as_json, _with_candidates(pages[:limit]))]}
        )
    elif not pages:
        say("Nothing waits for triage.")
    elif prompts.at_terminal():
        results = _ask_about(pages[:limit], dry_run)
        say(f"\nSettled {len(results):,} of {len(pages):,}.")
        print_changes(results, dry_run=dry_run, folder=location().folder)
    else:
        _list(pages, limit)


def _ask_about(pages: list[Page], dry_run: bool) -> list[Result]:
    """Ask about each page. An answer is written at once, and counts for the next page."""
    results = []
    with suppress(click.Abort):
        for number, page in enumerate(pages, 1):
            for item in _with_candidates([page]):
                say(f"\n{number}/{len(pages)}", _heading(page))
                for line in item.lines[:_MOST_LINES]:
                    if line.rstrip(".!") != page.title:
                        say(paint(f"  > {shorten(line, 200)}"))
                names = plausible(item.candidates)
                if result := prompts.ask(page.path, item.guesses, names, dry_run=dry_run):
                    results.append(result)
    return results


def _list(pages: list[Page], limit: int) -> None:
    for item in _with_candidates(pages[:limit]):
        say(_heading(item.page))
        others = [name for name in plausible(item.candidates)[:3] if name not in item.guesses]
        for label, names in (("guessed", item.guesses), ("nearest", others)):
            if names:
                say(paint(f"  {label}: {', '.join(names)}"))
    say_more(len(pages) - limit)
    say(f"Unconfirmed: {counted(len(pages), 'page')}.")
    say("`hub triage PAGE…` confirms the guesses. Add --feature PAGE or --none to overrule them.")


def _with_candidates(pages: list[Page]) -> list[Unconfirmed]:
    return reading(location(), partial(with_candidates, pages=pages))


def _heading(page: Page) -> str:
    title = paint(shorten(page.title, 100), bold=True)
    return f"{title} {paint(f'({page.type}) [[{page.name}]]', dim=True)}"


def _as_json(item: Unconfirmed) -> dict[str, object]:
    candidates = [asdict(match) for match in item.candidates]
    return {**asdict(item.page), "passage": "\n".join(item.lines), "candidates": candidates}
