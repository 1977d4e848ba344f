"""Tells cheaply which texts may name something that the work took away, so few need parsing."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import unquote

from hub.codebase.work import Work
from hub.reconcile.drift.mentions import Mention
from hub.reconcile.drift.words import Words, spellings

_TO_TERMS = bytes(c if re.match(rb"\w", bytes([c])) else 32 for c in range(256))
_FLAG = re.compile(r"--[a-z][a-z0-9-]+")


def suspects(work: Work, texts: Mapping[str, str], left_out: Sequence[str]) -> list[str]:
    """The keys of the texts that hold some name which the code has lost."""
    words = Words(work, left_out)
    lost = {word: word.split()[-1] for word in words.lost()}  # A task has a mark before its name.
    names = set(_lost_path_parts(work))
    if not lost and not names:
        return []
    texts = {key: _with_other_spellings(text) for key, text in texts.items()}
    terms = {key: _terms(text) for key, text in texts.items()}
    anywhere = set[bytes]().union(*terms.values())
    # One file loses many words that another still has.
    gone = words.absent([word for word, name in lost.items() if _terms(name) <= anywhere])
    names.update(lost[word] for word in gone)
    wanted = {name: own for name in names if (own := _terms(name)) <= anywhere}
    return [
        key
        for key, text in texts.items()
        if any(own <= terms[key] and name in text for name, own in wanted.items())
    ]


def _with_other_spellings(text: str) -> str:
    """In the code, `--dry-run` may be `dryRun`, and a link's `%20` is a space."""
    flags = (Mention(flag, "flag", 0, 0) for flag in set(_FLAG.findall(text)))
    return " ".join([unquote(text), *(word for flag in flags for word in spellings(flag))])


def _terms(text: str) -> set[bytes]:
    return set(text.encode(errors="replace").translate(_TO_TERMS).split())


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
