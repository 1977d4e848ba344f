"""Runs events: as one commit, as a dry run, or each alone with `try_each`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from hub.changeset.changeset import Written
from hub.changeset.event import Event
from hub.changeset.result import Result
from hub.dispatch.batch import Batch
from hub.dispatch.registry import event_from_json, writer_for
from hub.errors import HubError
from hub.markdown.escape import shorten
from hub.search import similar
from hub.search.semantic import load_model_for
from hub.store import access, journal, transactions
from hub.store.draft import Draft
from hub.store.edits import ChangedMeanwhileError
from hub.store.location import Location
from hub.store.snapshot import Snapshot


@dataclass(frozen=True)
class Line:
    """An event as JSON, and where it was read. Parsing it needs the hub's SCHEMA.md."""

    data: Mapping[str, Any]
    origin: str = ""


@dataclass(frozen=True)
class Task:
    """A writer that needs more than an event, such as an import. It is logged like a trigger."""

    trigger: str
    write: Callable[[Snapshot], Written]
    origin: str = ""


Request = Event | Line | Task
Progress = Callable[[int], None]


def dispatch(
    location: Location,
    requests: Sequence[Request],
    *,
    dry_run: bool = False,
    as_stored: bool = False,
    progress: Progress | None = None,
    patience: float = transactions.WRITER_PATIENCE_SECONDS,
) -> list[Result]:
    """Run one transaction, in which each event sees the earlier ones. `progress` gets a count.

    With `as_stored`, the writers see the files alone, and what is pending stays so.
    """
    only_asks = all(map(_only_asks, requests))

    def run(draft: Draft) -> list[Result]:
        batch = Batch(draft)
        for done, request in enumerate(requests, 1):
            with _errors_prefixed(request.origin):
                _add(batch, request, draft)
            if progress:
                progress(done)
        results = batch.finish(folds=not (only_asks or as_stored))
        if dry_run:
            return _with_diffs(results, draft)
        if edits := draft.edits():
            journal.commit(location, edits, draft.seen, _label(results))
        return results

    if only_asks:
        # A question waits for no writer, and works in a checkout that is read-only.
        return access.reading(
            location, lambda s: run(Draft(location, s.schema, s.cache, s.today, s.pending))
        )
    load_model_for(map(_trigger_of, requests))
    return transactions.writing(
        location, run, keep=not dry_run, as_stored=as_stored, patience=patience
    )


def try_each(location: Location, requests: Sequence[Request]) -> list[Result | HubError]:
    """Return what each event would do alone to the hub as it is. Nothing is written."""

    def attempt(draft: Draft, request: Request) -> Result | HubError:
        try:
            with _errors_prefixed(request.origin), draft.trial():
                batch = Batch(draft)
                _add(batch, request, draft)
                return batch.finish(folds=False)[0]
        except ChangedMeanwhileError:
            raise
        except HubError as error:
            return error

    def attempt_all(draft: Draft) -> list[Result | HubError]:
        similar.prepare(draft)
        return [attempt(draft, request) for request in requests]

    load_model_for(map(_trigger_of, requests))
    return transactions.writing(location, attempt_all, keep=False)


def _trigger_of(request: Request) -> object:
    if isinstance(request, Line):
        return request.data.get("trigger") if isinstance(request.data, Mapping) else None
    return request.trigger


def _only_asks(request: Request) -> bool:
    if _trigger_of(request) != "ask":
        return False
    if isinstance(request, Line):
        return not request.data.get("keep")
    return not getattr(request, "keep", True)


def _add(batch: Batch, request: Request, draft: Draft) -> None:
    if isinstance(request, Task):
        batch.add(request.trigger, request.write(draft))
        return
    event = event_from_json(request.data, draft.schema) if isinstance(request, Line) else request
    batch.add(event.trigger, writer_for(event)(draft, event.checked()))


@contextmanager
def _errors_prefixed(origin: str) -> Iterator[None]:
    try:
        yield
    except HubError as error:
        if origin and not isinstance(error, ChangedMeanwhileError):
            error.args = (f"{origin}: {error}",)
        raise


def _with_diffs(results: list[Result], draft: Draft) -> list[Result]:
    """Add the diffs. A file that several events changed is shown with the first of them."""
    unshown = {edit.path: edit for edit in draft.edits()}
    return [
        replace(r, diff="".join(unshown.pop(c.path).diff() for c in r.changed if c.path in unshown))
        for r in results
    ]


def _label(results: list[Result]) -> str:
    first, *others = [result for result in results if result.changed]
    title = f" {shorten(first.page.title, 60)}" if first.page else ""
    return f"{first.trigger}{title}" + (f", and {len(others):,} more" if others else "")
