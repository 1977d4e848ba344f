"""The rules, decisions, features, bugs and risks that bear on some changed files."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from hub.codebase.anchors import Anchor
from hub.common.phrases import some_of
from hub.markdown.document import Document
from hub.markdown.escape import code_span
from hub.markdown.outline import part
from hub.markdown.plain import opening_prose
from hub.memory.named_code import decisions_naming
from hub.reconcile.drift.doubts import doubts
from hub.reconcile.file_map import FileMap
from hub.schema.page import GRAVE, Page, gravest_first, list_of, text_of
from hub.store.memos import page_memos
from hub.store.snapshot import FEATURE_KEYS, Snapshot
from hub.text.words import sentences

KINDS = ("rules", "decisions", "features", "bugs", "risks")

_LONGEST_STATEMENT = 200
_MOST_FORBIDDEN = 3

_Files = Mapping[str, Sequence[str]]  # The changed files that a page bears on, by its path.


@dataclass(frozen=True, kw_only=True)
class Bearing:
    """A page, or a document outside the hub, and the changed files that it bears on."""

    name: str = ""  # A document has no name, path or status.
    path: str = ""
    file: str  # From the top of the project.
    title: str
    status: str = ""
    severity: str = ""
    statement: str = ""  # What a rule or a decision says beyond its title.
    doubt: str = ""
    files: Sequence[str]


def page_bearings(snapshot: Snapshot, changed: Sequence[str]) -> dict[str, list[Bearing]]:
    """By kind, each with the most relevant first."""
    features = _features(snapshot, changed)
    rules, decisions = _rules(snapshot, changed), _decisions(snapshot, changed, features)
    bugs, risks = (_linked(snapshot, features, type, severity=GRAVE) for type in ("bug", "risk"))
    binding = _pages(snapshot, [*rules, *decisions])
    said = {page.path: text for page, text in page_memos(snapshot, _statement_of, binding)}
    doubted = doubts(snapshot, binding)

    def bearings(files: _Files) -> list[Bearing]:
        return [
            Bearing(
                name=page.name,
                path=page.path,
                file=f"{snapshot.location.folder}/{page.path}",
                title=page.title,
                status=page.status,
                severity=text_of(page, "severity"),
                statement=said.get(page.path, ""),
                doubt=doubted.get(page.path, ""),
                files=sorted(set(files[page.path])),
            )
            for page in gravest_first(_pages(snapshot, files))
        ]

    return dict(zip(KINDS, map(bearings, (rules, decisions, features, bugs, risks)), strict=True))


def statement(document: Document) -> str:
    """The start of what a rule or a decision chose, and of what it rules out."""
    parts = {"": part(document, "Decision Outcome", "Decision"), "Never: ": part(document, "Never")}
    said = (label + _opening(text) for label, text in parts.items() if text)
    return " ".join(said)


def _opening(markdown: str) -> str:
    opening = ""
    for sentence in sentences(opening_prose(markdown, _LONGEST_STATEMENT)):
        if len(opening) < _LONGEST_STATEMENT // 4:  # "Option B." alone states nothing.
            opening += f" {sentence}"
    return opening.lstrip()


def _statement_of(page: Page, document: Document) -> str:
    forbidden = some_of([*map(code_span, list_of(page, "forbid"))], _MOST_FORBIDDEN)
    return (
        f"{statement(document)} Forbids {forbidden}.".lstrip() if forbidden else statement(document)
    )


def _features(snapshot: Snapshot, changed: Sequence[str]) -> _Files:
    """A file that many features share touches none of them."""
    file_map, found = FileMap(snapshot), defaultdict(list)
    for path in changed:
        for feature in file_map.claims(path).owners:
            found[feature].append(path)
    return _most_files_first(found)


def _rules(snapshot: Snapshot, changed: Sequence[str]) -> _Files:
    """Those with a scope come before those that apply everywhere."""
    rules = snapshot.pages("rule", only_open=True, order="name")
    rules.sort(key=lambda rule: not list_of(rule, "applies_to"))
    covered = {
        rule.path: covered_by(list_of(rule, "applies_to") or [""], changed) for rule in rules
    }
    return {path: files for path, files in covered.items() if files}


def _decisions(snapshot: Snapshot, changed: Sequence[str], features: _Files) -> _Files:
    """Those that name the code come first. One with a scope governs nothing outside it."""
    naming = defaultdict(list)
    for path in changed:
        for decision in decisions_naming(snapshot, path):
            naming[decision.path].append(path)
    found = dict(_most_files_first(naming))
    linked = _linked(snapshot, features, "decision", status="accepted")
    for decision in snapshot.pages("decision", only_open=True, status="accepted"):
        files = changed if list_of(decision, "forbid") else linked.get(decision.path)
        if files and not list_of(decision, "applies_to"):
            found.setdefault(decision.path, files)
    return found


def _linked(
    snapshot: Snapshot, features: _Files, type: str, **wanted: str | Sequence[str]
) -> _Files:
    """The open pages about the features that have one of the wanted values under each key."""
    found: dict[str, list[str]] = defaultdict(list)
    for feature in _pages(snapshot, features):
        about = snapshot.linking_to(
            feature, *FEATURE_KEYS, type=type, only_open=True, fields=wanted
        )
        for page in about:
            found[page.path] += features[feature.path]
    return found


def covered_by(scope: Iterable[str], paths: Sequence[str]) -> list[str]:
    anchors = list(map(Anchor.parse, scope))
    return [path for path in paths if any(anchor.covers(path) for anchor in anchors)]


def _most_files_first(files: _Files) -> _Files:
    return dict(sorted(files.items(), key=lambda pair: (-len(pair[1]), pair[0])))


def _pages(snapshot: Snapshot, paths: Iterable[str]) -> list[Page]:
    return list(filter(None, map(snapshot.at, paths)))
