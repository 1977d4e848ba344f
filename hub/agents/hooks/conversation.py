"""What has been said in a conversation. Each fact is a file, so parallel hooks need no lock."""

import hashlib
import os
import time
from contextlib import suppress

from hub.errors import StorageError
from hub.store.location import Location

EDITED = "edited "  # and a path from the top of the project

_FOLDER = "conversations"
_ENDING = ".said"
_KEPT_SECONDS = 30 * 24 * 3600


class Conversation:
    def __init__(self, location: Location, name: str) -> None:
        self._location = location
        # A client that does not name its conversations has one a day.
        self._folder = f"{_FOLDER}/{_hashed(name or time.strftime('%Y-%m-%d'))}"

    def begin(self) -> None:
        if self.first_time("start"):
            self._forget_old_ones()

    def forget(self) -> None:
        with suppress(OSError):
            _remove(self._location.private(self._folder))

    def began(self) -> float:
        """A file time. Zero if no hook saw the start."""
        return self._time_of("start")

    def has(self, fact: str) -> bool:
        return bool(self._time_of(fact))

    def first_time(self, fact: str) -> bool:
        """True once for each fact. Never where nothing can be saved: silence beats repetition."""
        try:
            file = self._location.private(f"{self._folder}/{_hashed(fact)}")
            file.parent.mkdir(parents=True, exist_ok=True)
            with open(file, "xb") as opened:
                opened.write(os.fsencode(fact))
        except (OSError, StorageError):
            return False
        return True

    def facts(self, prefix: str) -> list[str]:
        """The facts that start with the prefix, less the prefix."""
        files = self._location.private(self._folder).glob(f"*{_ENDING}")
        facts = sorted(os.fsdecode(file.read_bytes()) for file in files if not file.is_symlink())
        return [fact.removeprefix(prefix) for fact in facts if fact.startswith(prefix)]

    def _time_of(self, fact: str) -> float:
        try:
            return self._location.private(f"{self._folder}/{_hashed(fact)}").stat().st_mtime
        except (OSError, StorageError):
            return 0

    def _forget_old_ones(self) -> None:
        with suppress(OSError):
            for entry in os.scandir(self._location.private(_FOLDER)):
                if time.time() - entry.stat().st_mtime > _KEPT_SECONDS:
                    _remove(entry.path)


def _remove(folder: str | os.PathLike[str]) -> None:
    """Only names that hub gives: a symlink could have led to someone's own files."""
    with suppress(OSError):
        for entry in os.scandir(folder):
            if entry.name.endswith(_ENDING):
                os.unlink(entry)
        os.rmdir(folder)


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:20] + _ENDING
