"""Other tools' words for a status, as ours."""

import re

from hub.exchange.importer.entry import Entry
from hub.markdown.outline import plain

# For each type, our statuses and the words that others use for them.
_STATUSES = {
    "decision": {
        "accepted": "approved active adopted agreed decided done final implemented amended "
        "current stable partly partially",
        "proposed": "pending draft open hold review discussion deferred wip rfc",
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


def set_status(entry: Entry, written: str) -> None:
    """The source's own word is kept where it is not ours."""
    written = plain(written)
    words = re.findall(r"[a-z]+", written.lower())[:3]
    theirs = {
        word: ours
        for ours, others in _STATUSES.get(entry.type, {}).items()
        for word in [ours, *others.split()]
    }
    entry.status = "" if "not" in words else next((theirs[w] for w in words if w in theirs), "")
    if written and written.lower() != entry.status:
        entry.values["original_status"] = written
