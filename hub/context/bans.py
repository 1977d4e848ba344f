"""What accepted decisions rule out: their Never sections."""

from typing import TYPE_CHECKING

from hub.context.quoting import opening_words, quoted
from hub.markdown.labels import part
from hub.schema.page import Page, list_of
from hub.store.memos import page_memos
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.markdown.document import Document

_LONGEST = 200


def bans(snapshot: Snapshot) -> dict[str, str]:
    """Quoted, by the decision's path. The project-wide come first, and of those the newest."""

    def collect() -> dict[str, str]:
        in_force = [d for d in snapshot.pages("decision", only_open=True) if d.status == "accepted"]
        in_force.sort(key=lambda decision: bool(list_of(decision, "features")))
        return {page.path: ban for page, ban in page_memos(snapshot, _ban, in_force) if ban}

    return dict(snapshot.cache.remember("bans", snapshot.version("type = 'decision'"), collect))


def _ban(decision: Page, document: "Document") -> str:
    # Most decisions lack the word, and are spared the parse.
    text = opening_words(part(document, "Never")) if "never" in document.text.lower() else ""
    return quoted(text, _LONGEST) if text else ""
