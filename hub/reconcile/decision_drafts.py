"""A design decision, drafted as a page for a person to accept or reject."""

import math
from collections.abc import Sequence

from hub.changeset.changeset import Changeset
from hub.changeset.event import PageEvent
from hub.changeset.new_page import bullets, make_page
from hub.changeset.templates import Parts
from hub.common.dates import readings
from hub.common.names import stem
from hub.common.phrases import joined
from hub.markdown.escape import code_span, one_line, prose, shorten
from hub.markdown.links import wikilink
from hub.markdown.values import Value
from hub.markdown.view_markers import fenced
from hub.openspec.rationale import Reasoning, parse_reasoning
from hub.openspec.reader import OpenSpec
from hub.openspec.summaries import first_sentence
from hub.openspec.titles import opening
from hub.reconcile import decision_overlap
from hub.reconcile.candidates import Candidate, source_of
from hub.schema.page import list_of, text_of
from hub.store.snapshot import Snapshot
from hub.text.words import terms

_MOST_FEATURES = 6


def draft(snapshot: Snapshot, candidate: Candidate) -> Changeset:
    changes, change = Changeset(snapshot), candidate.change
    reasoning = parse_reasoning(candidate.ranked.decision.body)
    values: dict[str, Value] = {
        "features": [wikilink(stem(path)) for path in _nearest_features(snapshot, candidate)],
        "alternatives": [one_line(option) for option in reasoning.alternatives],
        "trust": "inferred",
        "source": source_of(change),
    }
    # A draft takes the day of its change, unless the folder's name is no real day.
    days = [day for day in readings(change.date or "") if day <= snapshot.today]
    event = PageEvent(
        title=candidate.title,
        summary=_summary(candidate.title, reasoning.choice),
        status="proposed",
        date=str(days[0]) if days else "",
    )
    path = make_page(changes, "decision", event, values, _parts(candidate, reasoning))
    changes.notes.append(f'Proposed [[{stem(path)}]]: "{candidate.title}".')
    stance = decision_overlap.Stance(candidate.title, reasoning.choice, reasoning.alternatives)
    for page in snapshot.select("WHERE type = 'decision' AND status = 'accepted' AND open"):
        choice = snapshot.document(page.path).section("Decision")
        theirs = decision_overlap.Stance(page.title, choice, list_of(page, "alternatives"))
        if relation := decision_overlap.relation(stance, theirs, page.name):
            changes.notes.append(f"  It {relation}.")
    return changes


def follow_moves(changes: Changeset, openspec: OpenSpec) -> None:
    """Point drafts at their design.md once OpenSpec has archived it."""
    active = f"{openspec.root}/changes"
    moved = {f"{active}/{name}/design.md": f for f in openspec.folders for name in (f.id, f.name)}
    for page in changes.snapshot.pages("decision"):
        if folder := moved.get(text_of(page, "source")):
            changes.set(page.path, {"source": f"{folder.folder}/design.md"}, touch=False)


def _nearest_features(snapshot: Snapshot, candidate: Candidate) -> Sequence[str]:
    """Of a sweeping change's many features, those whose requirements share the decision's words."""
    decision, deltas = candidate.ranked.decision, candidate.change.deltas
    said = set(terms(f"{decision.title} {decision.body}"))

    def likeness(path: str) -> float:
        page = snapshot.at(path)
        own = [name for name in list_of(page, "capabilities") if name in deltas] if page else []
        names = [
            each for name in own for each in (name, *deltas[name].added, *deltas[name].modified)
        ]
        words = set(terms(" ".join(names)))
        return len(words & said) / math.sqrt(1 + len(words))

    return sorted(sorted(candidate.features, key=likeness, reverse=True)[:_MOST_FEATURES])


def _parts(candidate: Candidate, reasoning: Reasoning) -> Parts:
    change = candidate.change
    context = reasoning.context or opening(change.design, "context")
    argued = [o for o in reasoning.rejected if o.rstrip(".。") not in reasoning.alternatives]
    against = "\n".join(f"- {option}" for option in bullets(argued))
    why = [prose(reasoning.why), f"Against the other options:\n\n{against}" if against else ""]
    consequences = filter(None, f"\n{reasoning.consequences}".split("\n- "))
    return {
        "text": f"{_reason(candidate)}\n\n{fenced('source', '')}",
        "context": prose(context or opening(change.proposal, "why")),
        "choice": prose(reasoning.choice),
        "why": "\n\n".join(filter(None, why)),
        "consequences": bullets(item for item in consequences if item.strip()),
    }


def _summary(title: str, choice: str) -> str:
    """A title such as "Config format" names a topic. The index should show the answer too."""
    answer = first_sentence(choice.partition("```")[0])
    is_sentence = answer[:1].isalpha() and not answer.endswith((":", "：")) and title not in answer
    return shorten(f"{title}: {answer}", 160) if is_sentence and len(title) < 40 else ""


def _reason(candidate: Candidate) -> str:
    origin = f"Drafted from the design of the change {code_span(candidate.change.id)}"
    if candidate.promoted:
        return f"{origin}, on request."
    if not candidate.ranked.reasons:
        return f"{origin}."
    return f"{origin}, and proposed because it {joined(candidate.ranked.reasons[:3])}."
