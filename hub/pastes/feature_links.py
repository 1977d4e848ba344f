"""Links a paste to the features that the caller named, or else to those that hub guesses.

A paste about several features also gets a section "By feature", which quotes the sentences about
each. This module writes that section, and trims it when a feature is unlinked.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hub.changeset.changeset import Changeset
from hub.changeset.edit_page import next_heading, without_span
from hub.changeset.field_values import find_all, links_to
from hub.changeset.new_page import Values
from hub.changeset.result import Match
from hub.changeset.templates import Parts
from hub.common.names import fold_name
from hub.common.phrases import joined
from hub.markdown.document import Document
from hub.markdown.escape import literal, quotation
from hub.markdown.links import wikilink
from hub.pastes.event import with_title
from hub.pastes.prepared import Prepared
from hub.schema.page import Page
from hub.store.catalog import NAME
from hub.store.excerpts import BY_FEATURE
from hub.store.snapshot import FEATURE_KEYS

MOST_CANDIDATES = 5
_MOST_NAMED = 3
# Under this score, or this share of the best, a feature is right less than one time in ten.
_LEAST_SHOWN = 0.15
_LEAST_SHARE_SHOWN = 0.7
_MOST_SENTENCES = 8
_SENTENCE_LENGTH = 400


@dataclass(frozen=True)
class Links:
    given: list[Page]
    guessed: list[Page]
    # By a feature's name, the sentences about it, where the paste concerns several.
    topics: dict[str, list[str]]

    @property
    def all(self) -> list[Page]:
        return [*self.given, *self.guessed]

    @property
    def values(self) -> Values:
        return {"features": links_to(self.given), "inferred_features": links_to(self.guessed)}

    @property
    def parts(self) -> Parts:
        return {"by_feature": _by_feature_section(self.all, self.topics)}


def link_features(changes: Changeset, paste: Prepared, text: str) -> Links:
    """Return the features to link. The candidates and a note on the guess go into `changes`."""
    from hub.pastes.route.profiles import router_for

    snapshot, event = changes.snapshot, paste.event
    given = find_all(snapshot, event.features, "feature")
    routing = router_for(snapshot).route(
        with_title(event, text), [feature.name for feature in given]
    )
    changes.candidates = [Match(*ranked) for ranked in routing.ranked[:MOST_CANDIDATES]]
    names = [] if given else routing.sure
    guessed = [page for name in names for page in snapshot.called(name, NAME, "feature")[:1]]
    if not given and (note := _note(guessed, plausible(changes.candidates))):
        advice = "" if paste.arrival.is_one_of_many else " `hub triage` settles it."
        changes.notes.append(note + advice)
    return Links(given, guessed, routing.topics)


def plausible(candidates: Sequence[Match]) -> list[str]:
    """Return the names worth showing. A stray word, or a model, gives every feature some score."""
    best = max((match.score for match in candidates), default=0.0)
    least = max(_LEAST_SHOWN, _LEAST_SHARE_SHOWN * best)
    return [match.name for match in candidates if match.score >= least]


def drop_unlinked_topics(changes: Changeset, before: Page) -> None:
    """Remove the subsection of each feature that these changes unlink from a page."""
    document = changes.document(before.path)
    if not document.heading(BY_FEATURE):
        return
    linked, still_linked = (
        changes.snapshot.targets(page, *FEATURE_KEYS)
        for page in (before, changes.page(before.path))
    )
    unlinked = {fold_name(feature.title) for feature in linked if feature not in still_linked}
    for start, end in reversed(_quotations_under(document, unlinked)):
        document = without_span(document, start, end)
    section = document.heading(BY_FEATURE)
    if unlinked and section:
        end = next_heading(document, section.end)
        if not document.text[section.end : end].strip() and not document.section(BY_FEATURE):
            document = without_span(document, section.start, end)
    changes.save(document)


def _note(guessed: Sequence[Page], near: Sequence[str]) -> str:
    if guessed:
        return f"Linked to {joined([wikilink(feature.name) for feature in guessed])}, as a guess."
    nearest = ", ".join(map(wikilink, near[:_MOST_NAMED]))
    return f"No feature is sure. Nearest: {nearest}." if near else ""


def _by_feature_section(features: Sequence[Page], topics: Mapping[str, Sequence[str]]) -> str:
    """Write the section. A feature is a plain heading, since the frontmatter has the link."""
    from hub.pastes.understand.gist import clip

    subsections = []
    for feature in features:
        if sentences := topics.get(feature.name, [])[:_MOST_SENTENCES]:
            words = " ".join(clip(sentence, _SENTENCE_LENGTH) for sentence in sentences)
            subsections.append(f"### {literal(feature.title)}\n\n{quotation(words)}")
    return "\n\n".join(subsections)


def _quotations_under(document: Document, titles: set[str]) -> list[tuple[int, int]]:
    """Return the spans of the subsections with these titles that hold nothing but quotations."""
    spans = []
    section = ""
    for heading in document.structure.headings:
        if heading.level <= 2:
            section = fold_name(heading.text)
        elif section == fold_name(BY_FEATURE) and fold_name(heading.text) in titles:
            end = next_heading(document, heading.end)
            lines = document.text[heading.end : end].splitlines()
            if all(line.startswith(">") for line in lines if line.strip()):
                spans.append((heading.start, end))
    return spans
