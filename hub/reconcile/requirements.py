"""A change's requirements, checked against today's spec and against a feature's prose."""

import functools
from collections.abc import Iterable, Iterator

from hub.common.phrases import joined, some_of
from hub.markdown.document import Document
from hub.markdown.escape import shorten
from hub.openspec.grammar import Delta
from hub.openspec.reader import Change, OpenSpec
from hub.text.words import sentences, terms

_MOST_NAMED = 6


def today(openspec: OpenSpec, capability: str) -> tuple[str, ...]:
    spec = openspec.spec(capability)
    return spec.requirements if spec else ()


def afterwards(openspec: OpenSpec, change: Change, capability: str) -> tuple[str, ...]:
    """The requirements once the change is in. An archive's merge is the spec as it stands."""
    delta, now = change.deltas.get(capability), today(openspec, capability)
    if delta is None:
        return now
    return now if change.archived and now else delta.applied_to(now)


def is_borne_out(openspec: OpenSpec, change: Change, capability: str) -> bool:
    """Whether today's spec still has some of what the change brought, if it brought any."""
    now, brought = today(openspec, capability), _brought(change.deltas[capability])
    # Names in another script have been translated, and cannot be compared.
    is_translated = _scripts(now).isdisjoint(_scripts(brought))
    return bool(now) and (is_translated or any(_alike(a, b) for a in brought for b in now))


def lives_on(openspec: OpenSpec, change: Change) -> bool:
    return not change.deltas or any(is_borne_out(openspec, change, name) for name in change.deltas)


def describe(openspec: OpenSpec, change: Change, capability: str) -> Iterator[str]:
    delta, now = change.deltas[capability], today(openspec, capability)
    verbs = {
        "adds": _quoted(delta.added),
        "modifies": _quoted(delta.modified),
        "removes": _quoted(delta.removed),
        "renames": joined([f'"{old}" to "{new}"' for old, new in delta.renamed]),
    }
    said = "; ".join(f"{verb} {names}" for verb, names in verbs.items() if names)
    yield f"the change {said or 'has no requirement that OpenSpec can read'}."
    # Until it is archived, a change is not expected to be in the spec.
    expected = _brought(delta) if change.archived else [*delta.modified]
    renamed = () if change.archived else [new for _, new in delta.renamed]
    if absent := [name for name in expected if name not in (*now, *renamed)]:
        yield f"today's spec lacks {_quoted(absent)}: unmerged, or since changed."
    if change.archived and (kept := [name for name in _dropped(delta) if name in now]):
        yield f"today's spec still has {_quoted(kept)}."


def outdated_prose(
    openspec: OpenSpec, change: Change, capability: str, document: Document
) -> Iterator[str]:
    """The sentences that have most of the words by which a removed requirement stood out."""
    remaining = afterwards(openspec, change, capability)
    common = set(terms(" ".join([document.title, capability, *remaining])))
    lines = [
        (number, sentence, set(terms(sentence)))
        for number, line in enumerate(document.own_text.split("\n"), 1)
        for sentence in sentences(line.partition("# ")[2] if line.startswith("###") else line)
        if not sentence.startswith("#")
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


def _scripts(names: Iterable[str]) -> set[bool]:
    return {name.isascii() for name in names}


def _alike(name: str, other: str) -> bool:
    """The same name, give or take a rewording."""
    one, two = _words(name), _words(other)
    return name == other or 2 * len(one & two) > len(one | two)


@functools.lru_cache(maxsize=4096)
def _words(name: str) -> frozenset[str]:
    return frozenset(terms(name))


def _brought(delta: Delta) -> list[str]:
    return [*delta.added, *delta.modified, *(new for _, new in delta.renamed)]


def _dropped(delta: Delta) -> list[str]:
    names = [*delta.removed, *(old for old, _ in delta.renamed)]
    return [name for name in names if name not in _brought(delta)]


def _quoted(names: Iterable[str]) -> str:
    return some_of([f'"{shorten(name, 70)}"' for name in names], _MOST_NAMED)
