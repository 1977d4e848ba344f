"""The day that a cell means, however an export spells it."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

from hub.common.dates import read_date
from hub.common.names import normalized
from hub.errors import InputError
from hub.pastes.read.records import DateOrder

_NUMERIC = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?:[ ,T].*)?", re.ASCII)
_EPOCH = re.compile(r"(\d{9,10})(?:\d{3})?(?:[.,]\d+)?", re.ASCII)
_SERIAL = re.compile(r"([2-7]\d{4})(?:[.,]\d+)?", re.ASCII)
_SPREADSHEET_DAY_ZERO = date(1899, 12, 30)


def order_shown_by(cells: Iterable[str]) -> DateOrder | None:
    """The order of a column's dates, if some of them, like 25/03/2026, leave no doubt."""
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
    """The date in a cell. A moment with a time zone gives its day in UTC."""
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
        return read_date(cell)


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
