"""Makes text of a row's cells, and finds what else of the row must be kept with it."""

import html
import re
from dataclasses import dataclass, field

from hub.common.decode import tidy
from hub.pastes.read.cells import has_letters, is_blank
from hub.pastes.read.fields import Fields
from hub.pastes.read.records import Row, Table
from hub.text.html_text import html_to_text, is_html

_WORD = re.compile(r"\w+")
_BARE_TAG = re.compile(r"</?\w+ ?/?>")
_UNSEEN = re.compile(r"<(?:!--|img|iframe|script|style|title)", re.IGNORECASE)
_MOST_WORDS_ALIKE_BY_CHANCE = 3


@dataclass
class RowText:
    title: str = ""
    text: str = ""
    # Further texts, by their columns' names.
    kept: list[tuple[str, str]] = field(default_factory=list)
    # HTML that holds more than its text.
    originals: list[tuple[str, str]] = field(default_factory=list)
    # The columns that could not be made text. What they hold is in the two lists above.
    unreadable: list[str] = field(default_factory=list)


class TextReader:
    def __init__(self, table: Table, fields: Fields) -> None:
        self._table, self._fields = table, fields
        self._below: dict[int, list[int]] = {}
        for place, parent in table.nested.items():
            self._below.setdefault(parent, []).append(place)

    def read(self, row: Row) -> RowText:
        found, columns = RowText(), self._fields.columns
        titles, texts = (
            [text for place in columns.get(name, ()) if (text := self._text(row, place, found))]
            for name in ("title", "text")
        )
        others = {at: text for at in self._fields.kept if (text := self._text(row, at, found))}
        if not titles and not texts:
            texts = [others[place] for place in self._fields.spare if place in others]
        found.title = " ".join(titles[0].split()) if titles else ""
        found.text = "\n\n".join(_new_texts(texts))
        said = [found.title, *texts]
        for place, text in others.items():
            if _says_more(text, said):
                found.kept.append((self._table.label(place), text))
                said.append(text)
        for place in [*columns.get("title", ()), *columns.get("text", ()), *self._fields.kept]:
            self._keep_unread_keys(row, place, said, found)
        return found

    def _text(self, row: Row, place: int, found: RowText) -> str:
        cell = tidy(row.cell(place))
        if is_blank(cell):
            return ""
        if not is_html(cell):
            return self._fields.export.markup(cell)
        text = tidy(html_to_text(cell))
        # A comment or an attribute may hold words that no reader sees.
        if not _words(html.unescape(_BARE_TAG.sub(" ", cell))) <= _words(text):
            found.originals.append((f"{self._table.label(place)}, as it was written", cell))
            if not text and _UNSEEN.search(cell):
                found.unreadable.append(self._table.header[place])
        return text

    def _keep_unread_keys(self, row: Row, place: int, said: list[str], found: RowText) -> None:
        """Keep the words below a text's key that its own cell lacks."""
        has_text = bool(row.cell(place))
        for below in self._below.get(place, ()):
            cell = tidy(row.cell(below))
            # Beside a text, a single word is a type or an id.
            is_wording = " " in cell if has_text else not cell.startswith(("http:", "https:"))
            if is_wording and has_letters(cell) and _says_more(_seen(cell), said):
                found.kept.append((self._table.header[below], cell))
                said.append(cell)
                if not has_text or self._table.header[below].endswith(".unread"):
                    found.unreadable.append(self._table.header[place])


def _seen(cell: str) -> str:
    return _BARE_TAG.sub(" ", cell) if is_html(cell) else cell


def _new_texts(texts: list[str]) -> list[str]:
    """Leave out each text that an earlier one repeats, as a body's HTML repeats its markdown."""
    return [text for at, text in enumerate(texts) if not at or _says_more(text, texts[:at])]


def _says_more(text: str, said: list[str]) -> bool:
    words = _words(text)
    if len(words) <= _MOST_WORDS_ALIKE_BY_CHANCE:
        return text not in said
    return not any(words <= _words(other) for other in said)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))
