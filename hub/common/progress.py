"""Lets a long job deep in the code show a progress bar, if the front end has one."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar

# A bar takes a total and a label, and gives a function that takes the count done.
Bar = Callable[[int, str], AbstractContextManager[Callable[[int], None]]]

current_bar: ContextVar[Bar | None] = ContextVar("current_bar", default=None)


def progress(total: int, label: str) -> AbstractContextManager[Callable[[int], None]]:
    bar = current_bar.get()
    return bar(total, label) if bar else nullcontext(lambda done: None)
