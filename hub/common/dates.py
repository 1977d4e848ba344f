"""Today's date, and a parser for dates in any spelling that has only one meaning."""

import os
import re
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from hub.errors import InputError

_YEAR_FIRST = re.compile(
    r"(\d{4})(?:[-/.年]\s?(\d\d?)[-/.月]\s?(\d\d?)|(\d\d)(\d\d))(?!\d)", re.ASCII
)
_REMARK = re.compile(r"\([^()]*\)$")
_LONGEST_SPELLING = 80
# A date ends with its year, or else before the time. No library knows every name of a time zone.
_BEFORE_TIME = re.compile(
    r"[^:]*?\d\D[^:]*?(?<!\d)\d{4}(?!\d)|\D*\d{4}(?:\D+\d\d?(?![\d:])){1,2}[^\s,]?"
)


def today() -> date:
    fixed = os.environ.get("HUB_TODAY")
    if not fixed:
        return date.today()
    try:
        return date.fromisoformat(fixed)
    except ValueError:
        raise InputError(f"HUB_TODAY is '{fixed}'. Set it to YYYY-MM-DD, or unset it.") from None


def is_far_ahead(day: str, today: date) -> bool:
    """Whether a YYYY-MM-DD date is over a year away. For something that happened, it is a slip."""
    return day > f"{today.year + 1}-{today:%m-%d}"


def read_date(text: str, *, any_language: bool = False) -> date:
    match readings(text, any_language=any_language):
        case [only]:
            return only
        case []:
            raise InputError(f"'{text[:_LONGEST_SPELLING]}' is not a date. Write it as YYYY-MM-DD.")
        case several:
            spelled = " or ".join(f"{day.day} {day:%B %Y}" for day in several)
            plain = " or ".join(day.isoformat() for day in several)
            raise InputError(f"'{text}' is ambiguous: it could be {spelled}. Write {plain}.")


def readings(text: str, *, any_language: bool = False) -> list[date]:
    """Every date that the text can mean: month first, then day first, then year first.

    `any_language` is for input. It is not for pages: a text that is no date can take two seconds.
    """
    text = text.strip()
    found = _english_readings(text)
    if found or not any_language:
        return found
    start = _BEFORE_TIME.match(text[:_LONGEST_SPELLING])
    return (_english_readings(start[0]) or _other_readings(start[0])) if start else []


def _english_readings(text: str) -> list[date]:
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


@lru_cache(maxsize=1000)
def _other_readings(text: str) -> list[date]:
    if not any(map(str.isalpha, text)):
        return []
    from dateparser.date import DateDataParser

    settings: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    found = DateDataParser(settings=settings).get_date_data(text)
    # In English the language does not show whether the day or the month comes first.
    return [found.date_obj.date()] if found.date_obj and found.locale != "en" else []
