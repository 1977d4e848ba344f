"""Finds the facts that contradict a feature's status."""

from collections.abc import Iterator

from hub.codebase import locate
from hub.codebase.repository import Repository
from hub.common.phrases import joined
from hub.openspec.reader import Change, OpenSpec
from hub.reconcile import requirements
from hub.reconcile.missing_code import code_anchors
from hub.schema.page import Page, list_of


def status_contradictions(
    repository: Repository, openspec: OpenSpec, feature: Page
) -> Iterator[str]:
    """Yield each fact that contradicts the status, worded to follow "It is planned, but"."""
    anchors = code_anchors(feature)
    present = [anchor for anchor in anchors if locate.exists(repository, anchor)]
    capabilities, recorded = list_of(feature, "capabilities"), list_of(feature, "changes")
    has_specs = bool(capabilities and openspec.capabilities)
    specified = any(requirements.current(openspec, name) for name in capabilities)
    active = [c for c in openspec.active() if c.id in recorded or set(capabilities) & {*c.deltas}]
    adding = [change for change in active if _adds_requirements(change, capabilities)]
    archived = [openspec.change(f) for f in openspec.folders if f.archived and f.id in recorded]

    if feature.status == "planned":
        if begun := archived or [change for change in active if change.tasks.done]:
            yield f"work has been done in {_ids(begun)}"
        elif present and present == anchors:
            yield "its source files exist"
    elif feature.status == "in-progress":
        if archived and not active and not any(change.tasks.open for change in archived):
            yield "all its changes are archived, with no task open"
    elif feature.status == "shipped":
        if anchors and not present:
            yield "none of its source files exists"
        if active and not archived and not specified and all(c.tasks.open for c in active):
            yield f"{_ids(active)} has open tasks, and nothing of it is archived"
        elif has_specs and not specified and not active:
            yield "today's specs have no requirement for it"
    elif feature.status == "deprecated" and adding:
        yield f"{_ids(adding)} adds requirements to it"


def _adds_requirements(change: Change, capabilities: list[str]) -> bool:
    return any(change.deltas[name].added for name in capabilities if name in change.deltas)


def _ids(changes: list[Change]) -> str:
    return joined([change.id for change in changes[-3:]])
