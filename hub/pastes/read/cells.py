"""Parses single cells of an export: ratings, ids, sentiments, states, lists and dates."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

from hub.common.dates import read_date
from hub.common.names import normalized
from hub.errors import InputError
from hub.pastes.read.records import DateOrder, State
from hub.text.words import word_set, words

_BLANKS = word_set("- -- — – ? n/a #n/a na nan nat none null")
_RATING = re.compile(
    r"(\d{1,3}(?:[.,]\d+)?(?:e\+0\d)?) ?(?:(?:/|of|out of) ?([1-9]\d{0,2}))? ?(?:stars?|★|⭐)?"
)
_STATES: dict[State, frozenset[str]] = {
    "duplicate": word_set("duplicate"),
    "declined": word_set("""
        notplanned wontfix wontdo declined rejected invalid canceled cancelled cannotreproduce
        notaproblem notabug worksforme asdesigned obsolete deleted removed tombstone
    """),
    "done": word_set("closed completed done fixed resolved solved addressed complete released"),
    # The last is the name of Jira's category for all work that has begun.
    "started": word_set("""
        inprogress started doing wip indevelopment inreview codereview intesting indeterminate
    """),
}
_OPEN = word_set("""
    open opened reopened new todo backlog triage unstarted notstarted unresolved active pending
    hold onhold snoozed blocked deferred selectedfordevelopment waitingforsupport
    waitingforcustomer
""")
_SENTIMENTS = word_set("positive neutral mixed negative")
_LETTER = re.compile("[A-Za-z]")
_QUOTED = re.compile(r"""(["'])(.*?)\1""")
_QUOTED_LIST = re.compile(r"""\[(?:\s*+(?:"[^"]*+"|'[^']*+')\s*+,?)*+\s*\]""")
_NUMERIC = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?:[ ,T].*)?", re.ASCII)
_EPOCH = re.compile(r"(\d{9,10})(?:\d{3})?(?:[.,]\d+)?", re.ASCII)
_SERIAL = re.compile(r"([2-7]\d{4})(?:[.,]\d+)?", re.ASCII)
_SPREADSHEET_DAY_ZERO = date(1899, 12, 30)


def is_blank(cell: str) -> bool:
    """Say whether a cell is empty, or holds a placeholder such as `n/a`."""
    return not cell or cell.lower() in _BLANKS


def has_letters(cell: str) -> bool:
    """Say whether a cell is more than numbers and punctuation. An emoji is."""
    return not cell.isascii() or _LETTER.search(cell) is not None


def read_stars(cell: str) -> int | None:
    """Return 1 to 5 stars from `4`, `4,0`, `4 stars`, `8/10` or `★★★★☆`. Zero means unrated."""
    cell = normalized("NFKC", cell).lower().replace("\ufe0f", "")
    if not cell.strip("★⭐☆* "):
        cell = str(sum(map(cell.count, "★⭐*")))
    found = _RATING.fullmatch(cell)
    if not found or (value := _number(found[1])) > (scale := int(found[2] or 5)):
        raise InputError(
            f"'{cell[:40]}' is not a rating from 1 to 5. Correct it; or pass --column nps=NAME "
            "for a scale of 0 to 10, or --column rating= to ignore the column."
        )
    return max(1, int(value * 5 / scale + 0.5)) if value or found[2] else None


def read_nps(cell: str) -> int:
    """Return stars for a score from 0 to 10, such that detractors count as unhappy."""
    found = _RATING.fullmatch(cell)
    if not found or (value := _number(found[1])) > 10:
        raise InputError(f"'{cell[:40]}' is not a score from 0 to 10. Correct it, or empty it.")
    return 1 + sum(value >= step for step in (4, 7, 9, 10))


def read_id(cell: str) -> str | None:
    """Return the id. A spreadsheet, or pandas, may have written 101 as 101.0."""
    return re.sub(r"^(\d+)[.,]0$", r"\1", cell) or None


def read_sentiment(cell: str) -> str | None:
    return next((word for word in words(cell) if word in _SENTIMENTS), None)


def read_state(cells: list[str]) -> State | None:
    """Return how a tracker's item was closed, or that work on it began. None if it is open."""
    values = {"".join(words(cell)) for cell in cells}
    return next((state for state, names in _STATES.items() if names & values), None)


def is_a_status(cell: str) -> bool:
    return "".join(words(cell)) in _OPEN or read_state([cell]) is not None


def is_no_priority(cell: str) -> bool:
    return cell.lower() in ("", "no priority", "undefined", "unprioritized")


def read_list(cells: list[str], at_spaces: bool = False) -> tuple[str, ...]:
    """Split cells at commas and the like. A cell may also be a list in JSON or Python."""
    separator = r"[,;|\s]" if at_spaces else r"[,;|\n]"
    items = []
    for cell in cells:
        if _QUOTED_LIST.fullmatch(cell):
            items += [found[2] for found in _QUOTED.finditer(cell)]
        else:
            items += re.split(separator, cell)
    return tuple(dict.fromkeys(item for item in map(str.strip, items) if not is_blank(item)))


def order_shown_by(cells: Iterable[str]) -> DateOrder | None:
    """Return the order of a column's dates, if some of them, like 25/03/2026, show it."""
    orders: set[DateOrder] = set()
    for cell in cells:
        if found := _NUMERIC.fullmatch(cell):
            first, second = int(found[1]), int(found[3])
            if second <= 12 < first:
                orders.add("dmy")
            if first <= 12 < second:
                orders.add("mdy")
    return orders.pop() if len(orders) == 1 else None


def read_day(cell: str, order: DateOrder | None) -> date:
    """Return the date in a cell. A time with a zone gives its day in UTC."""
    cell = normalized("NFKC", cell)
    if found := _NUMERIC.fullmatch(cell):
        return _numeric_day(found, order)
    if found := _EPOCH.fullmatch(cell):
        return datetime.fromtimestamp(int(found[1]), UTC).date()
    if found := _SERIAL.fullmatch(cell):
        return _SPREADSHEET_DAY_ZERO + timedelta(int(found[1]))
    try:
        moment = datetime.fromisoformat(cell)
        return (moment.astimezone(UTC) if moment.tzinfo else moment).date()
    except (ValueError, OverflowError):
        return read_date(cell, any_language=True)


def _number(digits: str) -> float:
    return float(digits.replace(",", "."))


def _numeric_day(found: re.Match[str], order: DateOrder | None) -> date:
    first, second, year = int(found[1]), int(found[3]), int(found[4])
    if order is None:
        # Dates with dots are day first wherever they are in use.
        if found[2] != "." and first != second and max(first, second) <= 12:
            raise InputError(
                f"'{found[0][:40]}' is ambiguous: the day or the month could come first. "
                "Pass --date-order dmy or --date-order mdy."
            )
        order = "mdy" if second > 12 else "dmy"
    day, month = (first, second) if order == "dmy" else (second, first)
    try:
        return date(year + 2000 if year < 100 else year, month, day)
    except ValueError:
        raise InputError(
            f"'{found[0][:40]}' is not a date in the order {order}. Write it as YYYY-MM-DD."
        ) from None
