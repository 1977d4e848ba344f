"""Judges whether the edits since a page was written bear on what it says."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from hub.codebase import file_kinds
from hub.common.phrases import some_of
from hub.markdown.escape import code_span
from hub.markdown.outline import sections
from hub.openspec.titles import purpose
from hub.reconcile.drift.words import definition_of

_MUCH_OF_SPEC = 1 / 3  # Of its requirements.


class Changed(NamedTuple):
    """A file as it was when the page was last reviewed, and as it is now."""

    path: str
    before: str
    after: str


class Evidence(NamedTuple):
    reason: str  # Worded to follow "Since it was written or confirmed,".
    paths: list[str]


def in_names(files: Sequence[Changed], symbols: Collection[str]) -> Iterator[Evidence]:
    """Yield each symbol whose definition has changed. One that is gone is another finding."""
    for symbol in sorted(symbols):
        for file in files:
            before, after = _definition(symbol, file.before), _definition(symbol, file.after)
            if before and after and before != after:
                reason = f"{code_span(symbol)}, which it names, changed in {code_span(file.path)}"
                yield Evidence(reason, [file.path])
                break


def in_named_files(files: Sequence[Changed]) -> Iterator[Evidence]:
    for file in files:
        if file.after and _lines(file.before) != _lines(file.after):
            yield Evidence(f"{code_span(file.path)}, which it names, changed", [file.path])


def in_spec(spec: Changed, prose: str, symbols: Collection[str]) -> Iterator[Evidence]:
    """A page outlives one changed requirement among many, unless that has a name which it gives.

    A page that only repeats words of its spec leaves the details to it, so new ones are no news.
    """
    before, after = _requirements(spec.before), _requirements(spec.after)
    removed = [name for name in before if name not in after]
    added = [] if _repeats(prose, spec.after) else [name for name in after if name not in before]
    changed = [name for name in before if after.get(name, before[name]) != before[name]]
    named = [name for name in changed if any(symbol in before[name] for symbol in symbols)]
    is_much = len(added) + len(changed) >= _MUCH_OF_SPEC * len(after)
    kinds = {"dropped": removed, "changed": changed if is_much else named}
    kinds["added"] = added if is_much else []
    said = [f"{verb} {_quoted(names)}" for verb, names in kinds.items() if names]
    if purpose(spec.before) and purpose(spec.before).split() != purpose(spec.after).split():
        said.insert(0, "changed its purpose")
    if said:
        yield Evidence(f"its spec {', and '.join(said)}", [spec.path])


def in_own_code(
    changed: Sequence[Changed], unchanged: Sequence[str], elsewhere: Iterable[str]
) -> Iterator[Evidence]:
    """Half of the lines is much, and so is a third that rewrites half of the files.

    `unchanged` are the texts of the other files that only this page claims. A line is no change
    if it moved to another of its files, or to one of the texts `elsewhere`.
    """
    pairs = {file.path: (_lines(file.before), _lines(file.after)) for file in changed}
    before = {line for old, _ in pairs.values() for line in old}
    after = {line for _, new in pairs.values() for line in new}.union(*map(_lines, elsewhere))
    differences = {p: max(len(old - after), len(new - before)) for p, (old, new) in pairs.items()}
    sizes = {path: max(map(len, pair)) for path, pair in pairs.items()}
    total = sum(sizes.values()) + sum(len(_lines(text)) for text in unchanged)
    rewritten = sum(2 * differences[path] > size for path, size in sizes.items())
    much = 1 / 3 if 2 * rewritten >= len(changed) + len(unchanged) else 1 / 2
    if total and (share := sum(differences.values()) / total) >= much:
        paths = sorted(filter(differences.get, differences), key=lambda p: -differences[p])
        most = code_span(paths[0])
        yield Evidence(f"{share:.0%} of its own code changed, most of all {most}", paths)


def is_own_kind(path: str) -> bool:
    """Tests and generated files change a lot, and say little of whether a page holds."""
    return not file_kinds.is_test(path) and not file_kinds.is_generated(path)


def _lines(text: str) -> set[str]:
    """Without white space, so that a change of indent is no change."""
    return {"".join(line.split()) for line in text.split("\n")} - {""}


def _definition(symbol: str, text: str) -> str:
    """The line that defines a symbol and those indented below it, without white space."""
    found = definition_of(symbol).search(text) if symbol in text else None
    if not found:
        return ""
    first, *rest = text[text.rfind("\n", 0, found.start()) + 1 :].split("\n")
    depth, block = len(first) - len(first.lstrip()), [first]
    for line in filter(str.strip, rest):
        if len(line) - len(line.lstrip()) <= depth and line.lstrip()[0] not in "){":
            break
        block.append(line)
    return "".join("".join(block).split())


def _requirements(spec: str) -> dict[str, str]:
    parts = (part for part in sections(spec, 3)[1] if part.heading.startswith("Requirement:"))
    return {name.partition(":")[2].strip(): " ".join(text.split()) for name, text in parts}


def _repeats(prose: str, spec: str) -> bool:
    said = (" ".join(line.split()) for line in prose.split("\n") if not line.startswith("#"))
    whole = " ".join(spec.split())
    return all(line in whole for line in said)


def _quoted(names: Sequence[str]) -> str:
    return some_of([f'"{name}"' for name in names], 2)
