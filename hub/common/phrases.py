"""Counts, lists and dates as English phrases, for messages."""

from collections.abc import Sequence
from datetime import date

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ordinal(number: int) -> str:
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number:,}{ending or 'th'}"


def joined(phrases: Sequence[str]) -> str:
    return " and ".join([", ".join(phrases[:-1]), phrases[-1]] if len(phrases) > 1 else phrases)


def days_from(today: date, day: date) -> str:
    days = (day - today).days
    if days == 0:
        return "today"
    return f"in {counted(days, 'day')}" if days > 0 else f"{counted(-days, 'day')} ago"


def some_of(phrases: Sequence[str], most: int) -> str:
    """`a, b and 3 more`."""
    if len(phrases) <= most:
        return joined(phrases)
    return ", ".join(phrases[:most]) + and_more(len(phrases) - most)


def and_more(number: int) -> str:
    """What follows a list that was cut short. Nothing, if it was not."""
    return f" and {number:,} more" if number > 0 else ""
