"""Finds passages that stand in both layers, for the rule `duplicate-truth`.

The brain's runs of five words go into a table, which each wiki page then probes, so the work
grows with the size of the hub and not with its pairs of pages. Only a pair that shares several
runs is parsed, to see whether the words are the pages' own.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hub.lint.rule import Fact
from hub.lint.shingles import WIDTH, Words, runs, template_shingles, words_in
from hub.lint.subject import Subject

_FEWEST_WORDS = 14
_FEWEST_SHINGLES = 6
# A reworded stretch of up to about a dozen words does not end a passage.
_GAP = 16
# A run of words on more pages of a layer than this is a turn of phrase, or a form.
_COMMON = 5
_FEW = 100


class Passage(NamedTuple):
    wiki: str
    wiki_offset: int
    brain: str
    brain_offset: int
    words: int


def shared_passages(hub: Subject, in_wiki: Fact, in_brain: Fact) -> Iterator[Passage]:
    """The two facts hold the shingles of each layer's pages."""

    @lru_cache(64)
    def own_words(path: str) -> Words:
        from hub.markdown.structure import blank

        document = hub.document(path)
        headings = [(h.start, h.end) for h in document.structure.headings]
        links = [(link.start, link.end) for link in document.links if link.kind != "markdown"]
        return words_in(blank(document.assertions, [*headings, *links]))

    for (wiki, brain), shared in sorted(_suspects(hub, in_wiki, in_brain).items()):
        here, there = own_words(wiki), own_words(brain)
        in_both = shared.intersection(there.shingles)
        places = [place for place, shingle in enumerate(here.shingles) if shingle in in_both]
        for run in runs(places, _GAP):
            if _words_covered(here, run) >= _FEWEST_WORDS:
                first, length = run[0], run[-1] + WIDTH - run[0]
                start, _ = here.spans[first]
                start_there, _ = there.spans[there.shingles.index(here.shingles[first])]
                yield Passage(wiki, start, brain, start_there, length)


def _words_covered(words: Words, run: list[int]) -> float:
    spans = {words.spans[place + n] for place in run for n in range(WIDTH)}
    # A Chinese character is about half a word.
    return sum(0.5 if end - start == 1 else 1 for start, end in spans)


def _hits(hub: Subject, wiki: Fact, brain: Fact) -> dict[str, set[int]]:
    """Returns each wiki page's shingles that the brain has too, if there are several."""

    def probe(paths: Sequence[str]) -> dict[str, list[int]]:
        # For a few pages, it is faster to look their shingles up than to table the brain's.
        is_few = len(paths) <= _FEW
        wanted = {s for _, found in _shingles(hub, wiki, paths) for s in found} if is_few else None
        in_brain: set[int] = set()
        for _, shingles in _shingles(hub, brain):
            in_brain.update(shingles if wanted is None else wanted.intersection(shingles))
        in_brain -= template_shingles(hub)
        hits = ((path, in_brain.intersection(s)) for path, s in _shingles(hub, wiki, paths))
        return {path: list(found) for path, found in hits if len(found) >= _FEWEST_SHINGLES}

    # While the brain stays the same, only the wiki pages that changed are probed.
    brain_version = sum(hub.fact_versions(brain).values())
    versions = {path: own + brain_version for path, own in hub.fact_versions(wiki).items()}
    return {
        path: set(found) for path, found in hub.cached_each("passages", versions, probe).items()
    }


def _shingles(
    hub: Subject, fact: Fact, paths: Sequence[str] | None = None
) -> Iterator[tuple[str, "array[int]"]]:
    return ((path, array("i", data)) for path, data in hub.facts(fact, paths))


def _suspects(hub: Subject, wiki: Fact, brain: Fact) -> dict[tuple[str, str], set[int]]:
    """Returns the pairs of a wiki and a brain page that share several rare shingles, with those."""
    hits = _hits(hub, wiki, brain)
    spread = Counter(shingle for found in hits.values() for shingle in found)
    rare = {shingle for shingle, pages in spread.items() if pages <= _COMMON}
    if not rare:
        return {}
    homes = defaultdict(list)
    for path, shingles in _shingles(hub, brain):
        for shingle in rare.intersection(shingles):
            homes[shingle].append(path)
    pairs = defaultdict(set)
    for source, found in hits.items():
        for shingle in found & rare:
            if len(homes[shingle]) <= _COMMON:
                for home in homes[shingle]:
                    pairs[source, home].add(shingle)
    return {pair: shared for pair, shared in pairs.items() if len(shared) >= _FEWEST_SHINGLES}
