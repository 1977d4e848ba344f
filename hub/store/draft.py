"""A snapshot that accepts changes and shows them at once, before anything is written to disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from hub.errors import StorageError
from hub.schema.model import Schema
from hub.store.cache import Cache
from hub.store.catalog import Catalog, digest
from hub.store.edits import ChangedMeanwhileError, Edit
from hub.store.layout import is_page
from hub.store.location import Location
from hub.store.pending import Pending
from hub.store.snapshot import Snapshot
from hub.store.walk import is_walked


class Draft(Snapshot):
    def __init__(
        self, location: Location, schema: Schema, cache: Cache, today: date, pending: Pending
    ) -> None:
        super().__init__(location, schema, cache, today, pending)
        self.seen: dict[str, bytes | None] = {}
        self.stand_ins: dict[str, Edit] = {}
        self._staged: dict[str, bytes | None] = {}
        self._verbatim: dict[str, bytes | None] = {}
        self._catalog = Catalog(cache, location, schema, pending)

    def read(self, path: str) -> bytes | None:
        return self._staged[path] if path in self._staged else super().read(path)

    def stored(self, path: str) -> bytes | None:
        if path not in self.seen:
            data = super().stored(path)
            if is_page(path):
                shown = self.pending.applied(path, data)
                if self._catalog.digest_of(path) != (None if shown is None else digest(shown)):
                    raise ChangedMeanwhileError(path)
            self.seen[path] = data
        return self._verbatim.get(path, self.seen[path])

    def peek(self, path: str) -> bytes | None:
        if path in self._staged:
            return self._staged[path]
        return self.pending.applied(path, super().stored(path))

    def stage(self, path: str, data: bytes | None, *, verbatim: bool = False) -> Edit:
        """Sets a file's bytes in the draft. None removes the file.

        `verbatim` bytes replace the stored ones, so what is pending still applies on top of them.
        """
        before = self.read(path)
        if verbatim:
            self._verbatim[path] = data
            data = self._staged[path] = self.pending.applied(path, data)
        edit = Edit(path, before, data)
        if edit.before != data:
            self._check_symlinks(edit)
            self._staged[path] = data
            if is_page(path):
                self._catalog.stage(path, data)
        return edit

    def staged(self) -> dict[str, bytes | None]:
        return dict(self._staged)

    def write_instead(self, path: str, data: bytes | None) -> None:
        """Sets the bytes that the commit writes, and leaves the catalog as it is."""
        self.stored(path)
        self._staged[path] = data

    def edits(self) -> list[Edit]:
        changes = (
            Edit(path, self.seen[path], data, self.stand_ins.get(path))
            for path, data in self._staged.items()
        )
        return [edit for edit in changes if edit.before != edit.after]

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Discards whatever is staged inside the `with` block, when the block ends."""
        staged, verbatim = dict(self._staged), dict(self._verbatim)
        self.cache.db.execute("SAVEPOINT trial")
        try:
            yield
        finally:
            self.cache.db.execute("ROLLBACK TO trial")
            self.cache.db.execute("RELEASE trial")
            self._staged, self._verbatim = staged, verbatim

    def _check_symlinks(self, edit: Edit) -> None:
        root, folder = self.location.root, edit.path.rpartition("/")[0]
        if edit.after is None and (root / edit.path).is_symlink():
            raise StorageError(
                f"{edit.path} is a symbolic link, and hub moves or removes only plain files. "
                "Do that by hand, or replace the link with its file."
            )
        if edit.before is None and is_page(edit.path) and not is_walked(self.location, folder):
            raise StorageError(
                f"{folder} is a symbolic link into the hub's own folders, where a new page would "
                "not be found by this path. Make it a plain folder."
            )
