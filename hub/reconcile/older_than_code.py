"""Find the commits that touched a page's sources since its prose was changed or confirmed."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hub.codebase.commits import Commit
from hub.codebase.git import git, read_blobs
from hub.codebase.repository import Repository, paths_under
from hub.common.names import fold_name, is_within
from hub.markdown.frontmatter_bounds import body_of
from hub.markdown.view_markers import without_views
from hub.reconcile.missing_code import code_anchors, pages_with_sources
from hub.schema.model import LAYERS
from hub.schema.page import Page, list_of
from hub.store.logs import log_path, read_entry
from hub.store.project_folders import non_code_folders
from hub.store.snapshot import Snapshot

_HEADING = re.compile(rb"(?m)^##+ .*")  # A new view brings a heading with it.
_DECORATION = b" \t\r\n*_+-|\\"
_CONFIRMATION = re.compile(r"(?m)^## .{0,50}\bconfirm\b.*")
_MOST_LISTED = 20


class LaterCommits(NamedTuple):
    total: int
    newest: list[dict[str, str]]  # Each has an `id`, a `date` and a `subject`.


def commits_since(snapshot: Snapshot, repository: Repository) -> dict[str, LaterCommits]:
    """The later commits of each page that has any, by its path. An uncommitted page has none."""
    pages = [page for page in pages_with_sources(snapshot) if list_of(page, "code")]
    head = git(repository.project, "rev-parse", "HEAD", "--is-shallow-repository") if pages else ""
    if not head:
        return {}
    claims = ascii([(page.path, page.meta["code"], list_of(page, "aliases")) for page in pages])
    version = hashlib.sha256(f"{head}{claims}".encode()).hexdigest()
    known = snapshot.cache.remember(
        "older-than-code", version, lambda: _at_head(snapshot, repository, pages)
    )
    fresh = set(_confirmations(snapshot)) - set(known["confirmations"]) if known["pages"] else ()
    confirmed = {name for line in fresh for name in _confirmed_names(line)}
    return {
        page.path: LaterCommits(found["total"], found["newest"])
        for page in pages
        if (found := known["pages"].get(page.path))
        and fold_name(page.name) not in confirmed
        and _prose_hash(snapshot.peek(page.path) or b"") == found["prose"]
    }


def _at_head(snapshot: Snapshot, repository: Repository, pages: Sequence[Page]) -> dict[str, Any]:
    """The part of the answer that depends only on commits, and so is cached until HEAD moves."""
    history, hub = repository.committed, snapshot.location.folder
    versions = {page.path: history.touching(f"{hub}/{page.path}") for page in pages}
    blobs = {blob for edits in versions.values() for _, edit in edits for blob in edit.blobs}
    prose = {
        blob: _prose_hash(data) for blob, data in read_blobs(repository.project, [*blobs]).items()
    }
    confirmations = dict(_committed_confirmations(repository, hub))
    confirmed_in = defaultdict(list)
    for line, commit in confirmations.items():
        for name in _confirmed_names(line):
            confirmed_in[name].append(commit)

    reviews = {
        page.path: [
            *(c.id for c, e in versions[page.path] if len(set(map(prose.get, e.blobs))) > 1),
            *(commit for name in snapshot.link_keys(page) for commit in confirmed_in[name]),
        ]
        for page in pages
    }
    ancestry = history.ancestry_of(commit for commits in reviews.values() for commit in commits)
    found = {}
    for page in (page for page in pages if versions[page.path] and reviews[page.path]):
        later = [
            {"id": commit.id, "date": commit.date, "subject": commit.subject}
            for commit in _source_commits(repository, page, non_code_folders(snapshot))
            if not any(ancestry.includes(review, commit) for review in reviews[page.path])
        ]
        if later:
            now = prose.get(versions[page.path][0][1].blobs[1])
            found[page.path] = {"total": len(later), "newest": later[:_MOST_LISTED], "prose": now}
    return {"pages": found, "confirmations": list(confirmations)}


def _source_commits(repository: Repository, page: Page, left_out: Sequence[str]) -> list[Commit]:
    """The commits that changed the page's sources, newest first. A plain move does not count."""
    history = repository.committed
    paths = set()
    for anchor in code_anchors(page):
        inside = filter(anchor.covers, paths_under(history.paths, anchor.base))
        paths |= {history.last_name(anchor.path), anchor.path, *inside}
    commits = {
        commit
        for path in paths
        if not any(is_within(path, folder) for folder in left_out)
        for commit, edit in history.touching(path)
        if not edit.only_moved
    }
    return sorted(commits, key=history.position)


def _prose_hash(page: bytes) -> str:
    """A hash of a page's prose. Views, frontmatter and reformatting do not change it."""
    body = without_views(body_of(page.decode(errors="surrogateescape")))
    words = _HEADING.sub(b"", body.encode(errors="surrogateescape"))
    return hashlib.sha256(words.translate(None, _DECORATION)).hexdigest()[:16]


def _confirmations(snapshot: Snapshot) -> Iterator[str]:
    for layer in LAYERS:
        log = (snapshot.peek(log_path(layer)) or b"").decode(errors="replace")
        yield from map(str.strip, _CONFIRMATION.findall(log))


def _committed_confirmations(repository: Repository, hub: str) -> Iterator[tuple[str, str]]:
    """Each `confirm` entry of the logs, with the commit that added it. The oldest comes last."""
    patches = ("--patch", "--unified=0", "--no-ext-diff", "--no-textconv", "--full-history")
    logs = [f"{hub}/{log_path(layer)}" for layer in LAYERS]
    output = git(repository.project, "log", "--format=%x00%H", *patches, "-Gconfirm", "--", *logs)
    for entry in (output or "").split("\0")[1:]:
        commit, *lines = entry.split("\n")
        added = "\n".join(line[1:] for line in lines if line.startswith("+"))
        yield from ((line.strip(), commit) for line in _CONFIRMATION.findall(added))


def _confirmed_names(line: str) -> list[str]:
    entry = read_entry(line, "")
    if entry is None or entry.operation != "confirm":
        return []
    return [fold_name(name) for name in entry.pages[:1]]
