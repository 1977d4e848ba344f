"""The values that the readers take and return."""

import datetime
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from hub.markdown.escape import literal, shorten
from hub.markdown.links import is_wikilink

DateOrder = Literal["dmy", "mdy"]
State = Literal["done", "declined", "duplicate", "started"]

_LONGEST_TITLE = 200


@dataclass(frozen=True)
class Layout:
    """The user's --column and --date-order, for a table whose header is not enough."""

    # Pairs of a field and a column's name. An empty name turns the field off.
    columns: tuple[tuple[str, str], ...] = ()
    date_order: DateOrder | None = None


class Former(NamedTuple):
    raw: bytes
    source: str | None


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
    # The row as release 1.0 read it, if that differs.
    former: "Former | None" = None

    def facts(self) -> dict[str, object]:
        """Return the values that have an event's key of the same name, by that name."""
        return {
            "title": shorten(self.title or "", _LONGEST_TITLE),
            "author": _unlinked(self.author),
            "date": self.date,
            "rating": self.rating,
            "source": _unlinked(self.source),
            "severity": self.severity,
            "sentiment": self.sentiment,
        }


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
    # The cells as release 1.0 read them, if they differ.
    former_cells: list[str] | None = None

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """Rows of text under a header, whatever the format that they came in."""

    name: str
    header: list[str]
    rows: list[Row]
    # A second name for each column, such as a survey's question.
    labels: list[str] = field(default_factory=list)
    # For each column that is a path in JSON, the column of its first key.
    nested: dict[int, int] = field(default_factory=dict)
    # The columns that the format itself marks as free text.
    texts: set[int] = field(default_factory=set)
    # The header as release 1.0 read it, if that differs.
    former_header: list[str] | None = None
    notes: list[str] = field(default_factory=list)
    # False if a person wrote the names, so that no tool's rules apply.
    is_an_export: bool = True

    def label(self, place: int) -> str:
        """Return the name by which a person knows a column."""
        return (self.labels[place] if self.labels else "") or self.header[place]


def _unlinked(cell: str | None) -> str | None:
    """Keep a cell such as `[[name]]` from making a link in a page's frontmatter."""
    return literal(cell) if cell and is_wikilink(cell) else cell
