"""The five steps of a paste, in order: read, mask, identify, understand, write.

`hub feedback`, `hub bug`, `hub vision` and `hub ingest` all come here, and each step runs once.
The steps are in two functions because an import needs the fingerprints of all its rows before it
writes the first one: `bulk.py` calls `prepare` for every row, and `finish` runs later.
"""

from hub.changeset.changeset import Changeset
from hub.pastes import notes
from hub.pastes.event import Paste
from hub.pastes.feature_links import link_features
from hub.pastes.identify import earlier_page, fingerprint_of, told_apart
from hub.pastes.mask import mask_paste
from hub.pastes.prepared import Arrival, Prepared
from hub.pastes.save import save_page, take_from_inbox
from hub.pastes.unwrap import unwrap
from hub.schema.page import text_of
from hub.store.snapshot import Snapshot
from hub.text.row_header import row_itself


def write_paste(snapshot: Snapshot, event: Paste) -> Changeset:
    """Run all five steps for an event that comes with its text."""
    return finish(snapshot, prepare(event, Arrival.from_arguments(event)))


def prepare(event: Paste, arrival: Arrival) -> Prepared:
    """Run the steps that need no hub. `event` must have been checked."""
    # 1. Read. The modules in `read/` have already turned a file into an event and its bytes.
    original = event.text.encode() if arrival.original is None else arrival.original

    # 2. Mask. No later step sees a credential, unless the caller asked to keep it.
    masked_event, masked, kinds = mask_paste(event, arrival)

    # 3. Identify. The masked bytes are hashed, so --keep-secrets does not change the fingerprint.
    fingerprint = fingerprint_of(row_itself(masked) if arrival.is_a_row else masked)
    if event.keep_secrets:
        return Prepared(event, arrival, original, fingerprint)
    return Prepared(masked_event, arrival, masked, fingerprint, kinds)


def finish(snapshot: Snapshot, paste: Prepared) -> Changeset:
    """Run the steps that need the hub, and return the changes to commit."""
    changes = Changeset(snapshot)

    paste = told_apart(snapshot, paste)
    # An id in a note's frontmatter does not make it a repeat: the note may have new words.
    earlier = earlier_page(snapshot, paste)

    # 1, continued. A text may give its own title, author or date, whichever way it came.
    paste, text, on_reading = unwrap(paste)

    # 3, continued. A paste that the hub already has makes no new page.
    if earlier:
        changes.subject = earlier.path
        notes.note_repeat(changes, paste, earlier)
        paste.event.add_links(changes)
        take_from_inbox(changes, paste, text_of(earlier, "raw"))
        return changes

    # 4. Understand. Each trigger's event says what its page holds; `route/` finds the features.
    content = paste.event.understand(text)
    notes.note_kind(changes, content)
    changes.notes += on_reading
    links = link_features(changes, paste, text)

    # 5. Write the page and its raw file, and tell the caller what is related to them.
    raw_path = save_page(changes, paste, content, links)
    paste.event.add_links(changes)
    notes.note_similar(changes, paste, content, text)
    take_from_inbox(changes, paste, raw_path)
    notes.note_features(changes, paste, content, links)
    notes.note_doubts(changes, paste, content)
    return changes
