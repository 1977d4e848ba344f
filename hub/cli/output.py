"""Printing: colour at a terminal, plain text in a pipe, and no escapes from users' text."""

import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from hub.pages.escaping import one_line, printable
from hub.pages.wording import counted
from hub.schema.page import is_retired

if TYPE_CHECKING:
    from hub.writing.result import Result

_ACTION_COLOURS = {"created": "green", "updated": "yellow", "removed": "red"}
_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
_PASTES = ("feedback", "bug", "vision", "ingest")
# A note with one of these words is shown even if its result is one of hundreds.
_URGENT = ("Warning:", "Masked")
_MOST_FILES = 30
_MOST_RESULTS = 20


def paint(text: str, colour: str | None = None, **style: bool) -> str:
    """Safe text, for `say`."""
    text = printable(text)
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=colour, **style)


def say(*parts: str) -> None:
    """Prints a line. Anything that a user wrote goes through `paint` first."""
    click.echo(" ".join(parts))


def warn(message: str, label: str = "Warning") -> None:
    colour = "red" if label == "Error" else "yellow"
    click.echo(f"{paint(f'{label}:', colour, bold=True)} {printable(message)}", err=True)


def print_json(data: dict[str, Any]) -> None:
    click.echo(json.dumps(data))


def print_results(
    results: Sequence["Result"], *, as_json: bool, dry_run: bool, folder: str = ""
) -> None:
    """`folder` is where the results' paths start, if not in the project."""
    if as_json:
        answers = [result.to_json() for result in results]
        print_json(answers[0] if len(answers) == 1 else {"results": answers})
        return
    # The rows that an import has seen before are only counted.
    is_import = len(results) > 1 and results[0].trigger in _PASTES
    shown = [result for result in results if result.changed or not is_import]
    if shown[_MOST_RESULTS:]:
        shown.sort(key=lambda result: not any(w in n for n in result.notes for w in _URGENT))
    for result in shown[:_MOST_RESULTS]:
        _print_result(result)
    if shown[_MOST_RESULTS:]:
        say(f"… and {len(shown) - _MOST_RESULTS:,} more. --json prints them all.")
    if is_import:
        known = len(results) - len(shown)
        say(f"Read {len(results):,}: {len(shown):,} new, {known:,} already in the hub.")
    for line in "".join(result.diff for result in results).splitlines():
        say(paint(line, _DIFF_COLOURS.get(line[:1])))
    if not results or any(result.changed or result.trigger != "ask" for result in results):
        print_changes(results, dry_run=dry_run, folder=folder)


def _print_result(result: "Result") -> None:
    for citation in result.citations:
        flags = [paint(f"({', '.join(citation.flags)})", "yellow")] if citation.flags else []
        say(paint(f"[[{citation.name}]]", "cyan", bold=True), *flags)
        say(paint(f"  {citation.passage}\n"))
    if page := result.page:
        title = paint(one_line(page.title), bold=True)
        state = "retired" if is_retired(page) else page.status
        say(title, paint(f"({page.type}, {state}) [[{page.name}]]", dim=True))
    for note in result.notes:
        say(paint(f"  {note}" if result.page else note))


def print_changes(results: Sequence["Result"], *, dry_run: bool, folder: str = "") -> None:
    actions: dict[str, str] = {}
    for change in (change for result in results for change in result.changed):
        actions.setdefault(change.path, change.action)
    if not actions:
        say("No updates needed")
        return
    say(paint(f"{'Would change' if dry_run else 'Changed'}{folder and f' in {folder}/'}:"))
    listed = list(actions.items())
    for path, action in listed[:_MOST_FILES]:
        say(f"  {paint(action, _ACTION_COLOURS[action])}", paint(path))
    for action, number in Counter(action for _, action in listed[_MOST_FILES:]).items():
        say(f"  {paint(action, _ACTION_COLOURS[action])}", counted(number, "more file"))


@contextmanager
def progress_bar(total: int, label: str) -> Iterator[Callable[[int], None]]:
    """Gives a function that takes the count done. Only a terminal, and a long job, show it."""
    hidden = total < 10 or not sys.stderr.isatty()
    with click.progressbar(length=total, label=label, file=sys.stderr, hidden=hidden) as bar:
        yield lambda done: bar.update(done - bar.pos)
