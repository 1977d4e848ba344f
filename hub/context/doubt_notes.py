"""The note that follows a rule or a decision when the code casts doubt on it."""

from hub.context.quotes import sanitised
from hub.schema.page import Page
from hub.store.snapshot import Snapshot

_MEMO = "doubt notes"
_LONGEST = 180


def doubt_notes(snapshot: Snapshot, pages: list[Page], *, fresh: bool = True) -> dict[str, str]:
    """Returns each page's note by its path. Most are empty.

    After a commit, checking can take a second. With `fresh` off, the last check's note is used.
    """
    version = snapshot.revision(("rule", "decision"))
    known: dict[str, str] = snapshot.cache.recall(_MEMO, version) or {}
    if unchecked := [page for page in pages if fresh or page.path not in known]:
        from hub.reconcile.drift.doubts import doubts

        found = doubts(snapshot, unchecked)
        notes = {page.path: _note(found.get(page.path, "")) for page in unchecked}
        if not notes.items() <= known.items():
            known |= notes
            snapshot.cache.keep(_MEMO, known, version)
    return known


def doubt_of(snapshot: Snapshot, page: Page) -> str:
    """The evidence against one page, or nothing. Only a rule or a decision loads the checks."""
    if page.type not in ("rule", "decision"):
        return ""
    from hub.reconcile.drift.doubts import doubts

    return doubts(snapshot, [page]).get(page.path, "")


def _note(doubt: str) -> str:
    return f" (doubted: {sanitised(doubt, _LONGEST)})" if doubt else ""
