"""Opens a hub for writing. `access.py` opens one for reading."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import TypeVar

from hub.store import journal
from hub.store.access import is_interrupted, opened, schema_text, with_cache_fallback
from hub.store.draft import Draft
from hub.store.edits import ChangedMeanwhileError
from hub.store.location import Location
from hub.store.lock import locked

T = TypeVar("T")

WRITER_PATIENCE_SECONDS = 120.0

_ATTEMPTS = 5


def writing(
    location: Location,
    work: Callable[[Draft], T],
    *,
    keep: bool = True,
    as_stored: bool = False,
    patience: float = WRITER_PATIENCE_SECONDS,
) -> T:
    """Runs `work` under the lock, and retries if someone saves a file that `work` has read.

    Pass `keep=False` if `work` does not commit what it stages. The cache is then rolled back.
    Pass `as_stored=True` to work on the files alone, without what is pending for them.
    """

    def attempt(cache_at: Location | None) -> T:
        with (
            opened(Draft, location, cache_at, schema_text(location), as_stored=as_stored) as draft,
            draft.cache.updating(),
            nullcontext() if keep else draft.trial(),
        ):
            return work(draft)

    with locked(location, patience):
        if is_interrupted(location):
            journal.recover(location)
        for _ in range(_ATTEMPTS - 1):
            with suppress(ChangedMeanwhileError):
                return with_cache_fallback(location, attempt)
        return with_cache_fallback(location, attempt)


def planning(location: Location, schema_source: str, work: Callable[[Draft], T]) -> T:
    """Runs `work` on a hub that need not exist yet, and leaves no trace on disk."""
    with opened(Draft, location, None, schema_source) as draft:
        return work(draft)
