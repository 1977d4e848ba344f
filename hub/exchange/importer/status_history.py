"""Picks the status that holds today from a record's history of statuses."""

import re

from hub.common.dates import readings
from hub.exchange.importer.entry import status_named
from hub.markdown.lines import list_item, without_markers
from hub.markdown.outline import table_rows
from hub.markdown.plain import plain_line

_LIFE = ("", "proposed", "accepted", "rejected", "superseded")
_STRUCK = re.compile(r"~~.*?~~|<(s|del|strike)>.*?</\1>")
_DATE = re.compile(
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}"
    r"|\d\d? [A-Z][a-z]+,? \d{4}|[A-Z][a-z]+\.? \d\d?, \d{4}"
)
_VERB = (
    "proposed|draft(?:ed)?|accepted|approved|adopted|implemented|rejected|declined|withdrawn"
    "|deprecated|super[sc]eded|obsolete|reverted|on hold|deferred"
)
_NEXT_STEP = re.compile(
    rf"(?i)(?:→|⇒|[-=]>|[,;.] | then )"
    rf"(?=\W*(?:(?:{_DATE.pattern})\W*)?(?:{_VERB}))(?![^()]{{0,200}}\))"
)
# "Rejected options are below" is a remark, and no step, unless it has a date.
_STEP = re.compile(rf"(?i)\W*(?:{_VERB})(?:\W*(?:\(.*\)\W*)?$| (?:on|by|in|at|as of|after) )")
_DATED_STEP = re.compile(rf"(?i)\W*(?:{_VERB})\b")
_BADGE = re.compile(r"!\[([^\[\]]*)\]\([^()]*\)")


def current_status(history: str) -> str:
    """The step of a history that holds today, as it is written. A lone status is returned whole.

    That is the latest step if all are dated, and else the furthest in a decision's life.
    """
    statements = _statements(history)
    steps = [step for at, step in enumerate(statements) if not at or _is_a_step(step)]
    steps = [step for step in steps if _status(step)]
    if not steps or steps == statements[:1]:
        return next(iter(_lines(history)), "")
    is_dated = all(map(_day, steps))
    return max(steps, key=lambda step: (is_dated and _day(step), _LIFE.index(_status(step))))


def first_day(history: str) -> str:
    """The earliest date on a step of the history, as YYYY-MM-DD. Empty if there is none."""
    return min(filter(None, map(_day, filter(_is_a_step, _statements(history)))), default="")


def status_column(text: str) -> list[str]:
    """The cells under a table's heading "Status", each with the date in its row."""
    header, *rows = table_rows(text) or [[]]
    names = [cell.strip("*_: ").lower() for cell in header]
    # In `| Status | Accepted |`, the status is beside its label.
    if "status" not in names or any(_STEP.match(name) for name in names):
        return []
    at = names.index("status")
    return [" ".join([*row[at : at + 1], *_DATE.findall(" | ".join(row))[:1]]) for row in rows]


def _statements(history: str) -> list[str]:
    return [step.strip() for line in _lines(history) for step in _NEXT_STEP.split(line)]


def _lines(history: str) -> list[str]:
    is_a_table = history.lstrip().startswith("|")
    lines = (is_a_table and status_column(history)) or history.split("\n")
    return [line for line in map(_in_force, lines) if line]


def _in_force(line: str) -> str:
    """The line's words, without what is struck through or not ticked."""
    if item := list_item(line):
        line = "" if item.is_ticked is False else item.text
    line = _BADGE.sub(r"\1", _STRUCK.sub("", without_markers(line)))
    return plain_line(line.strip("| "), keep_code=True)


def _is_a_step(statement: str) -> bool:
    undated = _DATE.sub("", statement)
    return bool((_STEP if undated == statement else _DATED_STEP).match(undated))


def _status(step: str) -> str:
    return status_named("decision", _DATE.sub("", step))


def _day(step: str) -> str:
    days = readings(found[0]) if (found := _DATE.search(step)) else []
    return str(days[0]) if len(days) == 1 else ""
