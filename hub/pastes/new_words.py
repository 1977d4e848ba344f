"""Keeps the words that a known row has gained: an edit, a comment, or a field read at last."""

from hub.changeset.changeset import Changeset
from hub.pastes.identify import fingerprint_of
from hub.pastes.prepared import Prepared
from hub.schema.page import Page, text_of
from hub.search.indexed_text import raw_text
from hub.store.layout import RAW
from hub.text.redaction import MASK
from hub.text.row_header import texts_in
from hub.text.words import words


def keep_new_words(changes: Changeset, row: Prepared, page: Page) -> None:
    """Store the row in `raw/imports/` if its page's raw file lacks some of its words."""
    snapshot, raw_path = changes.snapshot, text_of(page, "raw")
    kept = raw_text(snapshot, raw_path) if raw_path.startswith(f"{RAW}/") else ""
    text = row.raw.decode()
    if kept == text or set(words(texts_in(text))) <= set(words(kept)):
        return
    path = f"{RAW}/imports/{page.name}-{fingerprint_of(row.raw)}.txt"
    if snapshot.read(path) is not None:
        return
    if MASK in kept:
        changes.notes.append("Warning: its raw file was redacted, so its other words are not kept.")
    else:
        changes.files[path] = row.raw
        changes.notes.append(f"The row has new words. They are in {path}, and not on the page.")
