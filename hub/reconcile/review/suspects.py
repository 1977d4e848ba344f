"""Tells cheaply which texts may name something that the work took away, so few need parsing."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from hub.codebase.work import Work
from hub.common.names import is_within
from hub.reconcile.drift.mentions import Mention
from hub.reconcile.drift.words import Words, spellings

_TO_TERMS = bytes(c if re.match(rb"\w", bytes([c])) else 32 for c in range(256))
_FLAG = re.compile(r"--[a-z][a-z0-9-]+")


class _Clue(NamedTuple):
    """What a text must hold to name one lost thing."""

    words: str  # Each of its terms, in any order.
    literal: str = ""
    folder: str = ""  # Only texts in this folder can name it so.


def suspects(work: Work, texts: Mapping[str, str], left_out: Sequence[str]) -> list[str]:
    """The paths of the texts that may hold some name which the code has lost."""
    words = Words(work, left_out)
    lost = {word: word.split()[-1] for word in words.lost()}  # A task has a mark before its name.
    clues = set(_path_clues(work))
    if not lost and not clues:
        return []
    texts = {path: _with_other_spellings(text) for path, text in texts.items()}
    terms = {path: _terms(text) for path, text in texts.items()}
    anywhere = set[bytes]().union(*terms.values())

    def holders(clue: _Clue) -> list[str]:
        own = _terms(clue.words)
        near = (path for path in texts if own <= terms[path]) if own <= anywhere else ()
        return [
            path for path in near if is_within(path, clue.folder) and clue.literal in texts[path]
        ]

    named = {word: found for word, name in lost.items() if (found := holders(_Clue(name, name)))}
    # One file loses many words that another still has.
    by_word = (path for word in words.absent(named) for path in named[word])
    return sorted({*by_word, *(path for clue in clues for path in holders(clue))})


def _with_other_spellings(text: str) -> str:
    """In the code, `--dry-run` may be `dryRun`, and a link's `%20` is a space."""
    flags = (Mention(flag, "flag", 0, 0) for flag in set(_FLAG.findall(text)))
    return " ".join([unquote(text), *(word for flag in flags for word in spellings(flag))])


def _terms(text: str) -> set[bytes]:
    return set(text.encode(errors="replace").translate(_TO_TERMS).split())


def _path_clues(work: Work) -> Iterator[_Clue]:
    """Clues to each file that left, and to each folder that lost half of its files."""
    gone = [p for p in work.history.paths if work.history.departure(p) and not work.has_file(p)]
    losses: Counter[str] = Counter()
    for path in gone:
        yield _Clue(posixpath.dirname(path).rpartition("/")[2], f"*{posixpath.splitext(path)[1]}")
        while path := posixpath.dirname(path):
            losses[path] += 1
    left = {folder: len(work.under(folder)) for folder in losses}
    yield from (_Clue(posixpath.basename(f)) for f in losses if 0 < left[f] <= losses[f])
    today = "".join(f"/{path}/\n" for path in work.files) if gone else ""
    for path in (*gone, *(folder for folder in losses if not left[folder])):
        # `spec.md` alone means nothing while another file has that name, except in a near link.
        folder, _, ending = path.rpartition("/")
        while folder and f"/{ending}/" in today:
            yield _Clue(ending, folder=folder)
            folder, _, name = folder.rpartition("/")
            ending = f"{name}/{ending}"
        yield _Clue(ending)
