"""`hub why`: what the hub knows about a file or a folder. Hooks call this, so it runs no git."""

import os
from dataclasses import dataclass
from pathlib import Path

from hub.codebase.anchors import Anchor
from hub.errors import InputError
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


def why(snapshot: Snapshot, path: str) -> Why:
    """The pages that bear on `path`, which is relative to the project and need not exist."""
    path = Anchor.parse(path).path
    features = _claiming(snapshot, path, "feature", "code")
    everywhere = [r for r in snapshot.pages("rule", only_open=True) if not list_of(r, "applies_to")]
    rules = [r for r in _claiming(snapshot, path, "rule", "applies_to") if snapshot.is_open(r)]

    def linked(type: str, only_open: bool = True) -> list[Page]:
        found = (
            page
            for feature in features
            for page in snapshot.linking_to(feature, *FEATURE_KEYS, type=type, only_open=only_open)
        )
        return list({page.path: page for page in found}.values())

    return Why(
        path,
        features,
        rules + everywhere,
        sorted(linked("decision"), key=lambda decision: decision.status != "accepted"),
        gravest_first(linked("bug")),
        gravest_first(linked("risk")),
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


def _claiming(snapshot: Snapshot, path: str, type: str, key: str) -> list[Page]:
    """The pages with an entry that covers the path or lies in it, the closest claim first."""
    claims = []
    for page, listed in snapshot.values(key, type, retired=False).items():
        entries = listed if isinstance(listed, list) else []
        anchors = [Anchor.parse(entry) for entry in entries if isinstance(entry, str)]
        if depths := [len(a.base) for a in anchors if a.covers(path) or a.lies_in(path)]:
            claims.append((-min(max(depths), len(path)), -len(depths), len(anchors), page))
    return [found for *_, page in sorted(claims) if (found := snapshot.at(page))]
