"""A rule that crashes is one finding, and the other rules still run."""

import sqlite3
from collections.abc import Callable, Iterable
from typing import TypeVar

from hub.findings import WARNING, Fault

T = TypeVar("T")


def guarded(rule: str, check: Callable[[T], Iterable[Fault]], given: T, path: str) -> list[Fault]:
    faults: list[Fault] = []
    try:
        faults.extend(check(given))
    except sqlite3.DatabaseError:
        raise  # The cache is at fault, and gets rebuilt.
    except Exception as error:
        message = f"the rule could not finish: {type(error).__name__}: {error}"
        fix = f"Report this as a bug in hub. Meanwhile `lint_ignore: [{rule}]` switches it off."
        faults.append(Fault(path, 1, message, fix, level=WARNING))
    return faults
