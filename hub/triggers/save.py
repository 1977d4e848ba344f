import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.edit_page import (
    as_list_or_prose,
    fit_in_section,
    version_of,
    withdraw_trust,
    without_section,
)
from hub.changeset.event import Features, Key, TitledEvent
from hub.changeset.field_values import find_links
from hub.changeset.new_page import NOT_WRITTEN, Values, make_page, pages_titled, update_page
from hub.markdown.document import Document
from hub.markdown.escape import literal, prose
from hub.schema.page import Page, date_of
from hub.store.snapshot import Snapshot

_SECTIONS = {"text": "Summary", "approach": "Approach", "effort": "Effort", "risks": "Risks"}
_HISTORY = "Earlier versions"
_HEADINGS = (*_SECTIONS.values(), _HISTORY)


@dataclass(frozen=True, kw_only=True)
class Save(TitledEvent):
    """Record a piece of work and how it turned out. Saving again keeps the earlier version."""

    example = 'hub save "Cache invalidation" --status failed --approach "A 60 s TTL: too slow."'

    text: Annotated[str, Key("The problem, and the result of the work.")] = ""
    approach: Annotated[str, Key("How it was done, or will be.")] = ""
    effort: Annotated[str, Key("What it took, or will take.")] = ""
    risks: Annotated[Sequence[str], Key("What could go wrong with it.", flag="risk")] = ()
    why: Annotated[str, Key("When saving again: why the earlier approach was dropped.")] = ""
    features: Features = ()


def write(snapshot: Snapshot, event: Save) -> Changeset:
    changes = Changeset(snapshot)
    values = {"features": find_links(snapshot, event.features, "feature")}
    parts = {key: prose(getattr(event, key)) for key in ("text", "approach", "effort")}
    parts["risks"] = as_list_or_prose(event.risks)
    parts = {key: fit_in_section(text, _HEADINGS) for key, text in parts.items()}
    if namesakes := pages_titled(changes, "implementation", event):
        _save_again(changes, namesakes[0], event, values, parts)
    else:
        if event.why:
            parts["text"] = f"{parts['text']}\n\n{prose(f'Why: {event.why}')}".lstrip("\n")
        make_page(changes, "implementation", event, {"version": "1", **values}, parts)
    if changes.files and not event.status:
        status = changes.page(changes.subject).status
        changes.notes.append(f"No result was given, so it is {status}. Give it with --status.")
    return changes


def _save_again(
    changes: Changeset, page: Page, event: Save, values: Values, parts: dict[str, str]
) -> None:
    before = changes.document(page.path)
    old = {heading: before.section(heading) for heading in _SECTIONS.values()}
    new = {heading: parts[key] for key, heading in _SECTIONS.items()}
    # A new approach replaces every section. Otherwise the sections that are not given stay.
    is_dropped = bool(old["Approach"]) and new["Approach"] not in ("", old["Approach"])
    if not is_dropped:
        new = {heading: text or old[heading] for heading, text in new.items()}
    if is_dropped and not event.status and not changes.snapshot.is_open(page):
        event = replace(event, status="in-progress")
    update_page(changes, page, event, values)
    why = fit_in_section(prose(event.why, top_level=4), _HEADINGS)
    has_new_reason = why not in before.section(_HISTORY)
    if new == old and changes.page(page.path).status == page.status and not has_new_reason:
        return
    if is_dropped and not why:
        why = "It failed." if page.status == "failed" else NOT_WRITTEN
        changes.notes.append("Say why an approach is dropped with --why, so nobody tries it again.")
    replaced = {heading: text for heading, text in old.items() if text and text != new[heading]}
    document = _with_entry(changes.document(page.path), _entry(page, replaced, why))
    for heading in (heading for heading in new if new[heading] != old[heading]):
        document = _with_text(document, heading, new[heading])
    day = event.date or str(changes.snapshot.today)
    dated = {"date": day} if event.date or "date" in page.meta else {}
    changes.save(document.with_values({"version": str(version_of(page) + 1), **dated}))
    withdraw_trust(changes, page, event)


def _entry(page: Page, replaced: dict[str, str], why: str) -> str:
    """The history entry for the old version: its status, and the text that is being replaced."""
    facts = ", ".join(filter(None, [literal(page.status), date_of(page)]))
    said = {**replaced, "Dropped because": why}
    labelled = (_labelled(label, text) for label, text in said.items() if text)
    return "\n\n".join([f"### Version {version_of(page)} ({facts})", *labelled])


def _labelled(label: str, text: str) -> str:
    gap = " " if re.match(r"[^\W\d]|\d+[^\d.)]|_", text) else "\n\n"
    return f"**{label}:**{gap}{prose(text, top_level=4)}"


def _with_entry(document: Document, entry: str) -> Document:
    if document.section(_HISTORY) and (heading := document.heading(_HISTORY)):
        return document.spliced(heading.end, heading.end, f"\n{entry}\n")
    return document.with_section(_HISTORY, entry)


def _with_text(document: Document, heading: str, text: str) -> Document:
    if not text:
        return without_section(document, heading)
    if document.heading(heading):
        return document.with_section(heading, text)
    later = (document.heading(name) for name in _HEADINGS[_HEADINGS.index(heading) + 1 :])
    start = next(found.start for found in later if found)
    return document.spliced(start, start, f"## {heading}\n\n{text}\n\n")
