"""Printing: colour at a terminal, plain text in a pipe, and no escapes from users' text."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from hub.markdown.escape import printable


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


def say_more(number: int, indent: str = "") -> None:
    """Ends a list that --limit has cut."""
    if number > 0:
        say(paint(f"{indent}… and {number:,} more: --limit all shows them.", dim=True))


def say_busy(doing: str) -> None:
    """For a wait whose length is unknown. Only a terminal shows it."""
    if sys.stderr.isatty():
        click.echo(f"{doing}…", err=True)


@contextmanager
def progress_bar(total: int, label: str) -> Iterator[Callable[[int], None]]:
    """Gives a function that takes the count done. Only a terminal, and a long job, show it."""
    hidden = total < 10 or not sys.stderr.isatty()
    with click.progressbar(length=total, label=label, file=sys.stderr, hidden=hidden) as bar:
        yield lambda done: bar.update(done - bar.pos)
