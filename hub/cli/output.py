"""Printing: colour in a terminal, plain text in a pipe, and no escape codes from users' text."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from hub.common.citations import citation_of
from hub.markdown.escape import printable


def paint(text: str, colour: str | None = None, **style: bool) -> str:
    """The text for `say`, coloured and with its control characters made harmless."""
    text = printable(text)
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=colour, **style)


def say(*parts: str) -> None:
    """Prints a line. Pass any text that a user wrote through `paint` first."""
    click.echo(" ".join(parts))


def warn(message: str, label: str = "Warning") -> None:
    colour = "red" if label == "Error" else "yellow"
    click.echo(f"{paint(f'{label}:', colour, bold=True)} {printable(message)}", err=True)


def print_json(data: dict[str, Any]) -> None:
    click.echo(json.dumps(data))


def document_heading(found: dict[str, Any]) -> list[str]:
    """The parts of the line above a passage from outside the hub, given in its JSON form."""
    heading = [paint(f"({found['heading']})", dim=True)] if found.get("heading") else []
    return [paint(citation_of(found), "cyan", bold=True), *heading]


def say_more(number: int, indent: str = "") -> None:
    """Prints how many items --limit left out, if any."""
    if number > 0:
        say(paint(f"{indent}… and {number:,} more: --limit all shows them.", dim=True))


def say_busy(doing: str) -> None:
    """Announces a wait of unknown length, in a terminal only."""
    if sys.stderr.isatty():
        click.echo(f"{doing}…", err=True)


@contextmanager
def progress_bar(total: int, label: str) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes the count done. Hidden in a pipe and for short jobs."""
    hidden = total < 10 or not sys.stderr.isatty()
    with click.progressbar(length=total, label=label, file=sys.stderr, hidden=hidden) as bar:
        yield lambda done: bar.update(done - bar.pos)
