"""The `confirm` entries of the logs, and the state of the code that each one vouches for."""

import re
from collections import defaultdict
from collections.abc import Iterator

from hub.codebase.git import git
from hub.codebase.repository import Repository
from hub.common.names import fold_name
from hub.markdown.escape import shorten
from hub.schema.model import LAYERS
from hub.store.layout import PENDING_FOLDER
from hub.store.logs import log_path, read_entry, rotated_logs, without_undone
from hub.store.snapshot import Snapshot

_LINE = re.compile(r"(?m)^## .{0,50}\bconfirm\b.*")  # It also finds the entry of an undo.
_PINNED = re.compile(r"(.*?)(?: \(at ([0-9a-f]{7,64})\))?")


def confirmation_title(snapshot: Snapshot, title: str) -> str:
    """The title for a new entry. It names HEAD, so that later work is new evidence.

    If the code has uncommitted edits, the entry stands for the commit that it gets into.
    """
    repository = Repository(snapshot.location.project)
    edits = repository.edits_outside(snapshot.location.folder) if repository.head else {}
    is_clean = repository.head and set(edits.values()) <= {"??"}
    return f"{shorten(title, 100)} (at {repository.head[:10]})" if is_clean else title


def confirmation_lines(snapshot: Snapshot) -> list[str]:
    """Oldest first in each layer. They are quick to read, and so are part of a cache's key."""
    logs = (snapshot.peek(path) or b"" for path in _logs(snapshot))
    texts = (log.decode(errors="replace") for log in logs if b"confirm" in log)
    return [line.strip() for text in texts for line in _LINE.findall(text)]


def confirmed_commits(snapshot: Snapshot, repository: Repository) -> dict[str, list[str]]:
    """The commits at which each page was confirmed, by its folded name. A file goes by its path.

    An empty id stands for the working tree.
    """
    lines = {line: read_entry(line, "") for line in confirmation_lines(snapshot)}
    line_of = {id(entry): line for line, entry in lines.items()}
    newest_first = sorted(filter(None, lines.values()), key=lambda e: (e.date, e.id), reverse=True)
    added_in = dict(_added_in(snapshot, repository)) if lines else {}
    ids = [repository.since, *(commit.id for commit in repository.commits)] if lines else []
    known = {commit[:10]: commit for commit in ids}
    found = defaultdict(list)
    for entry in without_undone(newest_first):
        if entry.operation == "confirm" and (title := _PINNED.fullmatch(entry.title)):
            # A rebase or a squash drops the commit that the entry names.
            commit = known.get(title[2]) or added_in.get(line_of[id(entry)], "")
            found[fold_name(entry.pages[0]) if entry.pages else title[1]].append(commit)
    return found


def _logs(snapshot: Snapshot) -> list[str]:
    return [path for layer in LAYERS for path in (*rotated_logs(snapshot, layer), log_path(layer))]


def _added_in(snapshot: Snapshot, repository: Repository) -> Iterator[tuple[str, str]]:
    """Each entry with the commit that added it. The oldest comes last."""
    patches = ("--patch", "--unified=0", "--no-ext-diff", "--no-textconv", "--full-history")
    # An entry that was written on a branch was first added to a pending file.
    places = (*map(log_path, LAYERS), PENDING_FOLDER)
    logs = [f"{snapshot.location.folder}/{place}" for place in places]
    output = git(repository.project, "log", "--format=%x00%H", *patches, "-Gconfirm", "--", *logs)
    for entry in (output or "").split("\0")[1:]:
        commit, *lines = entry.split("\n")
        added = "\n".join(line[1:].lstrip() for line in lines if line.startswith("+"))
        yield from ((line.strip(), commit) for line in _LINE.findall(added))
