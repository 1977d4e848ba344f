"""The ledger of reconciled changes. It is a committed file, so every clone agrees.

Its lines are `archived NAME`, `active ID HASH` for a change that was reconciled before OpenSpec
moved it, `commits NAME COMMIT` for a branch, `earlier NAME` and `later NAME`.
"""

from functools import cached_property
from typing import TYPE_CHECKING

from hub.openspec.root import ChangeFolder, change_folders, created_on, has_dated_name
from hub.schema.page import text_of
from hub.store.project_folders import openspec_root, read_openspec
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.openspec.reader import Change
    from hub.store.draft import Draft

LEDGER = "wiki/reconciled.txt"

_HEADER = (
    "# The changes that `hub archive` has reconciled. Delete a line to have one done again.\n"
    "# `earlier` marks an undated archive that was there before the hub.\n"
    "# `later` marks a change that was still active then, though its name has a date.\n"
)


class Ledger:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._lines = set(map(str.strip, snapshot.text(LEDGER).split("\n")))
        # The ids of branches, and of changes that were reconciled before their move.
        marked = (line for line in self._lines if line.startswith(("active ", "commits ")))
        self.ids = {line.partition(" ")[2].rpartition(" ")[0] for line in marked}
        created = (text_of(page, "created") for page in snapshot.pages("architecture"))
        self._began = min(filter(None, created), default="")

    def __contains__(self, line: str) -> bool:
        return line in self._lines

    def predates_hub(self, folder: ChangeFolder) -> bool:
        if not folder.date:
            return f"earlier {folder.name}" in self
        # The date may be part of the change's own name, and long before its move to the archive.
        if folder.date >= self._began or f"later {folder.name}" in self or folder.name in self.ids:
            return False
        if folder.name in self._active_in_commits:
            return False
        return created_on(self._snapshot.location.project, folder) < self._began

    @cached_property
    def _active_in_commits(self) -> set[str]:
        """The changes that commits have touched outside the archive since the hub began."""
        from hub.codebase.git import git

        changes = f"{openspec_root(self._snapshot)}/changes/"
        asked = ("log", "-z", "--format=", "--name-only", "--no-renames", "--relative")
        since = f"--since={self._began}T00:00"
        paths = git(self._snapshot.location.project, *asked, since, "--", changes) or ""
        return {path.removeprefix(changes).partition("/")[0] for path in paths.split("\0")}

    def unreconciled(self, folders: list[ChangeFolder]) -> list[ChangeFolder]:
        """The archived folders that are not reconciled.

        A change that was reconciled before its move is done, unless it was edited afterwards.
        """
        return [
            folder
            for folder in folders
            if f"archived {folder.name}" not in self and not self.has_as_active(folder)
        ]

    def has_as_active(self, folder: ChangeFolder) -> bool:
        """Whether the change was reconciled while it was active, and not edited since."""
        if folder.id not in self.ids:
            return False
        return _active_line(read_openspec(self._snapshot).change(folder)) in self


def waiting(snapshot: Snapshot) -> list[ChangeFolder]:
    """The changes archived since the hub began that it has not reconciled, oldest first."""
    if not (archived := [folder for folder in _folders(snapshot) if folder.archived]):
        return []
    ledger = Ledger(snapshot)
    return [folder for folder in ledger.unreconciled(archived) if not ledger.predates_hub(folder)]


def begin(draft: "Draft") -> None:
    """Start a new hub's ledger. List the changes whose names would mislead about their age."""
    folders = _folders(draft)
    lines = [f"earlier {each.name}" for each in folders if each.archived and not each.date]
    lines += (
        f"later {each.name}" for each in folders if not each.archived and has_dated_name(each)
    )
    if lines:
        draft.stage(LEDGER, with_lines(draft, lines))


def line_for(change: "Change") -> str:
    return f"archived {change.name}" if change.archived else _active_line(change)


def with_lines(snapshot: Snapshot, lines: list[str]) -> bytes:
    """The ledger's bytes with these lines appended, except those that it already has."""
    from hub.markdown.document import Document

    ledger, before = Ledger(snapshot), snapshot.read(LEDGER) or _HEADER.encode()
    added = "".join(f"{line}\n" for line in lines if line not in ledger)
    document = Document.read(before, LEDGER)
    gap = "\n" if added and not document.text.endswith("\n") else ""
    return document.spliced(len(document.text), len(document.text), gap + added).to_bytes()


def _folders(snapshot: Snapshot) -> list[ChangeFolder]:
    root = openspec_root(snapshot)
    if root is None or snapshot.schema.settings.workflow == "git":
        return []
    return change_folders(snapshot.location.project, root)


def _active_line(change: "Change") -> str:
    deltas = sorted((name, *vars(delta).values()) for name, delta in change.deltas.items())
    texts = f"{change.proposal} {change.design}".split()
    content = ascii((deltas, change.tasks.done, change.tasks.total, texts))
    import hashlib  # Imported here, since `hub context` reads the ledger and needs no hash.

    return f"active {change.id} {hashlib.sha256(content.encode()).hexdigest()[:12]}"
