"""Commands made from event classes."""

import inspect
from collections.abc import Sequence
from typing import Any

import click

from hub.cli import pasting
from hub.cli.choosing import offer_features
from hub.cli.command import HubCommand, complete_pages, location
from hub.cli.output import print_results, progress_bar
from hub.dispatch.dispatcher import Line, Request, dispatch
from hub.dispatch.registry import event_class
from hub.schema.model import Trigger
from hub.writing.event import Parameter, parameters
from hub.writing.pasting.paste import Paste
from hub.writing.result import Result

_PAGE_TYPES = {
    "page": "",
    "features": "feature",
    "milestones": "milestone",
    "supersedes": "decision",
    "answers": "open-question",
}


def run_events(requests: Sequence[Request], *, as_json: bool, dry_run: bool) -> list[Result]:
    hub = location()
    with progress_bar(len(requests), "Writing") as progress:
        results = dispatch(hub, requests, dry_run=dry_run, progress=progress)
    print_results(results, as_json=as_json, dry_run=dry_run, folder=hub.folder)
    return results


def trigger_command(name: str) -> HubCommand:
    event = event_class(name)
    needs_text = any(
        p.name == "text" and p.required and not p.key.argument for p in parameters(event)
    )

    def run(as_json: bool, dry_run: bool, **keys: Any) -> None:
        location()  # Before anyone types into an editor.
        if issubclass(event, Paste):
            requests = pasting.paste_events(event, keys)
        else:
            typed = {"text": pasting.typed_text()[0]} if needs_text and keys["text"] is None else {}
            requests = [event.from_keys(keys | typed)]
        results = run_events(requests, as_json=as_json, dry_run=dry_run)
        if issubclass(event, Paste) and not (as_json or dry_run):
            offer_features(results)

    return HubCommand(
        name,
        callback=run,
        params=[
            *(pasting.parameters() if issubclass(event, Paste) else ()),
            *map(click_parameter, parameters(event)),
        ],
        help=inspect.getdoc(event),
        group=event.group,
        example=event.example,
        writes=True,
    )


def custom_command(row: Trigger) -> HubCommand:
    def run(as_json: bool, dry_run: bool, **keys: Any) -> None:
        run_events([Line({"trigger": row.name, **keys})], as_json=as_json, dry_run=dry_run)

    return HubCommand(
        row.name,
        callback=run,
        params=[click_parameter(p) for p in parameters(event_class("new")) if p.name != "type"],
        help=f"Make a page of type {row.writes}, when {row.when}.",
        group="Triggers",
        example=f'hub {row.name} "A title" --text "What happened."',
        writes=True,
    )


def click_parameter(parameter: Parameter) -> click.Parameter:
    name, key = parameter.name, parameter.key
    complete = complete_pages(_PAGE_TYPES[name]) if name in _PAGE_TYPES else None
    if key.argument:
        return click.Argument([name], required=parameter.required, shell_complete=complete)
    flag = f"--{name.replace('_', '-')}"
    if parameter.shape == "flag":
        return click.Option([flag], is_flag=True, help=key.help)
    repeats = parameter.shape == "list"
    singular = f"--{key.flag.replace('_', '-')}" if key.flag else flag
    return _Option(
        [*dict.fromkeys([singular, flag]), name],
        multiple=repeats,
        help=f"{key.help} Repeatable." if repeats else key.help,
        metavar="|".join(key.choices) or ("DATE" if key.is_date else "TEXT"),
        shell_complete=complete
        or (lambda _, __, typed: [c for c in key.choices if c.startswith(typed)]),
    )


class _Option(click.Option):
    """Answers to its plural too, which is its JSON key, but shows only the singular."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        return f"{self.opts[0]} {self.metavar}", self.help or ""
