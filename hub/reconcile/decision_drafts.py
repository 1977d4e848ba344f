"""Draft a change's lasting design decisions as pages, for a person to accept or reject.

`decision_queue.py` chooses among the candidates. The rest are reported as local.
"""

import functools
import heapq
import math
from collections.abc import Sequence
from dataclasses import dataclass

from hub.changeset.changeset import Changeset
from hub.changeset.event import PageEvent
from hub.changeset.new_page import bullets, make_page
from hub.changeset.templates import Parts
from hub.common.dates import readings
from hub.common.names import did_you_mean, fold_name, page_name_of
from hub.common.phrases import joined, some_of
from hub.errors import InputError
from hub.markdown.escape import code_span, one_line, prose, shorten
from hub.markdown.links import wikilink
from hub.markdown.values import Value
from hub.markdown.view_markers import marked_view
from hub.openspec.decision_rank import Ranked, rank_decisions
from hub.openspec.rationale import Reasoning, parse_reasoning
from hub.openspec.reader import Change, OpenSpec
from hub.openspec.titles import LONGEST_STATEMENT, first_sentence, opening, statement_of
from hub.reconcile import decision_overlap
from hub.schema.page import Page, list_of, text_of
from hub.store.snapshot import Snapshot
from hub.text.words import terms

_MOST_FEATURES = 6


@dataclass(frozen=True)
class Candidate:
    """A decision in a change's design. It is `promoted` if the caller asked for its draft."""

    change: Change
    ranked: Ranked
    promoted: bool = False
    leaning: Sequence[str] = ()  # The folders of the later changes that lean on it.

    @property
    def heading(self) -> str:
        return shorten(self.ranked.decision.title, LONGEST_STATEMENT)

    @functools.cached_property
    def statement(self) -> str:
        decision = self.ranked.decision
        return statement_of(decision.title, parse_reasoning(decision.body).choice)

    @property
    def title(self) -> str:
        return self.statement or self.heading

    @property
    def names(self) -> set[str]:
        return {self.title, self.heading}


def candidates(change: Change, promote: Sequence[str] = ()) -> list[Candidate]:
    """The change's decisions, best first. `promote` names some by number or by title."""
    ranked = rank_decisions(change)
    picked = [_find_decision(change, ranked, wanted) for wanted in promote]
    return [Candidate(change, each, each in picked) for each in ranked]


def draft(snapshot: Snapshot, candidate: Candidate) -> Changeset:
    """Make the candidate's page, and note any accepted decision that it repeats or contradicts."""
    changes, change = Changeset(snapshot), candidate.change
    reasoning = parse_reasoning(candidate.ranked.decision.body)
    values: dict[str, Value] = {
        "features": [wikilink(name) for name in _nearest_features(snapshot, candidate)],
        "alternatives": [one_line(option) for option in reasoning.alternatives],
        "trust": "inferred",
        "source": source_of(change),
    }
    # A draft has the date of its change, unless that date is invalid or in the future.
    days = [day for day in readings(change.date or "") if day <= snapshot.today]
    event = PageEvent(
        title=candidate.title,
        summary=_summary(candidate.heading, reasoning.choice),
        status="proposed",
        date=str(days[0]) if days else "",
    )
    path = make_page(changes, "decision", event, values, _template_parts(candidate, reasoning))
    changes.notes.append(f'Proposed [[{page_name_of(path)}]]: "{candidate.title}".')
    stance = decision_overlap.Stance(candidate.title, reasoning.choice, reasoning.alternatives)
    for page in reversed(snapshot.pages("decision", status="accepted", only_open=True)):
        choice = snapshot.document(page.path).section("Decision")
        theirs = decision_overlap.Stance(page.title, choice, list_of(page, "alternatives"))
        if relation := decision_overlap.relation(stance, theirs, page.name):
            changes.notes.append(f"  It {relation}.")
    return changes


def report_undrafted(
    report: Changeset, offered: Sequence[Candidate], known: Sequence[Page], proposed: Sequence[str]
) -> list[str]:
    """Add a note on each decision that this run did not draft. Return the local ones' titles."""
    local = []
    for candidate in sorted(offered, key=lambda c: (c.change.folder, c.ranked.decision.position)):
        page, number = existing_page(candidate, known), candidate.ranked.decision.position + 1
        if page is None:
            local.append(candidate)
            report.notes.append(
                f'Stays local to {candidate.change.id}: {number}. "{candidate.heading}"'
            )
        elif page.name not in proposed:
            report.notes.append(f'"{candidate.title}" is already {page.status}: [[{page.name}]].')
    if local:
        name = local[0].change.name
        report.notes.append(f"To draft a local decision: `hub archive {name} --promote NUMBER`.")
    return [candidate.heading for candidate in local]


