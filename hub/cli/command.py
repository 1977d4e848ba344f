"""What all commands share: a help group, an example, --json, --dry-run and finding the hub."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from hub.errors import HubError, NotFoundError
from hub.store.location import Location, locate, starting_folder

Completer = Callable[[click.Context, click.Parameter, str], list[str]]

GROUPS = ("Set up", "Triggers", "Read", "Maintain", "Connect")


class HubCommand(click.Command):
    """A command whose callback gets `as_json`, and also `dry_run` if `writes` is set."""

    def __init__(self, *args: Any, group: str, example: str, writes: bool = False, **more: Any):
        super().__init__(*args, **more)
        self.group = group
        self.example = example
        if writes:
            self.params.append(_flag("--dry-run", "dry_run", "Print the diff and write nothing."))
        # Eager, since the default of --limit depends on it.
        self.params.append(_flag("--json", "as_json", "Print JSON.", is_eager=True))

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Example"):
            formatter.write(f"  {self.example}\n")


def hub_command(
    name: str, *, group: str, example: str, writes: bool = False
) -> Callable[[Callable[..., Any]], HubCommand]:
    return click.command(name, cls=HubCommand, group=group, example=example, writes=writes)


def start_folder() -> str | None:
    """The folder given with -C, if any."""
    ctx = click.get_current_context(silent=True)
    return ctx.find_root().params.get("folder") if ctx else None


def location() -> Location:
    return locate(start_folder())


def working_folder() -> Path:
    """Where a command that needs no hub starts."""
    here = starting_folder(start_folder())
    if not here.is_dir():
        raise NotFoundError(f"{here} is not a folder. Name a project's folder.")
    return here


def complete_words(words: Iterable[str]) -> Completer:
    return lambda ctx, parameter, typed: [word for word in words if word.startswith(typed)]


def complete_pages(type: str = "") -> Completer:
    """A shell completer for the names of pages."""

    def complete(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
        from hub.store.access import reading

        try:
            hub = locate(ctx.find_root().params.get("folder"))
            pages = reading(hub, lambda snapshot: snapshot.pages(type))
        except HubError:
            return []
        return [page.name for page in pages if page.name.startswith(typed)]

    return complete


def _flag(flag: str, name: str, help: str, *, is_eager: bool = False) -> click.Option:
    return click.Option([flag, name], is_flag=True, is_eager=is_eager, help=help)
