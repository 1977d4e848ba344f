"""Waits until files have changed, and have then stayed unchanged for a moment."""

import os
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingObserver

_QUIET_SECONDS = 0.3
_LONGEST_BURST_SECONDS = 5.0
# Opening and closing are left out, or reading a page would count as a change.
_CHANGES = [
    *(events.FileCreatedEvent, events.FileModifiedEvent),
    *(events.FileMovedEvent, events.FileDeletedEvent),
    *(events.DirCreatedEvent, events.DirMovedEvent, events.DirDeletedEvent),
]


class FileEvents(events.FileSystemEventHandler):
    def __init__(self) -> None:
        self._changed = threading.Event()
        self._observer: BaseObserver | None = None
        self._watched: dict[str, int] = {}

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        paths = [os.fsdecode(path) for path in (event.src_path, event.dest_path) if path]
        if any(not self._is_hidden(path) for path in paths):
            self._changed.set()

    def watch(self, folders: Sequence[Path]) -> None:
        """Watch these folders. Call this often, since a branch switch can add or replace one."""
        wanted = {}
        for folder in folders:
            with suppress(OSError):
                wanted[str(folder)] = folder.stat().st_ino
        observer = self._observer
        if wanted == self._watched and observer and all(e.is_alive() for e in observer.emitters):
            return
        self.close()
        self._watched = wanted
        try:
            self._start(Observer())
        except OSError:
            # The system has run out of watches.
            self.close()
            self._start(PollingObserver())
        self._changed.set()

    def wait(self, seconds: float) -> bool:
        """Say whether a file changed in that time. A burst of changes counts once, at its end."""
        if not self._changed.wait(seconds):
            return False
        limit = time.monotonic() + _LONGEST_BURST_SECONDS
        self._changed.clear()
        while time.monotonic() < limit and self._changed.wait(_QUIET_SECONDS):
            self._changed.clear()
        return True

    def close(self) -> None:
        if self._observer:
            self._observer.stop()
            self._observer = None

    def _start(self, observer: BaseObserver) -> None:
        self._observer = observer
        for folder in self._watched:
            observer.schedule(self, folder, recursive=True, event_filter=_CHANGES)
        observer.start()

    def _is_hidden(self, path: str) -> bool:
        below = (path.removeprefix(top) for top in self._watched if path.startswith(top))
        return any(f"{os.sep}." in rest for rest in below)
