"""Two pages have one name; or, being of one type, the same title or nearly the same text.

Pasted feedback and bugs are left out, since users do repeat each other.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from shlex import quote

from hub.common.names import fold
from hub.findings import WARNING, Fault
from hub.lint.rule import Rule
from hub.lint.subject import Subject
from hub.lint.survey import shingles_of, surveyed_sketches
from hub.schema.page import Page, list_of, text_of

_WORD = re.compile(r"[^\W_][\w.+#]*")
_FILLER = frozenset({"a", "an", "the", "of", "for"})
# Where a title has one of these, the order of its words matters.
_DIRECTIONS = frozenset({"to", "from", "over", "not", "instead", "before", "after", "than", "with"})
_SAME_TEXT = 0.7
_FEWEST_SHINGLES = 20
_LARGEST_GROUP = 10


def check(subject: Subject) -> Iterator[Fault]:
    for (first, second), shared in sorted(_likenesses(subject).items()):
        one, other = subject.web.pages[first], subject.web.pages[second]
        if shared == "name":
            fix = f"Run `hub rename {quote(second)} NEW-NAME`, or merge the two."
        elif _replaces(subject, one, other) or _replaces(subject, other, one):
            continue
        else:
            fix = f"If they are one thing: `hub merge {quote(other.name)} {quote(one.name)}`."
        yield Fault(second, 1, f"it has the same {shared} as {first}", fix, first)


def _likenesses(subject: Subject) -> dict[tuple[str, str], str]:
    """Pairs of paths, with the first of name, title and text that they share."""
    unpasted = (page for page in subject.pages() if not text_of(page, "raw"))
    comparable = {page.path: page for page in unpasted if subject.is_open(page)}
    names = ((fold(page.name), page.path) for page in subject.pages())
    titles = ((key, path) for path, page in comparable.items() for key in _title_keys(page))
    sketches = (
        ((comparable[path].type, shingle), path)
        for path, sketch in surveyed_sketches(subject)
        if path in comparable
        for shingle in sketch
    )
    found = dict.fromkeys(_alike(titles), "title") | dict.fromkeys(_alike(names), "name")
    for pair in _alike(sketches):
        if pair not in found and _overlap(subject, *pair) >= _SAME_TEXT:
            found[pair] = "text"
    return found


def _alike(keyed: Iterable[tuple[Hashable, str]]) -> list[tuple[str, str]]:
    """Pairs of paths that share a key: each with the first that has it."""
    first: dict[Hashable, str] = {}
    later: dict[Hashable, list[str]] = defaultdict(list)
    for key, path in keyed:
        if first.setdefault(key, path) != path:
            later[key].append(path)
    pairs = ((first[key], path) for key, paths in later.items() for path in paths[:_LARGEST_GROUP])
    return list(dict.fromkeys(pairs))


def _title_keys(page: Page) -> Iterator[Hashable]:
    for title in (page.title, *list_of(page, "aliases")):
        words = [w.removesuffix("s") for w in _WORD.findall(fold(title)) if w not in _FILLER]
        if words:
            yield page.type, *(sorted(words) if _DIRECTIONS.isdisjoint(words) else words)


def _overlap(subject: Subject, first: str, second: str) -> float:
    ours, theirs = (shingles_of(subject, p) - subject.template_wording for p in (first, second))
    return len(ours & theirs) / max(len(ours | theirs), _FEWEST_SHINGLES)


def _replaces(subject: Subject, newer: Page, older: Page) -> bool:
    return older in subject.snapshot.targets(newer, "supersedes")


RULE = Rule("duplicate-page", WARNING, on_hub=check)
