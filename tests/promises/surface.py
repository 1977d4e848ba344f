"""The names that programs can be written against, as pairs of a subject and a name."""

import inspect
import shlex
from dataclasses import fields, is_dataclass

import click

import hub
from hub.agents.mcp.queries import QUERIES
from hub.changeset.event import parameters
from hub.cli.app import app
from hub.dispatch.registry import event_class, trigger_names
from hub.lint.rule import all_rules
from hub.schema.model import Settings

# Their keys are the user's own words.
_OPEN_ENDED = ("meta", "sentiments", "masked")


def commands():
    context = click.Context(app)
    for name in app.list_commands(context):
        for parameter in app.get_command(context, name).params:
            is_option = isinstance(parameter, click.Option)
            for spelling in parameter.opts if is_option else [parameter.name.upper()]:
                yield f"hub {name}", spelling
            for choice in getattr(parameter.type, "choices", ()):
                yield f"hub {name}", f"{parameter.opts[0]}={choice}"


def events():
    for trigger in trigger_names():
        yield from ((f"event {trigger}", key.name) for key in parameters(event_class(trigger)))
    for tool, query in QUERIES.items():
        yield "mcp", tool
        yield from ((f"mcp {tool}", key.name) for key in parameters(query))


def python():
    for name in hub.__all__:
        yield "python", name
        member = getattr(hub, name)
        if is_dataclass(member) and not issubclass(member, hub.Event):
            yield from ((f"python {name}", field.name) for field in fields(member))
    for name, method in inspect.getmembers(hub.Hub):
        if not name.startswith("_"):
            yield "python Hub", name
            arguments = inspect.signature(method).parameters if callable(method) else ()
            yield from ((f"python Hub.{name}", word) for word in arguments if word != "self")


def settings():
    yield from (("setting", field.name) for field in fields(Settings))
    yield from (("rule", rule.id) for rule in all_rules())


def json_keys(run, command, code=0):
    printed = run(*shlex.split(command), "--json", code=code)
    yield from ((f"json {command}", path) for path in _paths(printed))


def _paths(value, prefix=""):
    if isinstance(value, list):
        for item in value:
            yield from _paths(item, prefix)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield f"{prefix}{key}"
            if key not in _OPEN_ENDED:
                yield from _paths(inner, f"{prefix}{key}.")
