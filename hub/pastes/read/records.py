"""The values that the readers take and return."""

import datetime
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

DateOrder = Literal["dmy", "mdy"]
State = Literal["done", "declined", "duplicate"]


@dataclass(frozen=True)
class Layout:
    """The user's --column and --date-order, for a table whose header is not enough."""

    # Pairs of a field and a column's name. An empty name turns the field off.
    columns: tuple[tuple[str, str], ...] = ()
    date_order: DateOrder | None = None


@dataclass(frozen=True)
class Record:
    """One piece of feedback or one report: a file, a message or a row."""

    text: str
    place: str
    raw: bytes
    suffix: str = ".txt"
    title: str | None = None
    author: str | None = None
    date: datetime.date | None = None
    rating: int | None = None
    sentiment: str | None = None
    severity: str | None = None
    state: State | None = None
    source: str | None = None
    tags: tuple[str, ...] = ()
    features: tuple[str, ...] = ()


@dataclass(frozen=True)
class Input:
    """A file or a stream, with its records and what the user should know about the reading."""

    records: list[Record]
    notes: list[str] = field(default_factory=list)
    path: Path | None = None
    is_table: bool = False


@dataclass(frozen=True)
class Row:
    place: str
    cells: list[str]


@dataclass(frozen=True)
class Table:
    """Rows of text under a header, whatever the format that they came in."""

    name: str
    header: list[str]
    rows: list[Row]
