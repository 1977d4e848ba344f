"""Opening a hub to read it."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from typing import Any, TypeVar

from hub.common.dates import today
from hub.common.decode import decode_page
from hub.errors import HubError, InputError, SchemaError
from hub.schema.model import Schema, Settings
from hub.store import catalog
from hub.store.cache import Cache, discard_cache
from hub.store.layout import OPEN_COMMIT, TEMPLATES
from hub.store.location import PRIVATE, SCHEMA, Location
from hub.store.pending import Pending, read_pending
from hub.store.snapshot import Snapshot
from hub.store.walk import walk
from hub.version import __version__

T = TypeVar("T")
S = TypeVar("S", bound=Snapshot)


def reading(location: Location, work: Callable[[Snapshot], T], *, catch_up: bool = True) -> T:
    """Runs `work` on the hub as it is. It never waits for a writer.

    With `catch_up` off, the catalog may be out of date, and `work` must update it before any query.
    """
    if is_interrupted(location):
        from hub.store import journal
        from hub.store.lock import locked

        with suppress(HubError), locked(location, 0):
            journal.recover(location)

    def attempt(cache_at: Location | None) -> T:
        with opened(Snapshot, location, cache_at, schema_text(location), catch_up) as snapshot:
            return work(snapshot)

    return with_cache_fallback(location, attempt)


def settings_of(location: Location) -> Settings:
    """Returns the settings in SCHEMA.md. It reads no page, and makes no cache if there is none."""
    if (location.root / PRIVATE).is_dir():
        return reading(location, lambda snapshot: snapshot.schema.settings, catch_up=False)
    from hub.schema.parse_schema import read_schema

    return read_schema(schema_text(location)).settings


def is_interrupted(location: Location) -> bool:
    """Whether a commit is under way, or was when its process died."""
    return os.path.exists(location.root / OPEN_COMMIT)


def schema_text(location: Location) -> str:
    data = location.read(SCHEMA)
    if data is None:
        raise SchemaError(f"{location.root / SCHEMA} is missing. Run `hub init` to restore it.")
    try:
        return decode_page(data, SCHEMA)
    except InputError as error:
        raise SchemaError(str(error)) from None


@contextmanager
def opened(
    kind: type[S],
    location: Location,
    cache_at: Location | None,
    source: str,
    catch_up: bool = True,
    *,
    as_stored: bool = False,
) -> Iterator[S]:
    """Opens the catalog and brings it up to date. Without `cache_at` it is built in memory.

    With `as_stored`, pending files are files like any other, and apply to nothing.
    """

    def parse() -> dict[str, Any]:
        from hub.schema.parse_schema import read_schema

        return asdict(read_schema(source))

    with closing(Cache(cache_at, _cache_key(location, source), catalog.TABLES)) as cache:
        schema = Schema.from_json(cache.remember("schema", "", parse))
        pending = Pending((), schema) if as_stored else read_pending(location, schema, cache)
        if catch_up:
            catalog.Catalog(cache, location, schema, pending).catch_up()
        yield kind(location, schema, cache, today(), pending)


def _cache_key(location: Location, source: str) -> str:
    # Installs from git share a version number, so the time of the install counts too.
    release = (__version__, os.stat(catalog.__file__).st_mtime_ns)
    templates = sorted((p, file.stat().st_mtime_ns) for p, file in walk(location, TEMPLATES))
    return ascii((release, str(location.root), templates, source))


def with_cache_fallback(location: Location, attempt: Callable[[Location | None], T]) -> T:
    """Runs `attempt` with the cache on disk. If that is damaged or busy, retries in memory."""
    try:
        return attempt(location)
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_BUSY:
            discard_cache(location)
        return attempt(None)
