"""The stack page's table of locked versions. People edit it too, so hub edits single rows."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hub.markdown import tables
from hub.markdown.document import Document
from hub.markdown.escape import cell, literal
from hub.markdown.plain import plain_line

HEADING = "Locked versions"
_COLUMNS = ("package", "version", "replaces", "manifest")
EMPTY_TABLE = tables.table_header(*map(str.capitalize, _COLUMNS))

_ROW = re.compile(r"^ {0,3}\|[^\r\n]*", re.MULTILINE)
_SEPARATOR = re.compile(r"[,;]|\s(?:and|or|/)\s")
_REMARK = re.compile(r"\([^()]*\)")

# Text by column, under the column's name in lower case.
Cells = Mapping[str, str]


@dataclass(frozen=True)
class Row:
    package: str
    version: str
    replaces: str
    manifest: str
    start: int
    end: int
    columns: Sequence[str]  # those of its table


def rows(document: Document) -> list[Row]:
    """The rows of every table that has a version column. The first column names the package."""
    return [row for row in _lines(document) if row.package.strip("-: ")]


def replaced_by(row: Row) -> list[str]:
    """The items of its Replaces cell, without remarks."""
    items = _SEPARATOR.split(without_remarks(row.replaces))
    return [item.strip() for item in items if item.strip()]


def without_remarks(text: str) -> str:
    return _REMARK.sub("", text)


def with_cells(document: Document, row: Row, cells: Cells) -> Document:
    """The page with some cells of a row replaced. A cell that has no column is left out."""
    written = tables.split_row(document.text[row.start : row.end])
    written += [" "] * (len(row.columns) - len(written))
    for place, column in enumerate(row.columns):
        if column in cells:
            written[place] = f" {_markdown(cells[column])} "
    return document.spliced(row.start, row.end, f"|{'|'.join(written)}|")


def with_rows(document: Document, added: Sequence[Cells]) -> Document:
    """The page with rows added at the end of the last table, which is made if there is none."""
    if not _lines(document):
        text = f"{document.section(HEADING)}\n\n{EMPTY_TABLE}".lstrip("\n")
        document = document.with_section(HEADING, text)
    last = _lines(document)[-1]
    lines = (tables.row(*(_markdown(cells.get(c, "")) for c in last.columns)) for cells in added)
    return document.spliced(last.end, last.end, "".join(f"\n{line}" for line in lines))


def without_row(document: Document, row: Row) -> Document:
    return document.spliced(len(document.text[: row.start].rstrip("\r\n")), row.end, "")


def _lines(document: Document) -> list[Row]:
    """The lines below each header, the line of dashes among them."""
    found: list[Row] = []
    columns: list[str] = []
    previous_end = 0
    for line in _ROW.finditer(document.structure.visible, document.body_start):
        written = tables.split_row(document.text[line.start() : line.end()])
        texts = [plain_line(text) for text in written]
        is_header = not columns or document.text[previous_end : line.start()] not in ("\n", "\r\n")
        if is_header:
            columns = ["package", *(_column(text) for text in texts[1:])]
        elif "version" in columns:
            cells = dict(zip(columns, texts, strict=False))
            known = {name: cells.get(name, "") for name in _COLUMNS}
            found.append(Row(**known, start=line.start(), end=line.end(), columns=columns))
        previous_end = line.end()
    return found


def _column(header: str) -> str:
    return "version" if "version" in header.lower() else header.lower()


def _markdown(text: str) -> str:
    # The word in front keeps `>=1.0` from being escaped as if it began a line.
    return cell(literal(f"a {text}")[2:])
