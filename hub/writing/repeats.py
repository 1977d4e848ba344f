"""Tells the caller which earlier pages a new report resembles. Nothing is merged."""

from hub.pages.escaping import shorten
from hub.schema.page import Page
from hub.search.similar import chance_score, similar
from hub.writing.changeset import Changeset
from hub.writing.result import Match

_MOST_SAID = 3
_THOUGHT_SOLVED = ("fixed", "addressed")


def note_repeats(changes: Changeset, type: str, title: str, text: str) -> None:
    found = similar(changes.snapshot, type, title, text)
    changes.similar += (Match(page.name, score) for page, score in found)
    bar = chance_score(changes.snapshot, type)
    for page, score in found[:_MOST_SAID]:
        if score > bar:
            said = f'Resembles [[{page.name}]]: "{shorten(page.title, 70)}"'
            changes.notes.append(f"{said} ({page.status}).{relapse(page)}")


def relapse(earlier: Page) -> str:
    if earlier.status not in _THOUGHT_SOLVED:
        return ""
    return f" Warning: that one is marked {earlier.status}, so this may be a regression."
