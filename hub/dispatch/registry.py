"""Finds a trigger by its name: a module of `hub.triggers`, or a row in the hub's SCHEMA.md."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cache
from importlib import import_module
from typing import Any

from hub.changeset.changeset import Written
from hub.changeset.event import Event
from hub.common.names import did_you_mean
from hub.errors import InputError
from hub.resources import modules_in
from hub.schema.model import Schema
from hub.store.snapshot import Snapshot
from hub.triggers.new import New

Writer = Callable[[Snapshot, Any], Written]


@dataclass(frozen=True, kw_only=True)
class Custom(New):
    """The event of a trigger that a hub added to its SCHEMA.md. It makes a page of one type."""

    row: str = ""

    @property
    def trigger(self) -> str:
        return self.row


@cache
def trigger_names() -> tuple[str, ...]:
    return tuple(modules_in("hub.triggers"))


@cache
def event_class(trigger: str) -> type[Event]:
    module = import_module(f"hub.triggers.{trigger}")
    classes = (member for member in vars(module).values() if isinstance(member, type))
    return next(c for c in classes if issubclass(c, Event) and c.__module__ == module.__name__)


def writer_for(event: Event) -> Writer:
    for ancestor in type(event).__mro__:
        if ancestor.__module__.startswith("hub.triggers."):
            writer: Writer = import_module(ancestor.__module__).write
            return writer
    raise InputError(f"{type(event).__name__} is not an event that hub knows.")


def custom_triggers(schema: Schema) -> list[str]:
    return [n for n, row in schema.triggers.items() if row.writes and n not in trigger_names()]


def event_from_json(data: Mapping[str, Any], schema: Schema) -> Event:
    keys = dict(data) if isinstance(data, Mapping) else {}
    name = keys.pop("trigger", None)
    if not isinstance(name, str):
        raise InputError('An event is an object with a trigger: {"trigger": "bug", "text": "…"}.')
    if name in trigger_names():
        return event_class(name).from_keys(keys)
    if name in custom_triggers(schema):
        new = New.from_keys({**keys, "type": schema.triggers[name].writes})
        return Custom(
            row=name, **{member.name: getattr(new, member.name) for member in fields(new)}
        )
    known = [*trigger_names(), *custom_triggers(schema)]
    hint = did_you_mean(name, known) or f" There are {', '.join(known)}."
    raise InputError(f"There is no trigger '{name}'.{hint}")
