"""The `stop` hook: tells the user what this conversation's work made wrong. It edits no page."""

import os

from hub.agents.hooks.call import Call
from hub.agents.hooks.conversation import Conversation
from hub.codebase.git import git
from hub.codebase.repository import Repository
from hub.codebase.work import Work
from hub.common.phrases import some_of
from hub.markdown.escape import code_span, one_line, shorten
from hub.store.access import reading
from hub.store.ledger import waiting
from hub.store.location import Location
from hub.store.snapshot import Snapshot

_MOST_NAMED = 3
_LONGEST_MESSAGE = 200


def stop(call: Call, location: Location) -> str:
    if call.is_continuation:
        return ""
    conversation = Conversation(location, call.conversation)

    def read(snapshot: Snapshot) -> list[str]:
        return [*_findings(snapshot, conversation), *_archives(snapshot, conversation)]

    sentences = reading(location, read)
    return one_line(f"hub: {' '.join(sentences)}") if sentences else ""


def _findings(snapshot: Snapshot, conversation: Conversation) -> list[str]:
    repository = Repository(snapshot.location.project)
    base, changed = _own_work(repository, conversation.began())
    if not changed:
        return []
    from hub.reconcile.review.findings import check_work, document_texts

    work = Work(repository.project, base, changed)
    found = check_work(work, snapshot, document_texts(work, snapshot)).findings
    if not (news := conversation.unreported("stop", found)):
        return []
    sentences = [
        f"{code_span(f'{new.file}:{new.line}')}: {shorten(new.message, _LONGEST_MESSAGE)}"
        for new in news[:_MOST_NAMED]
    ]
    command = f"`hub review --base {base[:10]}`" if base else "`hub review`"
    more = f"{len(news) - _MOST_NAMED:,} more, and " if news[_MOST_NAMED:] else ""
    return [*sentences, f"{command} shows {more}what to do."]


def _own_work(repository: Repository, began: float) -> tuple[str, set[str]]:
    """Where this conversation's work began, and its files. git also knows of shell edits."""
    base = repository.head
    # A moved file keeps its time, so only its old path shows when it moved.
    paths = {path for e in repository.uncommitted.edits for path in (e.path, e.old_path) if path}
    if began and base:
        # Count the commits made in this conversation, but not those pulled from others.
        who = (git(repository.project, "config", "user.email") or "").strip()
        mine = (f"--since=@{int(began)}", f"--author={who}", "--fixed-strings", "--no-merges")
        asked = ("log", *mine, "--topo-order", "--no-renames")
        names = git(repository.project, *asked, "--name-only", "--relative", "--format=", "-z")
        paths.update(filter(None, (names or "").split("\0")))
        if parents := (git(repository.project, *asked, "--format=%P") or "").splitlines():
            base = parents[-1]
    return base, {path for path in paths if _modified_at(repository.project / path) >= began}


def _modified_at(file: os.PathLike[str]) -> float:
    """When a file was last written. For a deleted file, when its folder last changed."""
    path = os.fspath(file)
    while not os.path.lexists(path):
        path = os.path.dirname(path)
    return os.lstat(path).st_mtime


def _archives(snapshot: Snapshot, conversation: Conversation) -> list[str]:
    ids = [change.id for change in waiting(snapshot) if conversation.record(f"awaits {change.id}")]
    if not ids:
        return []
    names, verb = some_of([*map(code_span, ids)], _MOST_NAMED), "await" if ids[1:] else "awaits"
    return [f"{names} {verb} reconciling since being archived: run `hub archive`."]
