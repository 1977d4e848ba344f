"""Today's date, and a parser for dates in any spelling that has only one meaning."""

import os
import re
from datetime import date, datetime

from hub.errors import InputError

_YEAR_FIRST = re.compile(
    r"(\d{4})(?:[-/.年]\s?(\d\d?)[-/.月]\s?(\d\d?)|(\d\d)(\d\d))(?!\d)", re.ASCII
)
_REMARK = re.compile(r"\([^()]*\)$")
_LONGEST_SPELLING = 80


def today() -> date:
    fixed = os.environ.get("HUB_TODAY")
    if not fixed:
        return date.today()
    try:
        return date.fromisoformat(fixed)
    except ValueError:
        raise InputError(f"HUB_TODAY is '{fixed}'. Set it to YYYY-MM-DD, or unset it.") from None


def read_date(text: str) -> date:
    match readings(text):
        case [only]:
            return only
        case []:
            raise InputError(f"'{text[:_LONGEST_SPELLING]}' is not a date. Write it as YYYY-MM-DD.")
        case several:
            spelled = " or ".join(f"{day.day} {day:%B %Y}" for day in several)
            plain = " or ".join(day.isoformat() for day in several)
            raise InputError(f"'{text}' is ambiguous: it could be {spelled}. Write {plain}.")


def readings(text: str) -> list[date]:
    """Every date that the text can mean: month first, then day first, then year first."""
    text = text.strip()
    if found := _YEAR_FIRST.match(text):
        year, month, day = (int(part) for part in found.groups() if part)
        try:
            return [date(year, month, day)]
        except ValueError:
            return []
    if len(text) > _LONGEST_SPELLING:
        return []
    text = _REMARK.sub("", text)
    orders = [(False, False), (True, False)]
    if not re.search("[a-zA-Z]{3}", text):
        orders.append((False, True))
    found_dates = (_parse(text, dayfirst, yearfirst) for dayfirst, yearfirst in orders)
    return list(dict.fromkeys(day for day in found_dates if day))


def _parse(text: str, dayfirst: bool, yearfirst: bool) -> date | None:
    from dateutil import parser

    # The parser fills what is missing from a default, so two defaults expose a partial date.
    try:
        first, second = (
            parser.parse(text, default=fill, dayfirst=dayfirst, yearfirst=yearfirst, ignoretz=True)
            for fill in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
    except (ValueError, ArithmeticError):
        return None
    return first.date() if first.date() == second.date() else None
