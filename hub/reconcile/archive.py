"""One finished change, reconciled with its features.

What a shipped change may have settled. It is named, and left for a person to close.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hub.changeset.changeset import Changeset
from hub.common.names import slug
from hub.common.phrases import counted, joined, some_of
from hub.markdown.escape import code_span
from hub.openspec.reader import Change
from hub.reconcile import feature_status, requirements
from hub.reconcile.changes import Changes
from hub.reconcile.features import Features, Part, shares
from hub.reconcile.footprint import Footprint
from hub.reconcile.open_items import still_grave
from hub.reconcile.source_files import add_sources, correct_sources
from hub.schema.page import Page, gravest_first, list_of
from hub.store.snapshot import Snapshot
from hub.views.relations import concerning, scope


@dataclass(frozen=True)
class Wishes:
    """What the caller said, beyond naming the change."""

    features: Sequence[str] = ()
    milestone: Page | None = None
    shipped: bool = False


def take_in(
    changes: Changeset, project: Changes, change: Change, named: Sequence[str], *, add: bool = True
) -> Iterator[Part]:
    """Record the change on each of its features, with their source files, and give that part."""
    footprint = project.footprint(change)
    features = Features(changes, project)
    parts = features.parts(change, footprint, named)
    if not add:
        files = {}
    elif change.folder:
        files = shares(project, change, footprint, parts)
    else:
        files = features.branch_shares(footprint, parts)
    for part in parts:
        features.record(part, [change.id])
        _update_sources(changes, project, part.path, footprint, files.get(part.path, {}))
        yield part
    if not parts:
        changes.notes.append(_no_feature(change, features.claiming(footprint)))
    changes.subject = parts[0].path if parts else ""
    changes.log_title = change.id
    changes.reach.hosts |= {part.path for part in parts}


def land(changes: Changeset, project: Changes, change: Change, wishes: Wishes) -> list[Part]:
    """On a second run, what a person has changed on the pages in between is left alone."""
    is_new = not project.is_reconciled(change)
    parts = []
    add = is_new or bool(wishes.features)
    for part in take_in(changes, project, change, wishes.features, add=add):
        parts.append(part)
        feature, document = changes.page(part.path), changes.document(part.path)
        for capability in part.capabilities:
            found = [
                *requirements.describe(project.openspec, change, capability),
                *requirements.outdated_prose(project.openspec, change, capability, document),
            ]
            which = "" if slug(capability) == feature.name else f" ({capability})"
            changes.notes += (f"[[{feature.name}]]{which}: {finding}" for finding in found)
        if _has_nothing_left(project, change, feature) and feature.status != "deprecated":
            changes.notes.append(
                f"[[{feature.name}]] has no requirement left. "
                f"To deprecate it: `hub set {feature.name} status=deprecated`."
            )
        elif is_new or wishes.shipped or wishes.milestone or feature.status != "shipped":
            _settle(changes, project, change, feature, wishes)
    return parts


def _settle(
    changes: Changeset, project: Changes, change: Change, feature: Page, wishes: Wishes
) -> None:
    if feature.status == "deprecated":
        changes.notes.append(f"[[{feature.name}]] is deprecated, and stays so.")
        return
    others = [name for name in project.under_way(feature) if name != change.id or change.archived]
    reasons = []
    if change.tasks.open:
        verb = "is" if change.tasks.open == 1 else "are"
        reasons.append(f"{change.tasks.open} of {counted(change.tasks.total, 'task')} {verb} open")
    if others:
        reasons.append(f"it is also touched by {some_of(others, 3)}, still under way")
    if wishes.shipped or not reasons:
        feature_status.ship(changes, feature.path, wishes.milestone)
        return
    feature_status.start(changes, feature.path, wishes.milestone)
    was_shipped = feature.status == "shipped"
    held = "keeps its status and readiness" if was_shipped else "is not marked shipped"
    changes.notes.append(
        f"[[{feature.name}]] {held}: {joined(reasons)}. "
        f"`hub archive {change.name or change.id} --shipped` overrides."
    )


def _has_nothing_left(project: Changes, change: Change, feature: Page) -> bool:
    capabilities = list_of(feature, "capabilities")
    removes = any(change.deltas[name].removed for name in capabilities if name in change.deltas)
    left = (requirements.afterwards(project.openspec, change, name) for name in capabilities)
    return removes and not any(left)


def _update_sources(
    changes: Changeset, project: Changes, path: str, footprint: Footprint, files: dict[str, float]
) -> None:
    name, own_commits = changes.page(path).name, {commit.id for commit in footprint.commits}
    corrected, doubtful = correct_sources(changes, project.repository, path, own_commits)
    if added := add_sources(changes, project.repository, path, files):
        changes.notes.append(
            f"[[{name}]]: source files added: {some_of([*map(code_span, added)], 6)}."
        )
    changes.notes += (f"[[{name}]]: {drift.message} Corrected." for drift in corrected)
    changes.notes += (f"[[{name}]]: {drift.message}" for drift in doubtful)


def _no_feature(change: Change, near: Sequence[Page]) -> str:
    if not change.folder:
        return f"No feature's `code` covers the files of {change.id}. Name one with --feature."
    if change.deltas:
        return f"{change.id} only removes requirements of capabilities that have no feature here."
    hint = f" Its files are in {some_of([f'[[{p.name}]]' for p in near], 3)}." if near else ""
    return f"{change.id} names no capability, so no feature changes.{hint} --feature names one."


_MOST_NAMED = 10
_QUESTIONS = {
    "bug": "Bugs that may now be fixed",
    "feedback": "Feedback that may now be addressed",
    "risk": "Risks that may now be past",
    "open-question": "Questions that may now be answered",
}


def loose_ends(snapshot: Snapshot, features: Sequence[Page]) -> Iterator[str]:
    for type, label in _QUESTIONS.items():
        if pages := gravest_first(concerning(snapshot, features, type, only_open=True)[0]):
            yield f"{label}: {some_of([f'[[{page.name}]]' for page in pages], _MOST_NAMED)}."
    milestones = {m.path: m for feature in features for m in snapshot.targets(feature, "readiness")}
    for milestone in filter(snapshot.is_open, milestones.values()):
        if all(state == "ready" for _, state in scope(snapshot, milestone)):
            yield (
                f"[[{milestone.name}]] is complete: every feature in it is ready. "
                f"To close it: `hub set {milestone.name} status=done`."
            )
            yield from still_grave(snapshot, milestone)
