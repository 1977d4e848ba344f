"""The loop of `hub watch`: it follows saved pages, ingests `inbox/` and reconciles archives."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from hub.agents import after_save
from hub.agents.watch.file_events import FileEvents
from hub.changeset.changeset import Changeset
from hub.changeset.result import Result
from hub.dispatch.dispatcher import Request, Task, dispatch
from hub.errors import HubError
from hub.findings import Finding
from hub.lint.engine import lint_hub
from hub.pastes.read.ignored import is_input
from hub.store.access import reading
from hub.store.catalog import digest
from hub.store.layout import INBOX, INDEX, REGISTER, is_page
from hub.store.ledger import waiting
from hub.store.location import SCHEMA, Location
from hub.store.project_folders import openspec_root
from hub.store.snapshot import Snapshot
from hub.store.walk import walk
from hub.triggers.archive import Archive

_SETTLING_SECONDS = 2.0
_TICK_SECONDS = 0.5
_OVERVIEWS = (INDEX, REGISTER)

Digests = dict[str, bytes]
_State = tuple[int, int]  # a size and a time


@dataclass(frozen=True)
class News:
    event: str  # started, saved, ingested, reconciled, paused or failed
    message: str
    results: Sequence[Result] = ()
    findings: Sequence[Finding] = ()


def watch(location: Location) -> Iterator[News]:
    """Catch up with earlier edits, and then report each change for ever."""
    watcher = Watcher(location)
    with closing(FileEvents()) as file_events:
        file_events.watch(watcher.folders)
        yield from watcher.look(time.monotonic())
        yield News("started", f"Watching {location.root}. Ctrl-C stops it.")
        while True:
            file_events.watch(watcher.folders)
            if file_events.wait(_TICK_SECONDS) or watcher.is_waiting:
                yield from watcher.look(time.monotonic())


class Watcher:
    def __init__(self, location: Location) -> None:
        self.folders: list[Path] = [location.root]
        self._location = location
        self._inbox = _Inbox(location)
        # Each file's digest as last seen or written here, so that only others' saves differ.
        self._seen: Digests = {}
        self._archives: set[str] = set()
        self._pause = ""
        self._failure = ""

    @property
    def is_waiting(self) -> bool:
        """Whether the watcher must look again even if no file event comes."""
        return bool(self._pause) or (self._inbox.is_settling and not self._failure)

    def look(self, now: float) -> Iterator[News]:
        was_paused, self._pause = self._pause, after_save.git_operation(self._location.project)
        if self._pause:
            if not was_paused:
                yield News("paused", f"Waiting for {self._pause} to finish.")
            return
        try:
            files, archives = reading(self._location, self._read_state)
        except (HubError, OSError) as error:
            if self._failure != str(error):
                self._failure = str(error)
                yield News("failed", self._failure)
            return
        self._failure = ""
        jobs: list[Callable[[], News | None]] = [partial(self._follow_saves, files)]
        jobs += (partial(self._ingest, path) for path in self._inbox.ready(now))
        # An archive that cannot be reconciled is reported once, and not at every save.
        if archives - self._archives:
            jobs.append(self._reconcile)
        self._archives = archives
        for job in jobs:
            try:
                news = job()
            except (HubError, OSError) as error:
                news = News("failed", str(error))
            if news:
                yield news

    def _read_state(self, snapshot: Snapshot) -> tuple[Digests, set[str]]:
        root = openspec_root(snapshot)
        self.folders[1:] = [self._location.project / root / "changes"] if root else []
        archives = {f"{change.folder} {self._size(change.folder)}" for change in waiting(snapshot)}
        return self._digests(snapshot), archives

    def _follow_saves(self, files: Digests) -> News | None:
        seen, self._seen = self._seen, files
        if not seen:
            (result,) = self._write([after_save.refresh_task(())])
            caught_up = News("saved", "Caught up with earlier edits.", [result])
            return caught_up if result.changed else None
        saved = {path for path, _ in files.items() ^ seen.items()}
        if not saved:
            return None
        results = self._write([after_save.refresh_task(saved)])
        # A page that is gone has no findings, and a large hub takes a second to lint.
        found = lint_hub(self._location).findings if saved & files.keys() else []
        findings = [finding for finding in found if finding.path in saved]
        what = min(saved) if len(saved) == 1 else f"{len(saved):,} pages"
        return News("saved", f"{what} changed.", results, findings)

    def _ingest(self, path: str) -> News:
        from hub.pastes.bulk import prepare_records, write_record
        from hub.pastes.read.files import read_paths
        from hub.pastes.read.records import Layout
        from hub.triggers.ingest import Ingest

        inputs = read_paths([self._location.root / path], Layout())
        pastes, notes = prepare_records(self._location, Ingest, {}, inputs)
        tasks = [Task("ingest", partial(write_record, paste=p), p.event.origin) for p in pastes]
        results = self._write(tasks)
        return News("ingested", " ".join([f"Read {path}.", *notes]), results)

    def _reconcile(self) -> News:
        return News("reconciled", "A change was archived.", self._write([Archive()]))

    def _write(self, requests: Sequence[Request]) -> list[Result]:
        """Dispatch, and mark each written file as seen, unless someone had just saved it too."""
        before: Digests = {}

        def note_digests(snapshot: Snapshot) -> Changeset:
            before.update(self._digests(snapshot))
            return Changeset(snapshot)

        _, *results = dispatch(self._location, [Task("watch", note_digests), *requests])
        for path in {change.path for result in results for change in result.changed}:
            if (is_page(path) or path in _OVERVIEWS) and before.get(path) == self._seen.get(path):
                self._seen[path] = self._digest(path)
        return results

    def _digests(self, snapshot: Snapshot) -> Digests:
        pages = snapshot.digests()
        return pages | {path: self._digest(path) for path in (SCHEMA, *_OVERVIEWS)}

    def _digest(self, path: str) -> bytes:
        return digest(self._location.read(path) or b"")

    def _size(self, folder: str) -> int:
        return sum(file.lstat().st_size for file in (self._location.project / folder).rglob("*"))


class _Inbox:
    """Tracks which files in `inbox/` are completely written."""

    def __init__(self, location: Location) -> None:
        self._location = location
        self._since: dict[tuple[str, _State], float] = {}
        self._offered: set[tuple[str, _State]] = set()

    @property
    def is_settling(self) -> bool:
        return not self._offered.issuperset(self._since)

    def ready(self, now: float) -> list[str]:
        """Return the files that have stopped changing. Each is returned again if it changes."""
        self._since = {file: self._since.get(file, now) for file in self._files()}
        settled = {file for file, since in self._since.items() if now - since >= _SETTLING_SECONDS}
        fresh, self._offered = settled - self._offered, settled
        return sorted(path for path, _ in fresh)

    def _files(self) -> Iterator[tuple[str, _State]]:
        for path, entry in walk(self._location, INBOX):
            with suppress(OSError):
                status = entry.stat()
                # Anyone who can commit to inbox/ could point a link at a private file.
                if (
                    status.st_size
                    and not entry.is_symlink()
                    and all(map(is_input, path.split("/")))
                ):
                    yield path, (status.st_size, status.st_mtime_ns)
