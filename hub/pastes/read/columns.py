"""Works out from the header which column of a table holds which field."""

import functools
import re
from collections.abc import Iterable, Mapping, Sequence

from hub.errors import InputError
from hub.markdown.escape import shorten
from hub.pastes.read.records import Layout, Table
from hub.text.words import word_set, words

# The indexes of the columns of each field, best first.
Columns = dict[str, list[int]]

# Where a table has several names of one field, the earliest here wins.
_NAMES = {
    "text": """text, body, description, feedback, review, message, content, comment, verbatim,
        details, comments, complaint, suggestion, response, answer, note, notes, report,
        beschreibung, kommentar, nachricht, commentaire, avis, texte, comentario, texto,
        descripcion, mensaje, 内容, 评论, 反馈, 描述, 本文, コメント""",
    "title": """title, subject, summary, headline, issue, problem, bug, titel, betreff, titre,
        sujet, objet, titulo, asunto, 标题, タイトル, 件名""",
    "author": """author, reporter, requester, reviewer, customer, user name, username, user, from,
        sender, submitted by, reported by, created by, creator, respondent, full name, name,
        nickname, email, e mail, email address, autor, kunde, auteur, client, cliente, nom,
        nombre, 作者, 用户, 名前""",
    "date": """date, created at, created, created on, submitted at, submitted, submitted on,
        date created, date submitted, reported, reported at, received, received at, opened,
        opened at, posted, posted at, sent, sent at, timestamp, datetime, date time, time, at,
        datum, fecha, 日期, 时间, 日付""",
    "rating": "rating, stars, star rating, star, score, sterne, bewertung, 评分, 評価",
    "nps": "nps, nps score, net promoter score",
    "sentiment": "sentiment",
    "severity": "severity, priority, urgency",
    "status": "state reason, resolution, state, status",
    "source": """html url, url, link, permalink, review link, issue key, key, ticket id, review id,
        issue id, response id, number, id""",
    "tags": "tags, labels, tag, label",
    "features": "features, feature",
}
FIELDS = tuple(_NAMES)

# A longer name counts by its last word: "Customer feedback", "Review date".
_ENDINGS = {
    "text": word_set("text body description feedback review message content comment comments"),
    "title": word_set("title subject summary"),
    "author": word_set("author reporter reviewer"),
    "date": word_set("date timestamp created submitted"),
    "rating": word_set("rating stars"),
}
_PEOPLE = word_set("author reporter requester reviewer customer user sender respondent contact")
_ABOUT_SOMETHING_ELSE = word_set("""
    reply developer agent internal due closed resolved updated update modified last end birth
    signup renewal count number total has job average
""")
_BRACKETED = re.compile(r"[(\[（][^()\[\]（）]*[)\]）]")
_LONGEST_NAME = 200
_LONGEST_SHOWN = 80


def find_columns(header: Sequence[str], layout: Layout) -> Columns:
    """Return the columns for each field that the header has, by --column and by general names."""
    chosen = chosen_columns(header, layout)
    taken = {place for places in chosen.values() for place in places}
    found = guess_columns({at: name for at, name in enumerate(header) if at not in taken})
    return {field: places for field, places in (found | chosen).items() if places}


def chosen_columns(header: Sequence[str], layout: Layout, labels: Sequence[str] = ()) -> Columns:
    """Return the columns that --column names. A field that it turns off has none."""
    chosen: Columns = {field: [] for field, _ in layout.columns}
    for field, name in layout.columns:
        chosen[field] += _places_of(name, header) or _places_of(name, labels)
    return chosen


def guess_columns(names: Mapping[int, str]) -> Columns:
    guesses = sorted(
        (*meaning, place)
        for place, name in names.items()
        if (meaning := _meaning(name[:_LONGEST_NAME]))
    )
    found: Columns = {}
    for field, _, place in guesses:
        # Trackers spread these over several columns.
        if field not in found or field in ("tags", "status", "severity"):
            found.setdefault(field, []).append(place)
    return found


def field_for(name: str) -> str:
    """Return the field that a column's name stands for, or an empty string."""
    return meaning[0] if (meaning := _meaning(name[:_LONGEST_NAME])) else ""


def has_words(fields: Iterable[str]) -> bool:
    """Say whether these fields are enough to make a page from."""
    return not {"text", "title"}.isdisjoint(fields)


def check_columns(table: Table, columns: Columns, layout: Layout) -> None:
    """Refuse a table that lacks a column named by the user, or lacks a text or title column."""
    source, header = table.name, table.header
    listing = ", ".join(shown(name) for name in header[:30] if name) or "none"
    for _, name in layout.columns:
        if name and not _places_of(name, header) and not _places_of(name, table.labels):
            raise InputError(f"{source} has no column '{name}'. Its columns are: {listing}.")
    if not has_words(columns):
        raise InputError(
            f"{source} has no column that hub knows as the text. Its columns are: {listing}. "
            "Name one with --column text=NAME, or add a header row that calls it 'text'."
        )


def read_choice(choice: str) -> tuple[str, str]:
    """Return the field and the column in `text=Comment`."""
    field, equals, name = (part.strip() for part in choice.partition("="))
    if not equals or field.lower() not in FIELDS:
        raise InputError(
            f"--column takes FIELD=NAME, not '{choice}'. The fields are: {', '.join(FIELDS)}."
        )
    return field.lower(), name


def shown(name: str) -> str:
    """Quote a column's name for a message. --column accepts the shortened name too."""
    return repr(shorten(name, _LONGEST_SHOWN))


def _places_of(name: str, header: Sequence[str]) -> list[int]:
    """Return the columns of this name, or else the only one that starts with these words."""
    wanted = words(name)
    exact = [place for place, other in enumerate(header) if name and other == name]
    if exact or not wanted:
        return exact
    named = [words(other) for other in header]
    alike = [place for place, other in enumerate(named) if other == wanted]
    starting = [place for place, other in enumerate(named) if other[: len(wanted)] == wanted]
    return alike or (starting if len(starting) == 1 else [])


@functools.lru_cache(maxsize=1000)
def _meaning(name: str) -> tuple[str, int] | None:
    """Return the field that a column's name stands for, and the name's rank for that field."""
    parts = words(_BRACKETED.sub(" ", name))
    known = _known_names()
    if meaning := known.get("".join(parts)):
        return meaning
    if parts[-2:] == ["and", "time"]:
        parts = parts[:-2]
    if not 2 <= len(parts) <= 4 or not _ABOUT_SOMETHING_ELSE.isdisjoint(parts):
        return None
    if parts[0] in _PEOPLE and parts[-1] in ("name", "email"):
        return "author", len(known) + (parts[-1] == "email")
    field = next((field for field, ends in _ENDINGS.items() if parts[-1] in ends), None)
    return (field, len(known)) if field else None


@functools.cache
def _known_names() -> dict[str, tuple[str, int]]:
    return {
        "".join(words(name)): (field, rank)
        for field, names in _NAMES.items()
        for rank, name in enumerate(names.split(","))
    }
