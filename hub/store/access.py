"""Opening a hub to read it or to change it."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing, nullcontext, suppress
from dataclasses import asdict
from typing import Any, TypeVar

from hub.errors import HubError, InputError, SchemaError
from hub.pages.dates import today
from hub.pages.decoding import decode
from hub.schema.model import Schema
from hub.store import catalog, journal
from hub.store.cache import Cache, discard_cache
from hub.store.draft import Draft
from hub.store.edits import ChangedMeanwhileError
from hub.store.layout import TEMPLATES, walk
from hub.store.location import SCHEMA, Location
from hub.store.lock import locked
from hub.store.snapshot import Snapshot
from hub.version import __version__

T = TypeVar("T")

WRITER_PATIENCE_SECONDS = 120.0
_ATTEMPTS = 5


def reading(location: Location, work: Callable[[Snapshot], T]) -> T:
    """Runs `work` on the hub as it is. It never waits for a writer."""
    if journal.is_interrupted(location):
        with suppress(HubError), locked(location, 0):
            journal.recover(location)

    def attempt(cache_at: Location | None) -> T:
        with ExitStack() as stack:
            cache, schema = _open(stack, location, cache_at, schema_text(location))
            return work(Snapshot(location, schema, cache, today()))

    return _despite_a_bad_cache(location, attempt)


def writing(
    location: Location,
    work: Callable[[Draft], T],
    *,
    keep: bool = True,
    patience: float = WRITER_PATIENCE_SECONDS,
) -> T:
    """Runs `work` under the lock, and again if someone saves a file that it has read.

    `keep` says whether `work` commits what it stages, so that the cache can keep it too.
    """
    with locked(location, patience):
        if journal.is_interrupted(location):
            journal.recover(location)

        def attempt(cache_at: Location | None) -> T:
            with ExitStack() as stack:
                cache, schema = _open(stack, location, cache_at, schema_text(location))
                draft = Draft(location, schema, cache, today())
                with cache.updating(), nullcontext() if keep else draft.trial():
                    return work(draft)

        for _ in range(_ATTEMPTS - 1):
            with suppress(ChangedMeanwhileError):
                return _despite_a_bad_cache(location, attempt)
        return _despite_a_bad_cache(location, attempt)


def planning(location: Location, schema_source: str, work: Callable[[Draft], T]) -> T:
    """Runs `work` on a hub that need not exist yet, and leaves no trace on disk."""
    with ExitStack() as stack:
        cache, schema = _open(stack, location, None, schema_source)
        return work(Draft(location, schema, cache, today()))


def schema_text(location: Location) -> str:
    data = location.read(SCHEMA)
    if data is None:
        raise SchemaError(f"{location.root / SCHEMA} is missing. Run `hub init` to restore it.")
    try:
        return decode(data, SCHEMA)
    except InputError as error:
        raise SchemaError(str(error)) from None


def _open(
    stack: ExitStack, location: Location, cache_at: Location | None, source: str
) -> tuple[Cache, Schema]:
    def parse() -> dict[str, Any]:
        from hub.schema.reader import read_schema

        return asdict(read_schema(source))

    cache = Cache(cache_at, _cache_key(location, source), catalog.TABLES)
    stack.enter_context(closing(cache))
    schema = Schema.from_json(cache.remember("schema", "", parse))
    catalog.Catalog(cache, location, schema).catch_up()
    return cache, schema


def _cache_key(location: Location, source: str) -> str:
    # Installs from git share a version number, so the time of the install counts too.
    release = (__version__, os.stat(catalog.__file__).st_mtime_ns)
    templates = sorted((p, file.stat().st_mtime_ns) for p, file in walk(location, TEMPLATES))
    return catalog.digest(ascii((release, str(location.root), source, templates)).encode()).hex()


def _despite_a_bad_cache(location: Location, attempt: Callable[[Location | None], T]) -> T:
    try:
        return attempt(location)
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_BUSY:
            discard_cache(location)
        return attempt(None)
