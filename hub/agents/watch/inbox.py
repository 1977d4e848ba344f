"""Which files in `inbox/` are ready to be read."""

from collections.abc import Iterator
from contextlib import suppress

from hub.store.layout import INBOX
from hub.store.location import Location
from hub.store.scan import walk

SETTLING_SECONDS = 2.0
# What browsers and editors call a file that they are still working on.
_UNFINISHED = (".part", ".partial", ".crdownload", ".download", ".tmp", ".swp", "~", "#")

_State = tuple[int, int]  # a size and a time


class Inbox:
    def __init__(self, location: Location) -> None:
        self._location = location
        self._since: dict[tuple[str, _State], float] = {}
        self._offered: set[tuple[str, _State]] = set()

    @property
    def is_settling(self) -> bool:
        return not self._offered.issuperset(self._since)

    def ready(self, now: float) -> list[str]:
        """Those that have stopped growing. One that stays is offered again once it changes."""
        self._since = {file: self._since.get(file, now) for file in self._files()}
        settled = {file for file, since in self._since.items() if now - since >= SETTLING_SECONDS}
        fresh, self._offered = settled - self._offered, settled
        return sorted(path for path, _ in fresh)

    def _files(self) -> Iterator[tuple[str, _State]]:
        for path, entry in walk(self._location, INBOX):
            with suppress(OSError):
                status = entry.stat()
                # Anyone who can commit to inbox/ could point a link at a private file.
                if status.st_size and not entry.is_symlink() and _is_input(entry.name.lower()):
                    yield path, (status.st_size, status.st_mtime_ns)


def _is_input(name: str) -> bool:
    return not (name.endswith(_UNFINISHED) or name.startswith("~$") or name == "readme.md")
