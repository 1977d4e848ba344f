"""Passages that stand in both layers.

The brain's runs of five words go into a table, which each wiki page then probes, so the work
grows with the size of the hub and not with its pairs of pages. Only a pair that shares several
runs is parsed, to see whether the words are the pages' own.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from hub.lint.shingles import WIDTH, Words, runs, words_in
from hub.lint.subject import Subject
from hub.lint.survey import surveyed_shingles
from hub.markdown.structure import blank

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


def shared_passages(subject: Subject) -> Iterator[Passage]:
    @lru_cache(64)
    def own_words(path: str) -> Words:
        document = subject.document(path)
        headings = [(h.start, h.end) for h in document.structure.headings]
        links = [(link.start, link.end) for link in document.links if link.kind != "markdown"]
        return words_in(blank(document.assertions, [*headings, *links]))

    for (wiki, brain), shared in sorted(_suspects(subject).items()):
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


def _hits(subject: Subject) -> dict[str, set[int]]:
    """Each wiki page's shingles that the brain has. While that stays, only new pages probe."""
    cache = subject.snapshot.cache
    brain = subject.snapshot.version("path GLOB 'brain/*'")
    probed, known = cache.recall("passages", brain) or (0, {})  # `probed` is the highest id seen
    ids = dict(cache.db.execute("SELECT path, id FROM pages"))
    hits = {path: set(found) for path, found in known.items() if 0 < ids.get(path, 0) <= probed}
    # For a few new pages, it is quicker to look their shingles up than to table the brain's.
    few = list(islice(surveyed_shingles(subject, "wiki", after=probed), _FEW + 1))
    wanted = None if len(few) > _FEW else {s for _, shingles in few for s in shingles}
    in_brain: set[int] = set()
    for _, shingles in surveyed_shingles(subject, "brain"):
        in_brain.update(shingles if wanted is None else wanted.intersection(shingles))
    in_brain -= subject.template_wording
    for path, shingles in surveyed_shingles(subject, "wiki", after=probed):
        found = in_brain.intersection(shingles)
        if len(found) >= _FEWEST_SHINGLES and subject.web.pages[path].type != "handoff":
            hits[path] = found
    kept = {path: list(found) for path, found in hits.items()}
    cache.keep("passages", (max(ids.values(), default=0), kept), brain)
    return hits


def _suspects(subject: Subject) -> dict[tuple[str, str], set[int]]:
    """The pairs of a wiki and a brain page that share several rare shingles, with those."""
    hits = _hits(subject)
    spread = Counter(shingle for found in hits.values() for shingle in found)
    rare = {shingle for shingle, pages in spread.items() if pages <= _COMMON}
    if not rare:
        return {}
    homes = defaultdict(list)
    for path, shingles in surveyed_shingles(subject, "brain"):
        for shingle in rare.intersection(shingles):
            homes[shingle].append(path)
    pairs = defaultdict(set)
    for wiki, found in hits.items():
        for shingle in found & rare:
            if len(homes[shingle]) <= _COMMON:
                for brain in homes[shingle]:
                    pairs[wiki, brain].add(shingle)
    return {pair: shared for pair, shared in pairs.items() if len(shared) >= _FEWEST_SHINGLES}
