"""The meaning of single cells: ratings, severities, states and lists."""

import re

from hub.common.decode import fold_line_ends
from hub.common.names import normalized
from hub.errors import InputError
from hub.pastes.read.records import State
from hub.text.words import word_set, words

_BLANKS = word_set("- -- — – ? n/a #n/a na nan nat none null")
_RATING = re.compile(
    r"(\d{1,3}(?:[.,]\d+)?(?:e\+0\d)?) ?(?:(?:/|of|out of) ?([1-9]\d{0,2}))? ?(?:stars?|★|⭐)?"
)
_STATES: dict[State, frozenset[str]] = {
    "duplicate": word_set("duplicate"),
    "declined": word_set("""
        notplanned wontfix wontdo declined rejected invalid canceled cancelled cannotreproduce
        notaproblem notabug worksforme
    """),
    "done": word_set("closed completed done fixed resolved solved addressed"),
}
_SENTIMENTS = word_set("positive neutral mixed negative")


def tidy(text: str) -> str:
    """Text without the differences that saving a file again brings."""
    text = fold_line_ends(normalized("NFC", text)).replace("\0", "").replace("\xa0", " ")
    return "\n".join(line.rstrip() for line in text.split("\n")).strip()


def is_blank(cell: str) -> bool:
    """Whether a cell is empty, or holds one of the ways in which exports say so."""
    return not cell or cell.lower() in _BLANKS


def read_stars(cell: str) -> int | None:
    """One to five stars from `4`, `4,0`, `4 stars`, `8/10` or `★★★★☆`. Zero means unrated."""
    cell = normalized("NFKC", cell).lower().replace("\ufe0f", "")
    if not cell.strip("★⭐☆* "):
        cell = str(sum(map(cell.count, "★⭐*")))
    found = _RATING.fullmatch(cell)
    if not found or (value := _number(found[1])) > (scale := int(found[2] or 5)):
        raise InputError(
            f"'{cell[:40]}' is not a rating from 1 to 5. Correct it; or pass --column nps=NAME "
            "for a scale of 0 to 10, or --column rating= to ignore the column."
        )
    return max(1, int(value * 5 / scale + 0.5)) if value or found[2] else None


def read_nps(cell: str) -> int:
    """Stars for an answer from 0 to 10, so that detractors count as unhappy."""
    found = _RATING.fullmatch(cell)
    if not found or (value := _number(found[1])) > 10:
        raise InputError(f"'{cell[:40]}' is not a score from 0 to 10. Correct it, or empty it.")
    return 1 + sum(value >= step for step in (4, 7, 9, 10))


def read_id(cell: str) -> str | None:
    """A spreadsheet, or pandas, may have written the id 101 as 101.0."""
    return re.sub(r"^(\d+)[.,]0$", r"\1", cell) or None


def read_sentiment(cell: str) -> str | None:
    return next((word for word in words(cell) if word in _SENTIMENTS), None)


def read_state(cells: list[str]) -> State | None:
    """How a tracker's item ended, or None while it is open."""
    said = {"".join(words(cell)) for cell in cells}
    return next((state for state, names in _STATES.items() if names & said), None)


def read_list(cells: list[str]) -> tuple[str, ...]:
    items = (item.strip() for cell in cells for item in re.split(r"[,;|\n]", cell))
    return tuple(dict.fromkeys(item for item in items if not is_blank(item)))


def _number(digits: str) -> float:
    return float(digits.replace(",", "."))
