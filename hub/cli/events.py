"""Builds the command of each trigger from its event class, with a flag for each key."""

import inspect
from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from hub.changeset.event import Event, Parameter, parameters
from hub.cli import pastes
from hub.cli.command import HubCommand, complete_pages, complete_words, location
from hub.cli.options import PlainOption
from hub.cli.output import print_json
from hub.cli.prompts import typed_text
from hub.cli.results import batch_json, print_changes, print_outcomes, print_result
from hub.dispatch.dispatcher import Line, Request, dispatch
from hub.dispatch.registry import event_class
from hub.pastes.event import Paste
from hub.schema.model import Trigger

_PAGE_TYPES = {
    "page": "",
    "features": "feature",
    "milestone": "milestone",
    "milestones": "milestone",
    "supersedes": "decision",
    "answers": "open-question",
}
_PATH_KEYS = ("code", "files", "applies_to")


def run_events(requests: Sequence[Request], *, as_json: bool, dry_run: bool) -> None:
    """Run and print one event, or the same event for several pages."""
    hub = location()
    results = dispatch(hub, requests, dry_run=dry_run)
    if len(results) == 1:
        print_result(results[0], as_json=as_json, dry_run=dry_run, folder=hub.folder)
    elif as_json:
        print_json(batch_json(results[0].trigger, results))
    else:
        print_outcomes(results)
        print_changes(results, dry_run=dry_run, folder=hub.folder)


def trigger_command(name: str) -> HubCommand:
    event = event_class(name)
    required_first = sorted(parameters(event), key=lambda parameter: not parameter.required)
    params = [click_parameter(parameter) for parameter in required_first]
    run = partial(_run, event)
    if issubclass(event, Paste):
        run, params = partial(pastes.run, name, event), [*params, *pastes.parameters()]
    return HubCommand(
        name,
        callback=run,
        params=params,
        help=inspect.getdoc(event),
        group=event.group,
        example=event.example,
        writes=True,
    )


def _run(event: type[Event], as_json: bool, dry_run: bool, **keys: Any) -> None:
    location()  # Before anyone types into an editor.
    required = {parameter.name for parameter in parameters(event) if parameter.required}
    if "text" in required and keys["text"] is None:
        keys["text"] = typed_text()[0]
    each = [keys]
    if isinstance(keys.get("page"), tuple):
        each = [keys | {"page": page} for page in keys["page"]]
    run_events([*map(event.from_keys, each)], as_json=as_json, dry_run=dry_run)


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
        return click.Argument(
            [name],
            required=parameter.required,
            nargs=-1 if key.several else 1,
            shell_complete=complete,
        )
    flag = f"--{name.replace('_', '-')}"
    if parameter.shape == "flag":
        return click.Option([flag], is_flag=True, help=key.help)
    repeats = parameter.shape == "list"
    singular = f"--{key.flag.replace('_', '-')}" if key.flag else flag
    return PlainOption(
        # The plural, which is the JSON key, works as a flag too.
        [*dict.fromkeys([singular, flag]), name],
        multiple=repeats,
        help=f"{key.help} Repeatable." if repeats else key.help,
        metavar=_metavar(parameter),
        shell_complete=complete or complete_words(key.choices),
    )


def _metavar(parameter: Parameter) -> str:
    if parameter.key.choices:
        return "|".join(parameter.key.choices)
    if parameter.key.is_date:
        return "DATE"
    if parameter.name in _PAGE_TYPES:
        return "PAGE"
    return "PATH" if parameter.name in _PATH_KEYS else "TEXT"
