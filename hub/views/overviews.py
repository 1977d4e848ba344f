"""The views of the whole hub: the index, its full lists and the risk register."""

import re

from hub.markdown.escape import cell, literal
from hub.markdown.links import wikilink
from hub.markdown.tables import row, table_header
from hub.schema.fields import DATED_TYPES
from hub.schema.page import Page, gravest_first, newest_first, text_of
from hub.store.snapshot import Snapshot
from hub.views.view import Listing, bullet, bullet_for, describe

INDEX_CAP = 50

_NEWEST = 10
_HEADINGS = {"feedback": "Feedback", "person": "People"}


def heading_for(snapshot: Snapshot, type: str) -> str:
    words = type.replace("-", " ").capitalize()
    if snapshot.schema.types[type].is_single or words.endswith("s"):
        return words
    return _HEADINGS.get(type) or re.sub(r"(?<=[^aeiou])y$", "ie", words) + "s"


def index_lines(snapshot: Snapshot, type: str) -> tuple[list[str], bool]:
    """Returns a type's lines in the index, and whether any pages were left out.

    A list that is too long keeps the newest pages and the open ones.
    """
    newest = snapshot.pages(type, retired=False, limit=INDEX_CAP + 1)
    if len(newest) <= INDEX_CAP:
        return _lines(type, newest), False
    still_open = snapshot.pages(type, only_open=True, limit=INDEX_CAP + 1)
    kept = {page.path: page for page in [*newest[:_NEWEST], *still_open]}
    return _lines(type, newest_first(list(kept.values())[:INDEX_CAP])), True


def full_index_lines(snapshot: Snapshot, type: str) -> list[str]:
    """Returns a line for each page of a type. Writes call it, so it avoids making `Page`s."""
    rows = snapshot.summaries(type, "newest" if type in DATED_TYPES else "name", retired=False)
    return [bullet_for(*row) for row in rows]


def register(snapshot: Snapshot) -> Listing:
    risks = gravest_first(snapshot.pages("risk", only_open=True))
    header = table_header("Severity", "Risk", "Status", "Threatens", "Last reviewed")
    return Listing([_risk_row(snapshot, r) for r in risks], header, "_No open risk._", cap=100)


def _lines(type: str, pages: list[Page]) -> list[str]:
    ordered = pages if type in DATED_TYPES else sorted(pages, key=lambda page: page.name)
    return [bullet(page, page.status) for page in ordered]


def _risk_row(snapshot: Snapshot, risk: Page) -> str:
    threatened = snapshot.targets(risk, "milestones", "features")
    return row(
        cell(literal(text_of(risk, "severity"))),
        f"{wikilink(risk.name)} — {cell(describe(risk))}",
        cell(literal(risk.status)),
        ", ".join(wikilink(page.name) for page in threatened),
        cell(literal(text_of(risk, "last_refreshed"))),
    )
