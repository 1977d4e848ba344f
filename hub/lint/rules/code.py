"""Rules that compare the hub with the project around it: its code, git, and the workspace."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from hub.common.names import fold_name, page_name_of
from hub.findings import WARNING, Fault
from hub.lint.rule import project_rule
from hub.lint.subject import Subject
from hub.markdown.links import target_of
from hub.reconcile.drift.pages import is_binding
from hub.reconcile.missing_code import (
    describe_missing,
    is_displaced,
    missing_entries,
    pages_with_sources,
)
from hub.schema.page import list_of
from hub.store.access import settings_of
from hub.store.logs import log_path
from hub.store.workspaces import shared_hub, workspace_at

if TYPE_CHECKING:
    from hub.changeset.changeset import Changeset

_FIXES_FOR_DRIFT = {
    "version": "Restore the locked version, or take the manifest's with `hub stack PACKAGE`.",
    "gone": "Remove its row, or run `hub refresh stack`.",
    "replaced": "Remove the old package from the manifest, or from the row.",
}


@project_rule("missing-source", WARNING)
def missing_source(hub: Subject) -> Iterator[Fault]:
    """An entry of `code` or `applies_to` names a file, a folder or a symbol that is not there."""
    repository = hub.repository
    for page in pages_with_sources(hub.snapshot):
        for key, entry in missing_entries(repository, page):
            if is_binding(page) and _is_displaced(hub, entry):
                continue
            fix = f"`hub audit {page.name}` follows renames. Otherwise correct the entry."
            yield hub.at_key(page, key, describe_missing(repository, entry), fix, entry)


def _is_displaced(hub: Subject, entry: str) -> bool:
    """Then `displaced-rule` reports it. The answer needs history, so it is cached."""
    ask = partial(is_displaced, hub.repository, entry)
    return bool(hub.snapshot.cache.remember(f"displaced {entry}", hub.repository.version, ask))


@missing_source.repaired_by
def _follow_renames(hub: Subject, changes: "Changeset") -> None:
    from hub.reconcile.source_files import correct_sources

    for page in pages_with_sources(hub.snapshot):
        if not is_binding(page) and any(missing_entries(hub.repository, page)):
            correct_sources(changes, hub.repository, page.path)


@project_rule("missing-path", WARNING)
def missing_path(hub: Subject) -> Iterator[Fault]:
    """A page names a file or a folder that was there while the text stood, and is gone."""
    return _drift(hub, "missing-path")


@project_rule("missing-symbol", WARNING)
def missing_symbol(hub: Subject) -> Iterator[Fault]:
    """A page names a symbol, setting, flag or task that the code had then, and has dropped."""
    return _drift(hub, "missing-symbol")


@project_rule("displaced-rule", WARNING)
def displaced_rule(hub: Subject) -> Iterator[Fault]:
    """Most of the files of an active rule or an accepted decision have gone or moved away."""
    return _drift(hub, "displaced-rule")


def _drift(hub: Subject, rule: str) -> Iterator[Fault]:
    for found in hub.drift:
        if found.rule == rule:
            yield Fault(found.path, found.line, found.message.rstrip("."), found.fix, found.target)


@project_rule("older-than-code", WARNING)
def older_than_code(hub: Subject) -> Iterator[Fault]:
    """Something that a page names, its spec, or much of its own code has changed since its prose.

    Files that other pages claim too, and pages with no prose, raise nothing.
    """
    from hub.reconcile.older_than_code import outdated_pages

    for path, since in outdated_pages(hub.snapshot, hub.repository).items():
        message = f"since it was written or confirmed, {since.reason}"
        fix = (
            f"`hub audit {page_name_of(path)}` lists the commits. "
            "Then edit the page, or `hub confirm` it."
        )
        yield Fault(path, 1, message, fix, since.newest[0]["id"][:12])


@project_rule("stack-drift", WARNING)
def stack_drift(hub: Subject) -> Iterator[Fault]:
    """The stack page and a manifest disagree: on a version, or on whether a package is in use."""
    for page in hub.snapshot.pages("stack", only_open=True):
        from hub.reconcile.stack import dependencies, drifts

        document = hub.document(page.path)
        for drift in drifts(document, dependencies(hub.location)):
            line, message = document.line_of(drift.row.start), drift.message.rstrip(".")
            yield Fault(page.path, line, message, _FIXES_FOR_DRIFT[drift.kind], drift.row.package)


@project_rule("unreconciled-change", WARNING)
def unreconciled_change(hub: Subject) -> Iterator[Fault]:
    """An OpenSpec change was archived since the hub began, and the hub has not taken it in."""
    from hub.store.ledger import waiting

    for change in waiting(hub.snapshot):
        message = f"the change {change.name} is archived, and not reconciled"
        yield Fault(log_path("wiki"), 1, message, "Run `hub archive`.", change.folder)


@project_rule("cross-project", WARNING)
def cross_project(hub: Subject) -> Iterator[Fault]:
    """A page names another project of the workspace that its `cross_refs` does not declare.

    That is how one project's facts end up applied to another. The rule is off until `lint_enable`
    lists it, in the project or in the shared hub.
    """
    names = _other_projects(hub)
    if not names:
        return
    spellings = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    mention = re.compile(rf"(?<![\w./-])(?:{spellings})(?![\w-]|\.\w)", re.IGNORECASE)
    for page in hub.snapshot.pages(retired=False, order="path"):
        if not mention.search(hub.text(page.path)):
            continue
        document = hub.document(page.path)
        known = {fold_name(target_of(name)) for name in list_of(page, "cross_refs")}
        for found in mention.finditer(document.assertions):
            if (key := fold_name(found[0])) not in known:
                known.add(key)
                name = names.get(key, found[0])
                message = f"it names the project {name}, which `cross_refs` does not declare"
                fix = f"Move the fact there, or run `hub set {page.name} cross_refs+={name}`."
                yield Fault(page.path, document.line_of(found.start()), message, fix, name)


def _other_projects(hub: Subject) -> dict[str, str]:
    """Returns their names, by folded name, if this hub or the shared one enables the rule."""
    shared = shared_hub(hub.location)
    if shared is None:
        return {}
    inherited = settings_of(shared.location).lint_enable
    is_on = "cross-project" in (*hub.schema.settings.lint_enable, *inherited)
    workspace = workspace_at(shared.location) if is_on else None
    projects = workspace.projects if workspace else []
    return {
        fold_name(other.name): other.name for other in projects if other.location != hub.location
    }
