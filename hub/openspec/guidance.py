"""Adds and removes hub's reminders in OpenSpec's config.yaml.

OpenSpec has no hooks, but it gives this text to agents.
"""

import json
from typing import Any

import yaml

from hub.common.decode import BOM, line_end_of
from hub.errors import ConflictError

# `hub uninstall` finds a reminder by its exact text.
REMINDERS = {
    "apply": (
        "Run `hub implement <change>` before the first task and again after the last, so that "
        "the feature pages show the change and its source files."
    ),
    "archive": (
        "Once the change is archived, run `hub archive <change>`, act on what it reports, and "
        "show the user any decisions that it proposes."
    ),
}


def with_reminders(config: str, path: str) -> str:
    """The config with each reminder in its list. No other byte changes."""
    for operation, reminder in REMINDERS.items():
        keys = ["operations", operation, "guidance"]
        wanted = _load(config, path)
        guidance = _list_at(wanted, keys, path)
        # A team may reword a reminder: one that names the command will do.
        command = reminder.split("`")[1].removesuffix(" <change>")
        if not any(command in str(entry) for entry in guidance):
            guidance.append(reminder)
            config = _added(config, keys, json.dumps(reminder))
            if _load(config, path) != wanted:
                raise _conflict(path, "is laid out in a way that hub cannot add to")
    return config


def without_reminders(config: str, path: str) -> str:
    """The config without hub's reminders, and without the keys that held nothing else."""
    _load(config, path)
    for operation, reminder in REMINDERS.items():
        quoted = json.dumps(reminder)
        lines = config.splitlines(keepends=True)
        kept = "".join(line for line in lines if line.strip() != f"- {quoted}")
        kept = kept.replace(f", {quoted}", "").replace(quoted, "")
        if kept != config:
            config = _without_empty(kept, ["operations", operation, "guidance"])
    return config


def _without_empty(config: str, keys: list[str]) -> str:
    """Removes each of the nested keys that holds nothing, from the innermost out."""
    for depth in range(len(keys), 0, -1):
        key, value, missing = _deepest(config, keys[:depth])
        if key and not missing and value.start_mark.index == value.end_mark.index:
            start = config.rfind("\n", 0, key.start_mark.index) + 1
            config = config[:start] + config[_next_line(config, key.end_mark.index) :]
    return config


def _load(config: str, path: str) -> dict[str, Any]:
    try:
        data = yaml.safe_load(config)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise _conflict(f"{path}:{mark.line + 1}" if mark else path, "is not valid YAML") from error
    if not isinstance(data, dict | None):
        raise _conflict(path, "is not a list of `key: value` settings")
    return data or {}


def _list_at(data: Any, keys: list[str], path: str) -> list[Any]:
    for key in keys:
        kind = list if key == keys[-1] else dict
        if data.get(key) is None:
            data[key] = kind()
        data = data[key]
        if not isinstance(data, kind):
            shape = "list" if kind is list else "mapping"
            raise _conflict(path, f"has a `{key}` that is not a {shape}, which OpenSpec ignores")
    assert isinstance(data, list)
    return data


def _deepest(config: str, keys: list[str]) -> tuple[Any, Any, list[str]]:
    """The last of the nested keys that is there, its value, and the keys that are not."""
    key, value = None, yaml.compose(config, yaml.SafeLoader)
    for depth, name in enumerate(keys):
        pairs = value.value if isinstance(value, yaml.MappingNode) else []
        found = [pair for pair in pairs if pair[0].value == name]
        if not found:
            return key, value, keys[depth:]
        key, value = found[-1]
    return key, value, []


def _added(config: str, keys: list[str], item: str) -> str:
    key, value, missing = _deepest(config, keys)
    if getattr(value, "flow_style", False):
        return _added_inline(config, value, missing, item)
    if key is None:
        at, indent = len(config), 0
    elif isinstance(value, yaml.SequenceNode):
        at = _next_line(config, value.value[-1].end_mark.index - 1)
        line = config[config.rfind("\n", 0, value.value[0].start_mark.index) + 1 :]
        indent = len(line) - len(line.lstrip(" "))
    elif isinstance(value, yaml.MappingNode):
        at, indent = _next_line(config, key.end_mark.index), value.start_mark.column
    else:
        config = config[: value.start_mark.index] + config[value.end_mark.index :]
        at, indent = _next_line(config, key.end_mark.index), key.start_mark.column + 2
    lines = [*(f"{name}:" for name in missing), f"- {item}"]
    end = line_end_of(config)
    block = "".join(" " * (indent + 2 * depth) + line + end for depth, line in enumerate(lines))
    above = config[:at]
    if above.removeprefix(BOM) and not above.endswith("\n"):
        above += end
    return above + block + config[at:]


def _added_inline(config: str, value: Any, missing: list[str], item: str) -> str:
    comma = ", " if value.value else ""
    if not missing:
        at = value.value[-1].end_mark.index if value.value else value.start_mark.index + 1
        return config[:at] + comma + item + config[at:]
    *outer, innermost = missing
    entry = f"{innermost}: [{item}]"
    for key in reversed(outer):
        entry = f"{key}: {{{entry}}}"
    at = value.start_mark.index + 1
    return config[:at] + entry + comma + config[at:]


def _next_line(text: str, at: int) -> int:
    return text.find("\n", at) + 1 or len(text)


def _conflict(place: str, problem: str) -> ConflictError:
    return ConflictError(f"{place} {problem}. Fix it, then run the command again.")
