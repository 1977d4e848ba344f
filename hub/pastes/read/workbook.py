"""Reads Excel workbooks into tables."""

import datetime
import io
import warnings
import zipfile
from typing import TYPE_CHECKING

from hub.common.decode import MAX_IMPORT_BYTES
from hub.errors import InputError
from hub.pastes.read.grids import find_header, to_table, width
from hub.pastes.read.records import Layout, Row, Table

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

_MOST_CELLS = 20_000_000


def read_workbook(data: bytes, name: str, layout: Layout) -> tuple[list[Table], list[str]]:
    """Return a table for each visible sheet with a text column, and notes on the other sheets."""
    sheets = {title: rows for title, rows in _sheets(data, name).items() if any(map(width, rows))}
    wanted = [title for title, rows in sheets.items() if find_header(rows, layout) is not None]
    # If no sheet has a header, the first is kept, so that the error can list its columns.
    wanted = wanted or list(sheets)[:1]
    tables = [
        to_table(f"{name}, sheet '{title}'" if len(sheets) > 1 else name, sheets[title], layout)
        for title in wanted
    ]
    others = [title for title in sheets if title not in wanted]
    notes = [f"{name}: skipped sheet '{title}', which has no text column." for title in others]
    return tables, notes


def workbook_text(data: bytes) -> str:
    """Return the text of every sheet, hidden ones too, with tabs between the cells."""
    sheets = _sheets(data, "the workbook", hidden_too=True)
    lines = ([title, *("\t".join(row.cells) for row in rows), ""] for title, rows in sheets.items())
    return "\n".join(line for sheet in lines for line in sheet)


def _sheets(data: bytes, name: str, hidden_too: bool = False) -> dict[str, list[Row]]:
    import openpyxl

    try:
        _check_unpacked_size(data, name)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            wanted = (s for s in book.worksheets if hidden_too or s.sheet_state == "visible")
            return {sheet.title: _rows(sheet, name) for sheet in wanted}
    except InputError:
        raise
    # A damaged workbook surfaces as any error of the zip, XML and number parsers underneath.
    except Exception as error:
        raise InputError(
            f"{name} is damaged, protected by a password, or not a workbook. "
            "Save it again as .xlsx or CSV."
        ) from error


def _check_unpacked_size(data: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_IMPORT_BYTES:
            raise InputError(f"{name} unpacks to more than the limit of 200 MB. Split it.")


def _rows(sheet: "Worksheet", name: str) -> list[Row]:
    # Some exporters declare a sheet smaller than it is.
    sheet.reset_dimensions()  # type: ignore[attr-defined]
    rows = []
    cells_seen = 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells_seen += 1 + len(values)
        _check_cells(cells_seen, name)
        if any(value is not None for value in values):
            rows.append(Row(f"row {number}", [_cell_text(value) for value in values]))
    widest = max((len(row.cells) for row in rows), default=0)
    _check_cells(widest * len(rows), name)
    return [Row(row.place, row.cells + [""] * (widest - len(row.cells))) for row in rows]


def _check_cells(number: int, name: str) -> None:
    if number > _MOST_CELLS:
        raise InputError(f"{name} has more than 20 million cells in a sheet. Split it.")


def _cell_text(value: object) -> str:
    from openpyxl.utils.escape import unescape

    match value:
        case None:
            return ""
        case datetime.date():
            return value.isoformat()
        case float() if value.is_integer():
            return str(int(value))
        case _:
            return unescape(str(value))
