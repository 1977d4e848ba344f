"""Reads the header of a survey's export, which takes two or three rows.

Qualtrics writes ids, questions and then JSON. SurveyMonkey writes questions, and under them the
options or the kind of answer.
"""

import itertools
import re
from collections.abc import Sequence

from hub.pastes.read.records import Row, Table
from hub.text.words import words

_IMPORT_ID = re.compile(r"""\s*\{["']ImportId["']""")
_FREE_TEXT = re.compile(r"""^Open-Ended Response$|\(please specify\)|[_-]TEXT["']""")
_KINDS_OF_ANSWER = ("Response", "Open-Ended Response")
_FEWEST_RESTATED = 2


def survey_header(rows: Sequence[Row]) -> range | None:
    """Return the indexes of the header's rows, if there is more than one."""
    for place, (row, below) in enumerate(itertools.pairwise(rows)):
        if any(map(_IMPORT_ID.match, below.cells)):
            return range(max(place - 1, 0), place + 2)
        if _names_columns_again(row, below):
            third = rows[place + 2].cells if place + 2 < len(rows) else []
            return range(place, place + 2 + any(map(_IMPORT_ID.match, third)))
    return None


def survey_table(name: str, header_rows: list[list[str]], body: list[Row]) -> Table:
    header, labels, texts, question = [], [], set(), ""
    for place, cells in enumerate(itertools.zip_longest(*header_rows, fillvalue="")):
        first, second, *_ = cells = tuple(cell.strip() for cell in cells)
        # A question with several options is named above its first column only.
        question = first or question
        header.append(first or f"{question} {second}".strip())
        labels.append("" if not first or second in _KINDS_OF_ANSWER else second)
        if any(map(_FREE_TEXT.search, cells[1:])):
            texts.add(place)
    note = f"{name}: the header is taken to be {len(header_rows)} rows."
    return Table(name, header, body, labels=labels, texts=texts, notes=[note])


def _names_columns_again(row: Row, below: Row) -> bool:
    pairs = [(a.strip(), b.strip()) for a, b in zip(row.cells, below.cells, strict=False)]
    if any(b == "Open-Ended Response" or (_plain(a) == "respondentid" and not b) for a, b in pairs):
        return True
    # "Start Date" under "StartDate". Two rows of data may be equal, but do not differ in this way.
    respelled = [(a, b) for a, b in pairs if a != b and " " not in a and " " in b]
    return sum(_plain(a) == _plain(b) for a, b in respelled) >= _FEWEST_RESTATED


def _plain(name: str) -> str:
    return "".join(words(name[:100]))
