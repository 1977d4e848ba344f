"""Decides which columns of a table are read as which field, and which others are kept."""

import re
from dataclasses import dataclass

from hub.pastes.read.cells import has_letters
from hub.pastes.read.columns import Columns, chosen_columns, field_for, guess_columns, has_words
from hub.pastes.read.exports import UNKNOWN, Export, export_with, places_named
from hub.pastes.read.records import Layout, Table
from hub.text.words import word_set, words

# Not `description`: below an item's own keys, that describes a label or a project.
_NESTED_TEXTS = word_set("body text comment message content remark")
_ABOUT_TEXT = word_set("""
    text body description feedback message comment comments note notes reply replies answer remark
    remarks steps environment criteria design expected actual details
""")
_NOT_TEXT = word_set("id url link count date time at type")
_QUESTION = re.compile(r"[?？]")


@dataclass(frozen=True)
class Fields:
    export: Export
    columns: Columns
    # Further columns of free text, such as comments. They go to `raw/`, and not to the page.
    kept: list[int]
    # Those of them that serve as the text of a row that has no other.
    spare: list[int]


def find_fields(table: Table, layout: Layout) -> Fields:
    """Go by the user's --column, then by the tool that wrote the table, then by general names."""
    export = export_with(tuple(table.header)) if table.is_an_export else UNKNOWN
    columns = chosen_columns(table.header, layout, table.labels)
    is_text_chosen = "text" in columns
    hollow = _hollow(table)
    ignored = {*places_named(export.ignored, table.header), *hollow}

    def fill(found: Columns) -> None:
        taken = {place for places in columns.values() for place in places}
        for field, places in found.items():
            if free := [place for place in places if place not in taken]:
                columns.setdefault(field, free)

    def guess(names: dict[int, str]) -> None:
        left_out = ignored.union(*columns.values())
        fill(guess_columns({at: name for at, name in names.items() if at not in left_out}))

    fill({field: places_named(names, table.header) for field, names in export.fields.items()})
    guess({at: name for at, name in enumerate(table.header) if at not in table.nested})
    guess(dict(enumerate(table.labels)))
    if not has_words(columns):
        guess(_keys_beside_a_text(table))
    if not has_words(columns):
        fill({"text": sorted(table.texts)})

    columns = {field: places for field, places in columns.items() if places}
    read = set[int]().union(*columns.values())
    others = [] if is_text_chosen else [at for at in range(len(table.header)) if at not in read]
    texts = {*table.texts, *places_named(export.texts, table.header)}
    named = [at for at in others if at in texts or _names_a_text(table, at)]
    # A question that has only numbers for answers is no text, and nor is a count of comments.
    kept = [
        at for at in named if at in hollow or any(has_letters(row.cell(at)) for row in table.rows)
    ]
    spare = [at for at in kept if at in table.texts or field_for(_last_key(table, at)) == "text"]
    return Fields(export, columns, kept, spare)


def _hollow(table: Table) -> set[int]:
    """Return the keys whose objects have no body or name in any row, and only keys below them."""
    parents = set(table.nested.values())
    return {at for at in parents if not any(row.cell(at) for row in table.rows)}


def _keys_beside_a_text(table: Table) -> dict[int, str]:
    """Return the keys of the outermost object that has a text, as `payload.text` has."""
    paths = {at: table.header[at].split(".") for at in table.nested}
    with_text = [path[:-1] for path in paths.values() if field_for(path[-1]) == "text"]
    parent = min(with_text, key=len, default=None)
    return {at: path[-1] for at, path in paths.items() if path[:-1] == parent}


def _last_key(table: Table, place: int) -> str:
    name = table.header[place]
    return name.rpartition(".")[2] if place in table.nested else name


def _names_a_text(table: Table, place: int) -> bool:
    name = _last_key(table, place)
    if place in table.nested:
        return name in _NESTED_TEXTS
    if _QUESTION.search(name + "".join(table.labels[place : place + 1])):
        return True
    parts = words(name)
    is_about_text = not _ABOUT_TEXT.isdisjoint(parts) and parts[-1] not in _NOT_TEXT
    return is_about_text or has_words([field_for(name)])
