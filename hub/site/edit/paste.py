"""Pasted text and dropped files, read as the command line reads them. A preview is a dry run."""

from base64 import b64decode
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

from hub.changeset.changeset import Changeset
from hub.changeset.event import parameters
from hub.changeset.result import Result
from hub.common.phrases import counted
from hub.dispatch.dispatcher import Task, dispatch
from hub.errors import InputError
from hub.markdown.document import Document
from hub.markdown.escape import one_line, shorten
from hub.pastes.bulk import prepare_records, write_record
from hub.pastes.event import Paste
from hub.pastes.prepared import Prepared
from hub.pastes.read.columns import read_choice
from hub.pastes.read.files import read_bytes
from hub.pastes.read.records import DateOrder, Input, Layout
from hub.schema.page import Page
from hub.site.edit import wording
from hub.site.edit.posted import Posted
from hub.site.html.jinja import environment
from hub.site.html.link_tags import page_address
from hub.store.access import reading
from hub.store.location import Location
from hub.store.snapshot import FEATURE_KEYS, Snapshot
from hub.triggers.bug import Bug
from hub.triggers.feedback import Feedback
from hub.triggers.ingest import Ingest
from hub.triggers.vision import Vision

# Of all that is added at once. The browser and the server each hold it in memory several times.
MOST_BYTES = 50_000_000

_EVENTS: dict[str, type[Paste]] = {"": Ingest, "feedback": Feedback, "bug": Bug, "vision": Vision}
_DATE_ORDERS: dict[str, DateOrder] = {"dmy": "dmy", "mdy": "mdy"}
_IGNORED_COLUMN = "-"
_MOST_SHOWN = 100


class Item(NamedTuple):
    """What would become of one paste or row."""

    page: Page
    is_new: bool
    features: list[Page]
    body: Markup
    notes: list[Markup]
    warnings: list[Markup]


def keep(location: Location, posted: Posted) -> list[Result]:
    pastes, _ = _read(location, posted)
    tasks = [Task(p.event.trigger, partial(write_record, paste=p), p.event.origin) for p in pastes]
    return dispatch(location, tasks)


def preview(location: Location, posted: Posted) -> dict[str, Any]:
    """What `keep` would do, as HTML, and whether it would change anything."""
    pastes, notes = _read(location, posted)
    files: dict[str, bytes | None] = {}

    def write(paste: Prepared, snapshot: Snapshot) -> Changeset:
        changes = write_record(snapshot, paste)
        if changes.subject in changes.files:
            files[changes.subject] = changes.files[changes.subject]
        return changes

    tasks = [Task(p.event.trigger, partial(write, p), p.event.origin) for p in pastes]
    results = dispatch(location, tasks, dry_run=True)
    # Of a long export, what needs a look comes first, and rows that change nothing come last.
    shown = sorted(
        results, key=lambda r: (not any(map(wording.is_warning, r.notes)), not r.changed)
    )
    new = Counter(result.page.type for result in results if result.page and _is_new(result))
    updated = sum(bool(result.changed) for result in results) - new.total()
    html = (environment().get_template("edit/preview.html")).render(
        items=reading(location, partial(_items, shown[:_MOST_SHOWN], files)),
        total=len(results),
        new=new,
        updated=updated,
        notes=list(map(wording.for_the_site, notes)),
    )
    return {"html": html, "changes": bool(new or updated)}


def summary(results: Sequence[Result]) -> str:
    new = [result.page for result in results if result.page and _is_new(result)]
    updated = sum(bool(result.changed) for result in results) - len(new)
    if not new:
        return f"Updated {counted(updated, 'page')}." if updated else "The hub already has this."
    added = counted(len(new), "page") if new[1:] else f"“{shorten(new[0].title, 50)}”"
    return f"Added {added}" + (f", and updated {updated:,}." if updated else ".")


def next_step(results: Sequence[Result]) -> dict[str, str]:
    """A link to the page that was added, or for several to the queue."""
    if len(results) == 1 and results[0].page:
        return {"label": "Open", "href": page_address(results[0].page.path)}
    return {"label": "Triage", "href": "triage.html"}


def _read(location: Location, posted: Posted) -> tuple[list[Prepared], list[str]]:
    event = _EVENTS.get(posted.text("kind"))
    if event is None:
        raise InputError("The kind must be feedback, bug or vision.")
    inputs = _inputs(posted)
    if not inputs:
        raise InputError("There is nothing to add yet. Paste some text, or choose a file.")
    known = {parameter.name for parameter in parameters(event)}
    typed = {key: posted.text(key).strip() for key in ("title", "author", "source", "severity")}
    keys: dict[str, Any] = {key: value for key, value in typed.items() if value and key in known}
    if "title" in keys and (count := sum(len(one.records) for one in inputs)) > 1:
        raise InputError(f"One title cannot fit {counted(count, 'item')}. Leave it empty.")
    return prepare_records(location, event, keys | {"features": posted.texts("features")}, inputs)


def _inputs(posted: Posted) -> list[Input]:
    columns = (
        read_choice(f"{field}={'' if name.strip() == _IGNORED_COLUMN else name}")
        for field, name in posted.mapping("columns").items()
        if name.strip()
    )
    layout = Layout(tuple(columns), _DATE_ORDERS.get(posted.text("date_order")))
    text = posted.text("text")
    inputs = [read_bytes(text.encode(), "The text", layout)] if text.strip() else []
    for file in posted.objects("files"):
        name = one_line(file.text("name"))
        try:
            data = b64decode(file.text("base64"), validate=True)
        except ValueError:
            raise InputError(f"{name} did not arrive whole. Choose it again.") from None
        inputs.append(read_bytes(data, name, layout))
    return inputs


def _is_new(result: Result) -> bool:
    path = result.page.path if result.page else ""
    return any(change.path == path and change.action == "created" for change in result.changed)


def _items(results: list[Result], files: dict[str, bytes | None], hub: Snapshot) -> list[Item]:
    items = []
    for result in results:
        if page := result.page:
            data = files.get(page.path) if result.changed else None
            notes = [note for note in map(wording.for_the_site, result.notes) if note]
            item = Item(
                page,
                _is_new(result),
                hub.targets(page, *FEATURE_KEYS),
                wording.body_html(hub, Document.read(data, page.path)) if data else Markup(),
                [wording.note_html(hub, note) for note in notes if not wording.is_warning(note)],
                [wording.note_html(hub, note) for note in notes if wording.is_warning(note)],
            )
            items.append(item)
    return items
