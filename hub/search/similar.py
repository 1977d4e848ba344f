"""Finds the earlier pages of a type that resemble a new paste."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from hub.markdown.escape import one_line
from hub.schema.page import Page, text_of
from hub.search.index import Entry, Index, Terms, terms_of
from hub.search.indexed_text import page_passages, raw_text
from hub.search.matches import rarest
from hub.search.semantic import closeness, embedder_for
from hub.store.layout import RAW
from hub.store.queries import Condition
from hub.store.snapshot import Snapshot
from hub.text.row_header import without_heading

COMPARED_TYPES = ("bug", "feedback", "vision")

_SHOWN = 5
_SCORED = 20
# A report says what it is about early on. The rest is mostly logs.
_OPENING = 4000
_EMBEDDED_OPENING = 450
_MOST_TERMS = 16
_MOST_POSTINGS = 600
_MEANING_SHARE = 0.4
_LEAST_SCORE = 0.05
_CHANCE = 0.23
_CHANCE_PER_TENFOLD = 0.065
_CHANCE_IF_THIN = 0.3
_CHANCE_IN_MEANING = 0.2


class Resemblance(NamedTuple):
    page: Page
    score: float  # from 0 to 1
    is_close: bool  # closer than chance explains


def similar(snapshot: Snapshot, type: str, title: str, text: str) -> list[Resemblance]:
    """Returns the five closest pages, best first."""
    index = _type_index(snapshot, type)
    if not index.size()[0]:
        return []
    new = _entry(title, text)
    counts = Counter(terms_of(new).weighted())
    frequencies = index.frequencies(counts)
    weights = _unit_weights(counts, index.rarity(frequencies))
    entries = _candidates(index, frequencies, weights)

    close = _by_meaning(snapshot, index, new)
    entries += sorted(close, key=lambda entry: -close[entry])[:_SCORED]
    share = _MEANING_SHARE if close else 0
    scores = {
        entry: (1 - share) * _cosine(weights, index.terms(entry)) + share * close.get(entry, 0)
        for entry in entries
    }
    # Any two reports on one product are somewhat close in meaning.
    floor = _CHANCE_IN_MEANING * share
    return [
        Resemblance(page, round(score, 3), score > floor + _chance(index, entry, counts))
        for entry, score in sorted(scores.items(), key=lambda item: -item[1])[:_SHOWN]
        if score >= _LEAST_SCORE
        for page in snapshot.pages(id=entry)
    ]


def prepare(snapshot: Snapshot) -> None:
    """Builds the indexes and vectors ahead of a `Draft.trial`, which would roll them back."""
    for type in COMPARED_TYPES:
        _by_meaning(snapshot, _type_index(snapshot, type), _entry("", ""))


def _type_index(snapshot: Snapshot, type: str) -> Index:
    """Returns the index of one type. It holds the pasted text, since a page is only a summary."""
    index = Index(snapshot.cache, f"similar_{type}", "pages", type)
    index.catch_up(lambda path: _pasted_entry(snapshot, path))
    return index


def _pasted_entry(snapshot: Snapshot, path: str) -> Entry:
    page = snapshot.at(path)
    assert page
    if "merged_into" in page.meta:
        return _entry("", "")
    raw = text_of(page, "raw")
    pasted = raw_text(snapshot, raw) if raw.startswith(f"{RAW}/") else ""
    return _entry(page.title, without_heading(pasted) or " ".join(page_passages(snapshot, page)))


def _entry(title: str, text: str) -> Entry:
    title = one_line(title)
    return Entry(title, "", [one_line(text[:_OPENING]).removeprefix(f"{title} ")])


def _unit_weights(counts: Mapping[str, int], rarity: Mapping[str, float]) -> dict[str, float]:
    # The added 1 keeps shared words from counting for nothing in a hub of a few pages.
    weights = {term: (1 + math.log(count)) * (1 + rarity[term]) for term, count in counts.items()}
    length = math.hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items()}


def _candidates(
    index: Index, frequencies: Mapping[str, int], weights: Mapping[str, float]
) -> list[int]:
    by_weight = sorted(
        filter(frequencies.__getitem__, frequencies), key=lambda term: -weights[term]
    )
    rare = rarest(
        {term: frequencies[term] for term in by_weight[:_MOST_TERMS]}, _MOST_TERMS, _MOST_POSTINGS
    )
    return index.matching([[term] for term in rare], _SCORED, Condition())


def _cosine(weights: Mapping[str, float], terms: Terms) -> float:
    """Only the new text is weighted by rarity, so a stored entry never needs updating."""
    counts = Counter(terms.weighted())
    # Most terms come once or twice, so those with the same count are summed together.
    alike = Counter(counts.values())
    length = math.sqrt(sum(number * (1 + math.log(count)) ** 2 for count, number in alike.items()))
    shared = (w * (1 + math.log(counts[term])) for term, w in weights.items() if term in counts)
    return sum(shared) / (length or 1)


def _chance(index: Index, entry: int, counts: Mapping[str, int]) -> float:
    """Returns the score that chance explains. It rises with more pages or few shared words."""
    shared = counts.keys() & index.terms(entry).weighted()
    is_thin = len(shared) < 2 or len(counts) < 3
    return _CHANCE + _CHANCE_PER_TENFOLD * math.log10(index.size()[0]) + _CHANCE_IF_THIN * is_thin


def _by_meaning(snapshot: Snapshot, index: Index, new: Entry) -> dict[int, float]:
    embedder = embedder_for(snapshot) if index.size()[0] else None
    if not embedder:
        return {}
    asked = embedder.embed(_title_and_opening(new.title, new.passages))
    cosines = closeness(index, embedder, _title_and_opening, index.within(Condition()), asked)
    return {entry: float(pairs[0, 0] + pairs[1, 1]) / 2 for entry, pairs in cosines.items()}


def _title_and_opening(title: str, passages: list[str]) -> list[str]:
    return [title, f"{title}\n{passages[0][:_EMBEDDED_OPENING]}"]
