"""The base classes of events. An event's flags, JSON keys and checks come from its dataclass."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import MISSING, dataclass, field, fields, replace
from datetime import date
from typing import Annotated, Any, ClassVar, Literal, Self, get_args, get_origin, get_type_hints

from hub.common.dates import read_date
from hub.common.decode import check_size
from hub.common.names import did_you_mean
from hub.errors import InputError
from hub.schema.fields import TRUST
from hub.schema.model import plain_word

Shape = Literal["text", "list", "flag", "mapping"]


@dataclass(frozen=True)
class Key:
    """Annotates a field that callers can give. A field without a Key has no flag or JSON key."""

    help: str
    flag: str = ""  # for a list: the singular name of its repeatable flag, if that differs
    choices: tuple[str, ...] = ()
    argument: bool = False  # positional on the command line
    several: bool = False  # the command takes several values, and makes an event for each
    is_date: bool = False


@dataclass(frozen=True)
class Parameter:
    name: str
    shape: Shape
    required: bool
    key: Key


@dataclass(frozen=True, kw_only=True)
class Event:
    """Something that happened. Its trigger is the name of the module that defines it."""

    example: ClassVar[str]
    group: ClassVar[str] = "Triggers"

    # Its place in a batch, such as "line 3", for error messages.
    origin: str = field(default="", compare=False)

    @property
    def trigger(self) -> str:
        return type(self).__module__.rpartition(".")[2]

    @classmethod
    def from_keys(cls, given: Mapping[str, Any]) -> Self:
        known = {parameter.name: parameter for parameter in parameters(cls)}
        for name in given:
            if name not in known:
                hint = did_you_mean(str(name), list(known)) or f" It takes {', '.join(known)}."
                raise InputError(f"There is no key '{name}'.{hint}")
        values = {name: value for name, value in given.items() if value is not None}
        for parameter in known.values():
            if parameter.required and parameter.name not in values:
                raise _missing(parameter)
        return cls(**values)

    def checked(self) -> Self:
        """Return the event with each value normalised. Raise InputError for a bad value."""
        return replace(
            self, **{p.name: _normalised(p, getattr(self, p.name)) for p in parameters(type(self))}
        )


Title = Annotated[str, Key("The page's title.", argument=True)]
PageName = Annotated[str, Key("The page's name, title or alias.", argument=True)]
EachPage = Annotated[str, Key("The page's name, title or alias.", argument=True, several=True)]
Features = Annotated[Sequence[str], Key("A feature that it concerns.", flag="feature")]
Forbid = Annotated[Sequence[str], Key("Literal text that new code must not hold.")]


@dataclass(frozen=True, kw_only=True)
class PageEvent(Event):
    """An event that makes a page."""

    title: Annotated[str, Key("The page's title.")] = ""
    name: Annotated[str, Key("The file's name, if not made from the title.")] = ""
    summary: Annotated[str, Key("A one-line summary, shown in the index.")] = ""
    status: Annotated[str, Key("One of the type's statuses in SCHEMA.md.")] = ""
    tags: Annotated[Sequence[str], Key("A tag.", flag="tag")] = ()
    trust: Annotated[str, Key("Where the content comes from.", choices=TRUST)] = ""
    review_by: Annotated[str, Key("When to check that it still holds.", is_date=True)] = ""
    date: Annotated[str, Key("When it happened, if not today.", is_date=True)] = ""


@dataclass(frozen=True, kw_only=True)
class TitledEvent(PageEvent):
    """An event that makes a page, and must name it."""

    # An explicit field, or the inherited default would make it optional.
    title: Title = field()


_PARAMETERS: dict[type[Event], tuple[Parameter, ...]] = {}


def parameters(event: type[Event]) -> tuple[Parameter, ...]:
    """Return the keys of an event, its own before the inherited ones."""
    if event not in _PARAMETERS:
        _PARAMETERS[event] = _read_parameters(event)
    return _PARAMETERS[event]


def _read_parameters(event: type[Event]) -> tuple[Parameter, ...]:
    hints = get_type_hints(event, include_extras=True)
    found = {}
    for member in fields(event):
        if get_origin(hints[member.name]) is Annotated:
            kind, key = get_args(hints[member.name])
            shapes: dict[Any, Shape] = {bool: "flag", Sequence: "list", Mapping: "mapping"}
            shape = shapes.get(get_origin(kind) or kind, "text")
            required = member.default is MISSING and member.default_factory is MISSING
            found[member.name] = Parameter(member.name, shape, required, key)
    declared = (name for owner in event.__mro__ for name in vars(owner).get("__annotations__", ()))
    return tuple(found[name] for name in dict.fromkeys([*declared, *found]) if name in found)


def _normalised(parameter: Parameter, value: object) -> Any:
    if parameter.shape == "flag":
        if not isinstance(value, bool):
            raise InputError(f"`{parameter.name}` must be true or false.")
        return value
    if parameter.shape == "mapping":
        if not isinstance(value, Mapping):
            raise InputError(f"`{parameter.name}` must be an object of keys and values.")
        return value
    if parameter.shape == "list":
        given = value if isinstance(value, list | tuple) else [value]
        items = (item for one in given for item in _items_in(one))
        return tuple(text for item in items if (text := _text(parameter, item)).strip())
    text = _text(parameter, value)
    if parameter.required and not text.strip():
        raise _missing(parameter)
    return text


def _items_in(value: object) -> list[Any]:
    """The items of a JSON list of strings that was sent as one string, as agents often do."""
    if isinstance(value, str) and value.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            items = json.loads(value)
            if all(isinstance(item, str) for item in items):
                return list(items)
    return [value]


def _text(parameter: Parameter, value: object) -> str:
    name, key = parameter.name, parameter.key
    if isinstance(value, date) or (isinstance(value, int) and not isinstance(value, bool)):
        value = str(value)
    if not isinstance(value, str):
        wanted = "a list of text" if parameter.shape == "list" else "text"
        raise InputError(f"`{name}` must be {wanted}, not {type(value).__name__}. Quote it.")
    try:
        check_size(len(value.encode()), f"`{name}`")
    except UnicodeEncodeError:
        raise InputError(f"`{name}` is not valid Unicode. Give it as UTF-8.") from None
    if value and key.choices:
        if plain_word(value) not in key.choices:
            raise InputError(f"`{name}` must be one of {', '.join(key.choices)}, not '{value}'.")
        return plain_word(value)
    return read_date(value).isoformat() if value and key.is_date else value


def _missing(parameter: Parameter) -> InputError:
    taker = "It" if parameter.key.argument else f"Its flag, --{parameter.name.replace('_', '-')},"
    what = parameter.key.help[0].lower() + parameter.key.help[1:]
    return InputError(f"`{parameter.name}` is missing. {taker} takes {what}")
