"""`hub why`: what the hub knows about a file or a folder. Hooks call this, so it runs no git."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from hub.codebase.anchors import Anchor
from hub.errors import InputError
from hub.memory.named_code import decisions_naming
from hub.reconcile.file_map import FileMap
from hub.schema.page import Page, gravest_first, list_of
from hub.store.snapshot import FEATURE_KEYS, Snapshot


@dataclass(frozen=True)
class Why:
    """Each list has the most relevant page first."""

    path: str  # Relative to the project.
    features: list[Page]
    rules: list[Page]
    decisions: list[Page]
    bugs: list[Page]
    risks: list[Page]
    is_common: bool  # Whether so many features claim the path that it is common ground.


def why(snapshot: Snapshot, path: str, *, only_owners: bool = False) -> Why:
    """The pages that bear on `path`, which is relative to the project and need not exist.

    With `only_owners`, a feature that merely shares the file with many others is left out.
    """
    path = Anchor.parse(path).path
    claims = FileMap(snapshot).claims(path)
    features = list(
        filter(None, map(snapshot.at, claims.owners if only_owners else claims.features))
    )

    def linked(type: str) -> list[Page]:
        return _each_once(
            page
            for feature in features
            for page in snapshot.linking_to(feature, *FEATURE_KEYS, type=type, only_open=True)
        )

    decisions = _each_once([*decisions_naming(snapshot, path), *linked("decision")])
    return Why(
        path,
        features,
        _rules(snapshot, path),
        sorted(decisions, key=lambda decision: decision.status != "accepted"),
        gravest_first(linked("bug")),
        gravest_first(linked("risk")),
        claims.is_common,
    )


def project_path(project: Path, given: str) -> str:
    """Make a typed path relative to the project.

    The path may be absolute, or start from the current folder or from the top of the project.
    """
    given = given.partition("::")[0]
    here = Path(os.path.realpath(given))
    from_top = Path(os.path.realpath(project / given))
    use_top = not here.is_relative_to(project) or (from_top.exists() and not here.exists())
    found = from_top if use_top else here
    if not found.is_relative_to(project):
        raise InputError(f"{given} is outside the project, {project}. Give a path inside it.")
    return Anchor.parse(found.relative_to(project).as_posix()).path


def _rules(snapshot: Snapshot, path: str) -> list[Page]:
    """The active rules that apply to the path, the closest scope first."""
    ranked = []
    for rule in snapshot.pages("rule", only_open=True):
        scope = [Anchor.parse(entry) for entry in list_of(rule, "applies_to")]
        depths = [len(one.base) for one in scope if one.covers(path) or one.lies_in(path)]
        if depths or not scope:
            ranked.append((max(depths, default=-1), rule))
    return [rule for _, rule in sorted(ranked, key=lambda pair: -pair[0])]


def _each_once(pages: Iterable[Page]) -> list[Page]:
    return list({page.path: page for page in pages}.values())
