"""Links like `[[project:page]]`. Outside a workspace, as in a lone clone, none is checked."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial

from hub.common.names import closest
from hub.errors import HubError
from hub.findings import Fault
from hub.lint.links import spelled
from hub.lint.subject import Subject
from hub.markdown.links import Link
from hub.store.access import reading
from hub.store.snapshot import Snapshot
from hub.store.workspaces import Workspace, split_link, workspace_of

_WITH_A_COLON = """SELECT path, links FROM pages JOIN outlines ON page = id
                   WHERE id IN (SELECT page FROM links WHERE target LIKE '%:%') ORDER BY path"""


def leads_across(link: Link) -> bool:
    return link.kind != "markdown" and bool(split_link(link.target)[0])


def broken_links_across(subject: Subject) -> Iterator[Fault]:
    snapshot = subject.snapshot
    workspace = workspace_of(snapshot.location)
    if workspace is None:
        return
    fix_for = cache(partial(_fix, workspace))
    for path, link in _links_across(snapshot):
        if fix := fix_for(link.target):
            yield Fault(path, link.line, f"{spelled(link)} does not exist", fix, link.target)


def _links_across(snapshot: Snapshot) -> Iterator[tuple[str, Link]]:
    for path, links in snapshot.cache.db.execute(_WITH_A_COLON).fetchall():
        for link in map(Link._make, json.loads(links)):
            if leads_across(link) and not link.in_view and not snapshot.linked(link.target):
                yield path, link


def _fix(workspace: Workspace, target: str) -> str:
    """What to do about the link. Nothing, if it leads to a page."""
    name, page = split_link(target)

    def look(snapshot: Snapshot) -> str:
        if snapshot.linked(page):
            return ""
        near = closest(page, [other.name for other in snapshot.pages()])
        return f"Did you mean [[{name}:{near[0]}]]?" if near else f"Write that page in {name}."

    if project := workspace.named(name):
        with suppress(HubError):  # A broken hub is for its own lint to report.
            return reading(project.location, look)
        return ""
    if near := closest(name, [other.name for other in workspace.hubs]):
        return f"Did you mean [[{near[0]}:{page}]]?"
    return f"The workspace has no project {name}."
