"""The rule about two pages that are the same page."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from shlex import quote

from hub.common.names import fold_name
from hub.findings import WARNING, Fault
from hub.lint.record import PageFile
from hub.lint.rule import hub_rule
from hub.lint.shingles import page_shingles, template_shingles
from hub.lint.subject import Subject
from hub.schema.model import Schema
from hub.schema.page import Page, list_of, text_of

_WORD = re.compile(r"[^\W_][\w.+#]*")
# These change what a title says, as in "timeout > 30".
_SIGN = re.compile(r"[<>=%$£¥€←-⇿≠≤≥]|!=")
_FILLER = frozenset({"a", "an", "the", "of", "for"})
# Where a title has one of these, the order of its words matters.
_DIRECTIONS = frozenset({"to", "from", "over", "not", "instead", "before", "after", "than", "with"})
_SAME_TEXT = 0.7
_FEWEST_SHINGLES = 20
_LARGEST_GROUP = 10


@hub_rule("duplicate-page", WARNING)
def duplicate_page(hub: Subject) -> Iterator[Fault]:
    """Two pages have one name; or, being of one type, the same title or nearly the same text.

    Pasted feedback and bugs are left out, since users do repeat each other.
    """
    for (first, second), shared in sorted(_likenesses(hub).items()):
        one, other = hub.page(first), hub.page(second)
        if shared == "name":
            fix = f"Run `hub rename {quote(second)} NEW-NAME`, or merge the two."
        elif _replaces(hub, one, other) or _replaces(hub, other, one):
            continue
        else:
            fix = f"If they are one thing: `hub merge {quote(other.name)} {quote(one.name)}`."
        yield Fault(second, 1, f"it has the same {shared} as {first}", fix, first)


@duplicate_page.fact
def _sketch(file: PageFile) -> list[str]:
    """Returns two keys. Two texts that are nearly the same almost always share one of them."""
    shingles = file.shingles if _is_comparable(file.page, file.schema) else ()
    if len(shingles) < _FEWEST_SHINGLES:
        return []
    return [f"{file.page.type} {shingle}" for shingle in (min(shingles), max(shingles))]


def _is_comparable(page: Page, schema: Schema) -> bool:
    return not text_of(page, "raw") and schema.is_open(page)


def _likenesses(hub: Subject) -> dict[tuple[str, str], str]:
    """Returns pairs of paths, with the first of name, title and text that they share."""
    named = hub.cached("same name or title", partial(_named_alike, hub))
    found = {(first, second): shared for first, second, shared in named}
    pairs = _alike((key, path) for path, keys in hub.facts(_sketch) for key in keys)
    common = template_shingles(hub) if pairs else set()
    for pair in pairs:
        if pair not in found and _overlap(hub, common, *pair) >= _SAME_TEXT:
            found[pair] = "text"
    return found


def _named_alike(hub: Subject) -> list[tuple[str, str, str]]:
    comparable = (page for page in hub.pages() if _is_comparable(page, hub.schema))
    titles = _alike((key, page.path) for page in comparable for key in _title_keys(page))
    names = _alike((fold_name(page.name), page.path) for page in hub.pages())
    return [*((*pair, "title") for pair in titles), *((*pair, "name") for pair in names)]


def _alike(keyed: Iterable[tuple[Hashable, str]]) -> list[tuple[str, str]]:
    """Pairs each path with the first one that has the same key."""
    first: dict[Hashable, str] = {}
    later: dict[Hashable, list[str]] = defaultdict(list)
    for key, path in keyed:
        if first.setdefault(key, path) != path:
            later[key].append(path)
    pairs = ((first[key], path) for key, paths in later.items() for path in paths[:_LARGEST_GROUP])
    return list(dict.fromkeys(pairs))


def _title_keys(page: Page) -> Iterator[Hashable]:
    for title in (page.title, *list_of(page, "aliases")):
        words = [w.removesuffix("s") for w in _WORD.findall(fold_name(title)) if w not in _FILLER]
        if words:
            signs = "".join(_SIGN.findall(title))
            yield page.type, signs, *(sorted(words) if _DIRECTIONS.isdisjoint(words) else words)


def _overlap(hub: Subject, common: set[int], first: str, second: str) -> float:
    ours, theirs = (set(page_shingles(hub.text(path))) - common for path in (first, second))
    return len(ours & theirs) / max(len(ours | theirs), _FEWEST_SHINGLES)


def _replaces(hub: Subject, newer: Page, older: Page) -> bool:
    return older in hub.snapshot.targets(newer, "supersedes")
