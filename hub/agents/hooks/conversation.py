"""What the hooks remember about a conversation, so that they say nothing twice.

Each fact is a file in `.hub/conversations/`, so hooks that run in parallel need no lock.
"""

import hashlib
import os
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from hub.errors import StorageError
from hub.findings import Finding
from hub.store.location import Location

_GIVEN = "given "  # A prefix, followed by text that the agent has in its context.
_FOLDER = "conversations"
_SUFFIX = ".said"
_KEPT_SECONDS = 30 * 24 * 3600


class Conversation:
    def __init__(self, location: Location, name: str) -> None:
        self._location = location
        # If the client sends no conversation id, each day counts as one conversation.
        self._folder = f"{_FOLDER}/{_file_name(name or time.strftime('%Y-%m-%d'))}"

    def begin(self) -> None:
        if self.record("start"):
            self._delete_expired()

    def forget(self) -> None:
        with suppress(OSError):
            _remove(self._location.private(self._folder))

    def began(self) -> float:
        """When the conversation began, as a file time. Zero if no hook saw the start."""
        return self._time_of("start")

    def has(self, fact: str) -> bool:
        return bool(self._time_of(fact))

    def record(self, fact: str) -> bool:
        """Saves a fact, and returns whether it is new.

        If it cannot be saved, the answer is False: a silent hook is better than one that repeats.
        """
        try:
            file = self._file(fact)
            file.parent.mkdir(parents=True, exist_ok=True)
            with open(file, "xb") as opened:
                opened.write(fact.encode(errors="surrogateescape"))
        except (OSError, StorageError):
            return False
        return True

    def unreported(self, hook: str, findings: Iterable[Finding]) -> list[Finding]:
        """Saves the findings, and returns those of each file and target that has more than before.

        Lines are not compared, since every edit above a finding changes its line.
        """
        keyed = [(f"{hook} {one.file} {one.rule} {one.target}", one) for one in findings]
        counts = Counter(key for key, _ in keyed)
        grown = {
            key
            for key, count in counts.items()
            if [number for number in range(count) if self.record(f"{key} {number}")]
        }
        return [finding for key, finding in keyed if key in grown]

    def give(self, text: str) -> bool:
        """Saves text that the agent is about to get, and returns whether it is new."""
        return self.record(_GIVEN + text)

    def given(self) -> str:
        return "\n".join(self.facts(_GIVEN))

    def forget_given(self) -> None:
        with suppress(OSError, StorageError):
            for text in self.facts(_GIVEN):
                self._file(_GIVEN + text).unlink()

    def facts(self, prefix: str) -> list[str]:
        """The facts that start with the prefix, with the prefix removed."""
        files = self._location.private(self._folder).glob(f"*{_SUFFIX}")
        facts = sorted(
            file.read_bytes().decode(errors="surrogateescape")
            for file in files
            if not file.is_symlink()
        )
        return [fact.removeprefix(prefix) for fact in facts if fact.startswith(prefix)]

    def _file(self, fact: str) -> Path:
        return self._location.private(f"{self._folder}/{_file_name(fact)}")

    def _time_of(self, fact: str) -> float:
        try:
            return self._file(fact).stat().st_mtime
        except (OSError, StorageError):
            return 0

    def _delete_expired(self) -> None:
        with suppress(OSError):
            for entry in os.scandir(self._location.private(_FOLDER)):
                if time.time() - entry.stat().st_mtime > _KEPT_SECONDS:
                    _remove(entry.path)


def _remove(folder: str | os.PathLike[str]) -> None:
    """Deletes only the files that hub named, in case a symlink leads to a user's own folder."""
    with suppress(OSError):
        for entry in os.scandir(folder):
            if entry.name.endswith(_SUFFIX):
                os.unlink(entry)
        os.rmdir(folder)


def _file_name(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:20] + _SUFFIX
