"""The options that several commands share, so that each means the same everywhere."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import Any

import click

from hub.cli.command import complete_pages
from hub.errors import InputError

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

NO_LIMIT = sys.maxsize


class PlainOption(click.Option):
    """An option whose help shows only its first name, without click's notes such as `[x>=0]`."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        return f"{self.opts[0]} {self.metavar}", self.help or ""


class UserPath(click.Path):
    """A path that may start with `~`, which the shells of Windows do not expand."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(os.path.expanduser(value), param, ctx)


def limit_option(what: str, *, default: int = 0, for_people: int = 0) -> Decorator:
    """The --limit option. `default` applies to text and JSON, and `for_people` to text only."""

    def resolve(ctx: click.Context, _: click.Parameter, given: str | None) -> int:
        if given is not None:
            return _read_limit(given)
        return default or (0 if ctx.params.get("as_json") else for_people) or NO_LIMIT

    help = f"Show at most this many {what}."
    if default or for_people:
        help += f" Default: {default or f'{for_people}, or all with --json'}."
    return click.option("--limit", metavar="N|all", callback=resolve, help=help)


def _read_limit(given: str) -> int:
    if given == "all":
        return NO_LIMIT
    if not given.isdecimal():
        raise InputError(f"--limit takes a whole number or `all`, not '{given}'.")
    return min(int(given[:30]), NO_LIMIT)


def choice_option(flag: str, choices: Sequence[str], help: str, **more: Any) -> Decorator:
    return click.option(
        flag, type=click.Choice(choices), metavar="|".join(choices), help=help, **more
    )


def number_option(
    flag: str, help: str, *, least: int = 0, most: int | None = None, default: int | None = None
) -> Decorator:
    kind = click.IntRange(least, most)
    return click.option(flag, cls=PlainOption, type=kind, metavar="N", default=default, help=help)


def filter_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """An option for each field of `Filters`."""
    options = [
        click.option("--type", multiple=True, help="Only pages of this type. Repeatable."),
        click.option("--status", multiple=True, help="Only pages with this status. Repeatable."),
        click.option("--tag", multiple=True, help="Only pages with this tag. Repeatable."),
        click.option(
            "--feature",
            multiple=True,
            metavar="PAGE",
            shell_complete=complete_pages("feature"),
            help="Only pages about this feature. Repeatable.",
        ),
        click.option("--severity", multiple=True, help="Only pages of this severity. Repeatable."),
        click.option("--since", default="", metavar="DATE", help="Only pages from this date on."),
        click.option("--until", default="", metavar="DATE", help="Only pages up to this date."),
    ]
    for option in reversed(options):
        command = option(command)
    return command
