"""The generated views on a milestone's page."""

from hub.common.phrases import and_more
from hub.markdown.escape import cell, code_span, literal
from hub.markdown.links import wikilink
from hub.markdown.tables import row, table_header
from hub.schema.page import Page, text_of
from hub.store.snapshot import Snapshot
from hub.views.relations import bugs_in, risks_to, scope
from hub.views.typed_text import lines_with_other_words
from hub.views.verdict import WORDING, Ground, has_verdict, is_worked_on, verdict_on
from hub.views.view import GUESS, Listing, View, bullet

_MOST_GROUNDS = 200
_CAVEAT = "Tasks and days move on without this file. {} gives today's list, and the verdict."
_NOTHING, _CLOSED = "- Nothing.", "_It is closed._"
_HELD = "in-progress, though marked "


def _waits(snapshot: Snapshot, milestone: Page) -> Listing:
    """Lists what the verdict rests on. The verdict itself is never written to a file."""
    if not has_verdict(snapshot, milestone):
        return Listing([], empty=_CLOSED)
    grounds = verdict_on(snapshot, milestone).grounds
    lines = [_line(ground) for ground in grounds[:_MOST_GROUNDS]] or [_NOTHING]
    if grounds[_MOST_GROUNDS:]:
        lines.append(f"-{and_more(len(grounds) - _MOST_GROUNDS)}")
    caveat = _CAVEAT.format(code_span(f"hub show {milestone.name}"))
    return Listing([*lines, "", caveat], cap=len(lines) + 2)


def _line(ground: Ground) -> str:
    if not ground.name:
        return f"- {ground.detail.capitalize()}."
    return f"- {ground.subject} — {ground.in_full}"


def _typed_lines(waits: str) -> str:
    """All that hub writes in this view may move, so only what a person typed there is steady."""
    return lines_with_other_words(waits, " ".join([WORDING, _CAVEAT, _NOTHING, _CLOSED]))


def _scope(snapshot: Snapshot, milestone: Page) -> Listing:
    """Lists the milestone's features. Their readiness is stored on the features' own pages."""
    rows = [
        row(
            wikilink(feature.name),
            cell(readiness_today(snapshot, feature, milestone, marked)),
            cell(literal(feature.status)),
        )
        for feature, marked in scope(snapshot, milestone)
    ]
    header = table_header("Feature", "Readiness", "Status")
    return Listing(rows, header, "_No feature is in scope yet._", cap=50)


def readiness_today(snapshot: Snapshot, feature: Page, milestone: Page | None, marked: str) -> str:
    """A feature's readiness as markdown. Unfinished work overrules "ready" on its page."""
    is_live = milestone and snapshot.is_open(milestone) and snapshot.is_open(feature)
    is_held = marked == "ready" and is_live and is_worked_on(snapshot, feature)
    return _HELD + marked if is_held else literal(marked)


def as_marked(view: str) -> str:
    return view.replace(_HELD, "")


def _risks(snapshot: Snapshot, milestone: Page) -> Listing:
    risks = risks_to(snapshot, milestone)
    return Listing([bullet(r, text_of(r, "severity"), r.status) for r in risks], empty="_None._")


def _bugs(snapshot: Snapshot, milestone: Page) -> Listing:
    bugs, guesses = bugs_in(snapshot, milestone)
    lines = [
        bullet(bug, text_of(bug, "severity"), bug.status, GUESS if bug.path in guesses else "")
        for bug in bugs
    ]
    return Listing(lines, empty="_None._")


MILESTONE_VIEWS = (
    View("waits", "milestone", "What it waits for", _waits, steady_part=_typed_lines),
    View("scope", "milestone", "Scope", _scope, steady_part=as_marked),
    View("risks", "milestone", "Risks", _risks),
    View("bugs", "milestone", "Open bugs", _bugs),
)
