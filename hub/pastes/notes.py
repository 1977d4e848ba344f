"""Tells the caller which earlier pages a new report resembles. Nothing is merged."""

from hub.changeset.changeset import Changeset
from hub.changeset.result import Match
from hub.markdown.escape import shorten
from hub.schema.page import Page
from hub.search.similar import similar

_MOST_SAID = 3
_THOUGHT_SOLVED = ("fixed", "addressed")


def note_repeats(changes: Changeset, type: str, title: str, text: str, *, warn: bool) -> None:
    found = similar(changes.snapshot, type, title, text)
    changes.similar += (Match(one.page.name, one.score) for one in found)
    for page in [one.page for one in found if one.is_close][:_MOST_SAID]:
        said = f'Resembles [[{page.name}]]: "{shorten(page.title, 70)}" ({page.status}).'
        changes.notes.append(said + (relapse(page) if warn else ""))


def relapse(earlier: Page) -> str:
    if earlier.status not in _THOUGHT_SOLVED:
        return ""
    return f" Warning: that one is marked {earlier.status}, so this may be a regression."
