"""A paste is kept byte for byte in `raw/`, once, and a page is made from it.

Who wrote a pasted e-mail, and when, from the header lines that were copied with it.

Where a feature stands, in a sentence. It is printed and never stored, since it would rot.
"""

import re
from dataclasses import replace
from datetime import date
from pathlib import PurePosixPath

from hub.changeset.changeset import Changeset
from hub.changeset.new_page import Values, make_page
from hub.changeset.templates import Parts
from hub.common.dates import readings
from hub.common.decode import check_size
from hub.common.names import MARK_LENGTH, slug, stem
from hub.common.phrases import counted, days_from, joined, ordinal
from hub.markdown.escape import one_line
from hub.pastes.event import Paste, fingerprint_of, identity, raw_bytes, readable_text
from hub.pastes.mask import mask_file, note_masking
from hub.pastes.notes import note_repeats
from hub.schema.page import Page, day_of, is_retired
from hub.schema.seals import raw_seal
from hub.store.layout import INBOX, RAW
from hub.store.snapshot import FEATURE_KEYS, Snapshot

_HEADER = re.compile(r"(?:(?:From|To|Cc|Sent|Date|Subject|Reply-To): .*\n){2,}", re.IGNORECASE)
_ADDRESS = re.compile(r" *[<\[].*")
_TIME = re.compile(r",? (?:at )?\d\d?:\d\d.*")
_HEADER_WITHIN = 2000


def with_letterhead(event: Paste) -> Paste:
    """The caller's own author and date come first. A date that is open to doubt is left out."""
    header = _HEADER.match(event.text[:_HEADER_WITHIN].lstrip())
    lines = (line.partition(": ") for line in (header[0].splitlines() if header else ()))
    said = {label.lower(): value.strip() for label, _, value in lines}
    if "from" not in said:
        return event
    sender = _ADDRESS.sub("", said["from"]).strip('" ') or said["from"].strip("<>")
    days = readings(_TIME.sub("", said.get("sent") or said.get("date", "")))
    day = str(days[0]) if len(days) == 1 else ""
    return replace(event, author=event.author or sender, date=event.date or day)


def standing(snapshot: Snapshot, feature: Page, type: str, sentiment: str = "") -> str:
    """How a page of this type, not yet in the snapshot, adds to what is known of a feature."""
    if is_retired(feature):
        return f"[[{feature.name}]] is retired, so no view of a milestone will show this."
    is_complaint = sentiment in ("negative", "mixed")
    where = "json_extract(meta, '$.sentiment') IN ('negative', 'mixed')" if is_complaint else "1"
    earlier = snapshot.count_linking_to(feature, *FEATURE_KEYS, type=type, where=where)
    noun = "complaint" if is_complaint else "piece of feedback" if type == "feedback" else type
    facts = _deadline(snapshot, feature)
    bugs = snapshot.count_linking_to(feature, *FEATURE_KEYS, type="bug", where="open")
    if bugs:
        facts.append(f"has {counted(bugs, 'other open bug' if type == 'bug' else 'open bug')}")
    which = f", which {joined(facts)}" if facts else ""
    return f"This is the {ordinal(earlier + 1)} {noun} about [[{feature.name}]]{which}."


def _deadline(snapshot: Snapshot, feature: Page) -> list[str]:
    milestones = [
        milestone
        for milestone in snapshot.targets(feature, "readiness")
        if snapshot.is_open(milestone) and snapshot.readiness(feature, milestone) != "ready"
    ]
    if not milestones:
        return []
    nearest = min(milestones, key=lambda milestone: day_of(milestone, "target_date") or date.max)
    day = day_of(nearest, "target_date")
    if day is None:
        return [f"is due in [[{nearest.name}]]"]
    verb = "was" if day < snapshot.today else "is"
    return [f"{verb} due in [[{nearest.name}]] {days_from(snapshot.today, day)}"]


_CLOSING_STATUSES = {
    "done": ("fixed", "addressed", "realized"),
    "declined": ("wont-fix", "declined", "dropped"),
    "duplicate": ("duplicate",),
}


def make_pasted_page(
    changes: Changeset, type: str, event: Paste, values: Values, parts: Parts
) -> None:
    snapshot = changes.snapshot
    data = raw_bytes(event)
    check_size(len(data), "The paste")
    fingerprint = identity(event)
    event = replace(
        with_letterhead(event), status=event.status or closing_status(snapshot, type, event)
    )
    given = {"author": event.author, "rating": event.rating, "source": event.source}
    values = {**{key: one_line(value) for key, value in given.items()}, **values}
    path = make_page(changes, type, event, values, parts, mark=fingerprint[:MARK_LENGTH])
    # The fingerprint in the name is how a repeat is known, and keeps branches apart.
    name = stem(path).removesuffix(f"-{fingerprint[:MARK_LENGTH]}")
    raw = f"{raw_folder(snapshot, type)}/{name}-{fingerprint}{event.suffix}"
    # A raw file can outlive its page, and is then used again.
    kept = snapshot.read(raw) or data
    changes.files[raw] = kept
    changes.set(path, {"raw": raw, "raw_seal": raw_seal(kept)})
    note_masking(changes, event.masked)
    note_repeats(changes, type, event.title, readable_text(event), warn=not event.state)
    take_from_inbox(changes, event, raw)


def raw_folder(snapshot: Snapshot, type: str) -> str:
    return f"{RAW}/{snapshot.schema.type(type).place.rpartition('/')[2]}"


def closing_status(snapshot: Snapshot, type: str, event: Paste) -> str:
    """Our word for how the item ended in its tracker. Empty if it is still open."""
    ours = snapshot.schema.type(type).statuses
    closing = _CLOSING_STATUSES[event.state] if event.state else ()
    return next((status for status in closing if status in ours), "")


def take_from_inbox(changes: Changeset, event: Paste, raw: str) -> None:
    """A file that says more than the page's raw input, such as a whole export, is kept as well."""
    snapshot = changes.snapshot
    data = snapshot.read(event.inbox_file) if event.inbox_file.startswith(f"{INBOX}/") else None
    if data is None:
        return
    kept = changes.files.get(raw) or (raw.startswith(f"{RAW}/") and snapshot.read(raw)) or b""
    file = PurePosixPath(event.inbox_file)
    suffix = file.suffix.lower() if file.suffix[1:].isalnum() else ""
    if not event.keep_secrets:
        data, suffix, kinds = mask_file(data, suffix)
        note_masking(changes, [kind for kind in kinds if kind not in event.masked])
    if (fingerprint := fingerprint_of(data)) != fingerprint_of(kept):
        path = f"{RAW}/imports/{slug(file.stem) or 'file'}-{fingerprint}{suffix}"
        changes.files[path] = snapshot.read(path) or data
    changes.files[event.inbox_file] = None
