"""Check a change's requirements against today's spec and against a feature's prose."""

import functools
from collections.abc import Iterable, Iterator

from hub.common.phrases import joined, some_of
from hub.markdown.document import Document
from hub.markdown.escape import shorten
from hub.markdown.lines import heading_line
from hub.openspec.grammar import Delta
from hub.openspec.reader import Change, OpenSpec
from hub.text.words import sentences, terms

_MOST_NAMED = 6


def current(openspec: OpenSpec, capability: str) -> tuple[str, ...]:
    """The names of the requirements in the capability's spec today."""
    spec = openspec.spec(capability)
    return spec.requirements if spec else ()


def after_change(openspec: OpenSpec, change: Change, capability: str) -> tuple[str, ...]:
    """The requirements with the change applied. Today's spec already has an archived change."""
    delta, now = change.deltas.get(capability), current(openspec, capability)
    if delta is None:
        return now
    return now if change.archived and now else delta.applied_to(now)


def is_in_spec(openspec: OpenSpec, change: Change, capability: str) -> bool:
    """Whether today's spec still has any requirement that the change added or changed."""
    now, new_names = current(openspec, capability), _new_names(change.deltas[capability])
    # Names in another script have been translated, and cannot be compared.
    is_translated = _scripts(now).isdisjoint(_scripts(new_names))
    return bool(now) and (is_translated or any(_alike(a, b) for a in new_names for b in now))


def is_in_any_spec(openspec: OpenSpec, change: Change) -> bool:
    """Whether any of the change is still in the specs. True for a change with no capability."""
    return not change.deltas or any(is_in_spec(openspec, change, name) for name in change.deltas)


def describe(openspec: OpenSpec, change: Change, capability: str) -> Iterator[str]:
    """Yield what the change does to the capability, and where today's spec differs from that."""
    delta, now = change.deltas[capability], current(openspec, capability)
    verbs = {
        "adds": _quoted(delta.added),
        "modifies": _quoted(delta.modified),
        "removes": _quoted(delta.removed),
        "renames": joined([f'"{old}" to "{new}"' for old, new in delta.renamed]),
    }
    said = "; ".join(f"{verb} {names}" for verb, names in verbs.items() if names)
    yield f"the change {said or 'has no requirement that OpenSpec can read'}."
    # Until it is archived, a change is not expected to be in the spec.
    expected = _new_names(delta) if change.archived else [*delta.modified]
    renamed = () if change.archived else [new for _, new in delta.renamed]
    if absent := [name for name in expected if name not in (*now, *renamed)]:
        yield f"today's spec lacks {_quoted(absent)}: unmerged, or since changed."
    if change.archived and (kept := [name for name in _old_names(delta) if name in now]):
        yield f"today's spec still has {_quoted(kept)}."


def outdated_prose(
    openspec: OpenSpec, change: Change, capability: str, document: Document
) -> Iterator[str]:
    """Yield a note on each sentence that has most of a removed requirement's distinctive words."""
    remaining = after_change(openspec, change, capability)
    common = set(terms(" ".join([document.title, capability, *remaining])))
    lines = [
        (number, sentence, set(terms(sentence)))
        for number, line in enumerate(document.own_text.split("\n"), 1)
        for sentence in sentences(_own_words(line))
    ]
    for name in change.deltas[capability].removed:
        words = set(terms(name))
        own = words - common or words
        for number, sentence, said in lines if name not in remaining else ():
            if 2 * len(words & said) >= len(words) > 0 and 3 * len(own & said) >= 2 * len(own):
                yield (
                    f'line {number} may still describe the removed requirement "{name}": '
                    f'"{shorten(sentence, 100)}"'
                )


def _own_words(line: str) -> str:
    """The line's text. The page's title and its section headings describe no requirement."""
    heading = heading_line(line)
    if heading is None:
        return line
    return heading.text if heading.level > 2 else ""


def _scripts(names: Iterable[str]) -> set[bool]:
    return {name.isascii() for name in names}


def _alike(name: str, other: str) -> bool:
    """Whether two names are the same, or share more than half of their words."""
    one, two = _words(name), _words(other)
    return name == other or 2 * len(one & two) > len(one | two)


@functools.lru_cache(maxsize=4096)
def _words(name: str) -> frozenset[str]:
    return frozenset(terms(name))


def _new_names(delta: Delta) -> list[str]:
    return [*delta.added, *delta.modified, *(new for _, new in delta.renamed)]


def _old_names(delta: Delta) -> list[str]:
    names = [*delta.removed, *(old for old, _ in delta.renamed)]
    return [name for name in names if name not in _new_names(delta)]


def _quoted(names: Iterable[str]) -> str:
    return some_of([f'"{shorten(name, 70)}"' for name in names], _MOST_NAMED)
