"""The `stop` hook: reminds the user, once, of pages that may be out of date. It edits no page."""

import os
import shlex

from hub.agents.hooks.call import Call
from hub.agents.hooks.conversation import EDITED, Conversation
from hub.codebase.git import git
from hub.codebase.repository import Repository
from hub.common.phrases import some_of
from hub.markdown.escape import code_span, one_line
from hub.reconcile.ledger import waiting
from hub.reconcile.missing_code import code_anchors
from hub.schema.page import Page
from hub.store.access import reading
from hub.store.location import Location
from hub.store.project_folders import non_code_folders
from hub.store.snapshot import Snapshot

_MOST_NAMED = 3


def stop(call: Call, location: Location) -> str:
    conversation = Conversation(location, call.conversation)
    if call.is_continuation or conversation.has("reminded"):
        return ""
    changed, began = _changed_files(location, conversation), conversation.began()
    reminder = reading(location, lambda snapshot: _reminder(snapshot, changed, began))
    return reminder if reminder and conversation.record("reminded") else ""


def _changed_files(location: Location, conversation: Conversation) -> set[str]:
    """The files changed in this conversation. Git knows of shell edits, which no hook sees."""
    repository, began = Repository(location.project), conversation.began()
    if not repository.has_git:
        return set(conversation.facts(EDITED))
    paths = {edit.path for edit in repository.uncommitted.edits}
    if began:
        # Count the commits made in this conversation, but not those pulled from others.
        who = (git(location.project, "config", "user.email") or "").strip()
        mine = (f"--since=@{int(began)}", f"--author={who}", "--fixed-strings", "--no-merges")
        names = git(location.project, "log", *mine, "--name-only", "--relative", "--format=", "-z")
        paths.update(filter(None, (names or "").split("\0")))
    return {path for path in paths if _modified_at(location.project / path) >= began}


def _modified_at(file: os.PathLike[str]) -> float:
    """When a file was last written. For a deleted file, when its folder last changed."""
    path = os.fspath(file)
    while not os.path.lexists(path):
        path = os.path.dirname(path)
    return os.lstat(path).st_mtime


def _reminder(snapshot: Snapshot, changed: set[str], began: float) -> str:
    sentences = []
    if behind := _outdated_features(snapshot, changed, began):
        pages = [f"{snapshot.location.folder}/{page.path}" for page, _ in behind]
        files = sorted({file for _, files in behind for file in files})
        name = shlex.quote(behind[0][0].name)
        sentences.append(
            f"{_code_list(files)} changed, but {_code_list(pages)} did not. "
            f"Correct what is out of date (`hub audit {name}` compares them), "
            f"or run `hub confirm {name}` if it still holds."
        )
    if archives := waiting(snapshot):
        ids = _code_list([change.id for change in archives])
        verb = "await" if len(archives) > 1 else "awaits"
        sentences.append(f"{ids} {verb} reconciling since being archived: run `hub archive`.")
    return one_line(f"hub: {' '.join(sentences)}") if sentences else ""


def _outdated_features(
    snapshot: Snapshot, changed: set[str], began: float
) -> list[tuple[Page, list[str]]]:
    """Features whose code changed but whose page did not, with those files. Most files first."""
    folder = snapshot.location.folder
    elsewhere = tuple(f"{name}/" for name in non_code_folders(snapshot))
    code = [path for path in changed if not path.startswith(elsewhere)]
    if not code:
        return []
    behind = []
    for feature in snapshot.pages("feature", only_open=True):
        anchors = code_anchors(feature)
        files = [p for a in anchors for p in code if p.startswith(a.base) and a.covers(p)]
        is_saved = 0 < began < _modified_at(snapshot.location.root / feature.path)
        if files and not is_saved and f"{folder}/{feature.path}" not in changed:
            behind.append((feature, files))
    return sorted(behind, key=lambda pair: (-len(pair[1]), pair[0].name))


def _code_list(names: list[str]) -> str:
    return some_of([*map(code_span, names)], _MOST_NAMED)
