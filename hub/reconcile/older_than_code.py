"""Finds the pages whose code or spec has changed, in a way that bears on them, since their prose.

Views, frontmatter and formatters do not make a page current. An edit or `hub confirm` does.
"""

import hashlib
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from hub.codebase.repository import Repository
from hub.markdown.frontmatter_bounds import body_of
from hub.markdown.view_markers import without_views
from hub.reconcile.drift.confirmations import confirmation_lines, confirmed_commits
from hub.schema.page import Page, list_of
from hub.store.snapshot import Snapshot

_KEYS = ("code", "capabilities")
_HEADING = re.compile(rb"(?m)^##+ .*")  # A new view brings a heading with it.
_DECORATION = b" \t\r\n*_+-|\\"
_MOST_LISTED = 20


class Outdated(NamedTuple):
    reason: str
    total: int  # How many commits the reason rests on.
    newest: list[dict[str, str]]  # Each has an `id`, a `date` and a `subject`.


def outdated_pages(snapshot: Snapshot, repository: Repository) -> dict[str, Outdated]:
    """By the page's path. Only commits count, so the answer is cached until HEAD moves."""
    pages = snapshot.pages(only_open=True, has_key=_KEYS, order="path")
    if not pages or not repository.head:
        return {}
    claims = [[page.path, *(list_of(page, key) for key in (*_KEYS, "aliases"))] for page in pages]
    state = ascii([repository.version, claims, confirmation_lines(snapshot)])
    version = hashlib.sha256(state.encode()).hexdigest()
    known = snapshot.cache.remember(
        "outdated pages", version, lambda: _at_head(snapshot, repository, pages)
    )
    return {
        path: Outdated(*found)
        for path, (prose, *found) in known.items()
        if _prose_hash(snapshot.peek(path) or b"") == prose
    }


def _at_head(snapshot: Snapshot, repository: Repository, pages: Sequence[Page]) -> dict[str, Any]:
    from hub.codebase.git import read_blobs
    from hub.reconcile.drift.later_work import LaterWork

    history, hub = repository.committed, snapshot.location.folder
    versions = {page.path: history.touching(f"{hub}/{page.path}") for page in pages}
    pages = [page for page in pages if versions[page.path]]
    blobs = {blob for edits in versions.values() for _, edit in edits for blob in edit.blobs}
    texts = read_blobs(repository.project, [*blobs])
    prose = {blob: _prose_hash(data) for blob, data in texts.items()}
    confirmed = confirmed_commits(snapshot, repository)
    reviews = {
        page.path: [
            *(c.id for c, e in versions[page.path] if len(set(map(prose.get, e.blobs))) > 1),
            *(
                commit or repository.head
                for name in snapshot.link_keys(page)
                for commit in confirmed.get(name, ())
            ),
        ]
        for page in pages
    }
    work = LaterWork(snapshot, repository, pages, reviews)
    found = {}
    for page in pages:
        newest = versions[page.path][0][1].blobs[1]
        reason, commits = work.bearing_on(page, texts.get(newest, b"").decode("utf-8", "replace"))
        if reason:
            listed = [{"id": c.id, "date": c.date, "subject": c.subject} for c in commits]
            found[page.path] = [prose[newest], reason, len(listed), listed[:_MOST_LISTED]]
    return found


def _prose_hash(page: bytes) -> str:
    body = without_views(body_of(page.decode(errors="surrogateescape")))
    words = _HEADING.sub(b"", body.encode(errors="surrogateescape"))
    return hashlib.sha256(words.translate(None, _DECORATION)).hexdigest()[:16]