def follow_moves(changes: Changeset, openspec: OpenSpec) -> None:
    """Update each draft's `source` once OpenSpec has moved its design.md to the archive."""
    active = f"{openspec.root}/changes"
    moved = {f"{active}/{name}/design.md": f for f in openspec.folders for name in (f.id, f.name)}
    for page in changes.snapshot.pages("decision"):
        if folder := moved.get(text_of(page, "source")):
            changes.set(page.path, {"source": f"{folder.folder}/design.md"}, touch=False)


def existing_page(candidate: Candidate, decisions: Sequence[Page]) -> Page | None:
    """The candidate's own earlier draft, or an unaccepted page that states the same decision."""
    for page in decisions:
        titles = [page.title, *list_of(page, "aliases")]
        is_own = text_of(page, "source") == source_of(candidate.change)
        if is_own and {*map(fold_name, titles)} & {*map(fold_name, candidate.names)}:
            return page
        is_unaccepted = page.status != "accepted" and not (is_own or candidate.promoted)
        if is_unaccepted and any(
            decision_overlap.is_same(name, title) for name in candidate.names for title in titles
        ):
            return page
    return None


def source_of(change: Change) -> str:
    return f"{change.folder}/design.md"


def _find_decision(change: Change, ranked: Sequence[Ranked], wanted: str) -> Ranked:
    words = fold_name(wanted.strip())
    titled = [(fold_name(each.decision.title), each) for each in ranked]
    found = (
        [each for title, each in titled if words in (str(each.decision.position + 1), title)]
        or [each for title, each in titled if words in title]
        or [each for title, each in titled if words.endswith(title)]
    )
    if len(found) == 1:
        return found[0]
    problem = "fits several decisions" if found else "is no decision"
    titles = [each.decision.title for each in ranked]
    hint = did_you_mean(wanted, titles) or " Give its number or its title."
    raise InputError(f"'{wanted}' {problem} in the design of {change.id}.{hint}")


def _nearest_features(snapshot: Snapshot, candidate: Candidate) -> Sequence[str]:
    """The change's features whose requirements share the most words with the decision."""
    decision, deltas = candidate.ranked.decision, candidate.change.deltas
    said = set(terms(f"{decision.title} {decision.body}"))

    def likeness(page: Page) -> float:
        own = [name for name in list_of(page, "capabilities") if name in deltas]
        names = [
            each for name in own for each in (name, *deltas[name].added, *deltas[name].modified)
        ]
        words = set(terms(" ".join(names)))
        return len(words & said) / math.sqrt(1 + len(words))

    features = [
        page
        for page in snapshot.pages("feature", order="path", retired=False)
        if candidate.change.id in list_of(page, "changes")
    ]
    return sorted(page.name for page in heapq.nlargest(_MOST_FEATURES, features, likeness))


def _template_parts(candidate: Candidate, reasoning: Reasoning) -> Parts:
    change = candidate.change
    context = reasoning.context or opening(change.design, "context")
    argued = [o for o in reasoning.rejected if o.rstrip(".。") not in reasoning.alternatives]
    against = "\n".join(f"- {option}" for option in bullets(argued))
    why = [prose(reasoning.why), f"Against the other options:\n\n{against}" if against else ""]
    consequences = filter(None, f"\n{reasoning.consequences}".split("\n- "))
    return {
        "text": f"{_reason(candidate)}\n\n{marked_view('source', '')}",
        "context": prose(context or opening(change.proposal, "why")),
        "choice": prose(reasoning.choice),
        "why": "\n\n".join(filter(None, why)),
        "consequences": bullets(item for item in consequences if item.strip()),
    }


def _summary(title: str, choice: str) -> str:
    """Add the choice to a short title such as "Config format", so that the index shows it."""
    answer = first_sentence(choice)
    is_sentence = answer[:1].isalpha() and not answer.endswith((":", "：")) and title not in answer
    return shorten(f"{title}: {answer}", 160) if is_sentence and len(title) < 40 else ""


def _reason(candidate: Candidate) -> str:
    origin = f"Drafted from the design of the change {code_span(candidate.change.id)}"
    if candidate.promoted:
        return f"{origin}, on request."
    if candidate.leaning:
        later = [code_span(folder.rpartition("/")[2]) for folder in sorted(candidate.leaning)]
        return f"{origin}, and proposed because later changes lean on it: {some_of(later, 3)}."
    if not candidate.ranked.reasons:
        return f"{origin}."
    return f"{origin}, and proposed because it {joined(candidate.ranked.reasons[:3])}."
