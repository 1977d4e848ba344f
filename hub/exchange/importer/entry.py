"""What a format's reader works with: `Format` describes the reader, and `Entry` is its output."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from hub.markdown.plain import plain_line
from hub.markdown.values import Value
from hub.store.source_folder import File, Folder

# For each page type, hub's statuses and the words that other tools use for them.
_STATUSES = {
    "decision": {
        "accepted": "approved active adopted agreed decided done final implemented amended "
        "current stable partly partially",
        "proposed": "pending draft open hold review discussion deferred wip rfc provisional",
        "rejected": "declined withdrawn abandoned cancelled",
        "superseded": "superceded deprecated obsolete replaced retired reverted archived",
    },
    "implementation": {
        "planned": "todo",
        "in-progress": "progress wip started",
        "verified": "",
        "done": "complete completed",
        "failed": "",
        "superseded": "",
    },
    "note": {"outdated": "archived historical deprecated obsolete superseded stale"},
    "person": {"active": "", "prospect": "", "paused": "", "closed": ""},
    "open-question": {"open": "", "answered": "resolved closed", "dropped": "abandoned"},
    "handoff": {
        "active": "building progress verified",
        "paused": "hold",
        "blocked": "",
        "done": "complete completed finished",
    },
}
# "Not accepted", "no longer active", "to be approved".
_DENIALS = ("not", "no", "never", "be")
IN_PART = re.compile(r"(?i)\b(?:in part|partly|partial(?:ly)?|for [^.;()]{1,60} only)\b")


@dataclass
class Entry:
    """A page to be imported, before it has a path in the hub."""

    type: str
    title: str
    body: str  # markdown, with the source's own links
    source: str  # the path of the file that it came from
    status: str = ""  # one of hub's statuses; empty means the type's first status
    created: str = ""
    updated: str = ""
    name: str = ""  # by default, made from the title
    aliases: list[str] = field(default_factory=list)
    values: dict[str, Value] = field(default_factory=dict)  # the rest of its frontmatter
    # A path, name or number, as the source spells it.
    supersedes: list[str] = field(default_factory=list)
    superseded_by: str = ""
    # What the user should check, each as a clause that follows the page's name.
    doubts: list[str] = field(default_factory=list)
    is_whole_file: bool = False  # if so, links to its file lead here
    is_leftover: bool = False  # a note only because hub has no better place
    project: str = ""  # its project, in a source that has several
    tier: str = ""  # on a project's own note: hot or archived

    def add(self, key: str, *items: str) -> None:
        """Add items to a list in the entry's frontmatter."""
        present = self.values.get(key, [])
        known = present if isinstance(present, list) else [present]
        self.values[key] = [*known, *(i for i in dict.fromkeys(items) if i and i not in known)]


@dataclass(frozen=True)
class Format:
    name: str
    label: str
    # Returns the folder's markdown files that are in this format, if any.
    detect: Callable[[Folder], Sequence[str]]
    read: Callable[[Sequence[File]], Iterable[Entry]]


def status_named(type: str, written: str) -> str:
    """Hub's status for the word of status that starts a text. Empty if there is none."""
    theirs = {
        word: ours
        for ours, others in _STATUSES.get(type, {}).items()
        for word in [ours, *others.split()]
    }
    words = takewhile(lambda word: word not in _DENIALS, re.findall(r"[a-z]+", written.lower())[:3])
    status = next((theirs[word] for word in words if word in theirs), "")
    is_in_force = type == "decision" and status == "superseded" and IN_PART.search(written)
    return "accepted" if is_in_force else status


def set_status(entry: Entry, written: str) -> None:
    """Set the status from the source's word. A word that is not hub's goes to `original_status`."""
    written = plain_line(written, keep_code=True)
    entry.status = status_named(entry.type, written)
    if written and written.lower() != entry.status:
        entry.values["original_status"] = written
