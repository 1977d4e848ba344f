"""Tells cheaply which texts may name something that the work took away, so few need parsing."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import unquote

from hub.codebase.work import Work
from hub.reconcile.drift.words import Words

_TO_TERMS = bytes(c if re.match(rb"\w", bytes([c])) else 32 for c in range(256)).lower()


def suspects(work: Work, texts: Mapping[str, str], left_out: Sequence[str]) -> list[str]:
    """The keys of the texts that have all the terms of some lost name. Most work loses none."""
    words = Words(work, left_out)
    lost = {word: _terms(word.split()[-1]) for word in words.lost()}
    lost_paths = set(map(_terms, _lost_path_parts(work)))
    if not lost and not lost_paths:
        return []
    terms = {key: _terms(unquote(text)) for key, text in texts.items()}
    anywhere = frozenset[bytes]().union(*terms.values())
    # One file loses many words that another still has.
    gone = words.absent([word for word in lost if lost[word] <= anywhere])
    names = [name for name in (*lost_paths, *map(lost.__getitem__, gone)) if name <= anywhere]
    return [key for key in texts if any(map(terms[key].issuperset, names))]


def _terms(text: str) -> frozenset[bytes]:
    """`--dry-run`, `dry_run` and `dryRun` have the same terms."""
    data = text.encode(errors="replace")
    return frozenset(data.translate(_TO_TERMS, b"-_").split())


def _lost_path_parts(work: Work) -> Iterator[str]:
    """The name of each file that left, and of each folder that lost half of its files."""
    departures: Counter[str] = Counter()
    for path in work.history.paths:
        if work.history.departure(path) and not work.has_file(path):
            yield posixpath.basename(path)
            while path := posixpath.dirname(path):
                departures[path] += 1
    for folder, count in departures.items():
        if count >= len(work.under(folder)):
            yield posixpath.basename(folder)
