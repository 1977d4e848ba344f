"""A change to one file, and the atomic write that puts it on disk."""

import errno
import os
import stat
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from hub.common.decode import decode_page_exactly, line_end_of
from hub.errors import ConflictError

# What Windows answers while another program has the file open: access denied, sharing violation.
_IN_USE = (5, 32)
_PAUSES_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)


class ChangedMeanwhileError(ConflictError):
    def __init__(self, path: str) -> None:
        super().__init__(f"{path} keeps changing while hub works on it. Try again in a moment.")


@dataclass(frozen=True)
class Edit:
    """A file's bytes before and after a change. None means that the file does not exist."""

    path: str
    before: bytes | None
    after: bytes | None
    # The edit that the journal records instead, if `before` holds a credential.
    stand_in: "Edit | None" = None

    @property
    def action(self) -> str:
        if self.before is None:
            return "created"
        return "removed" if self.after is None else "updated"

    def diff(self) -> str:
        from difflib import unified_diff

        old, new = ((data or b"").decode(errors="replace") for data in (self.before, self.after))
        lines = unified_diff(
            old.splitlines(),
            new.splitlines(),
            "/dev/null" if self.before is None else f"a/{self.path}",
            "/dev/null" if self.after is None else f"b/{self.path}",
            lineterm="",
        )
        return "".join(f"{line}\n" for line in lines)


def with_lines_added(data: bytes, path: str, lines: Sequence[str]) -> bytes:
    """A file with these lines at its end, in its own encoding and line ends."""
    text, encoding = decode_page_exactly(data, path)
    end = line_end_of(text)
    added = "".join(line + end for line in lines)
    if text and not text.endswith("\n"):
        added = end + added
    return data + added.encode(encoding, "xmlcharrefreplace")


def write_atomically(
    path: Path, data: bytes | list[bytes] | None, *, durable: bool = False
) -> None:
    """Replaces a file so that a reader never sees it half written. None removes the file."""
    if data is None:
        when_free(path, lambda: path.unlink(missing_ok=True))
        return
    try:
        mode = stat.S_IMODE(path.stat().st_mode)
    except FileNotFoundError:
        mode = None
        path.parent.mkdir(parents=True, exist_ok=True)
    if mode is not None and not mode & 0o222:
        raise PermissionError(errno.EACCES, "the file is read-only", str(path))
    temporary = temporary_path(path)
    try:
        temporary.unlink(missing_ok=True)
        with open(temporary, "xb") as file:
            for piece in data if isinstance(data, list) else [data]:
                file.write(piece)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if mode is not None:
            temporary.chmod(mode)
        when_free(path, lambda: os.replace(temporary, path))
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise


def when_free(path: Path, change: Callable[[], object]) -> None:
    """Replaces, renames or removes a file, waiting up to two seconds for its readers to close it.

    Windows refuses these while a virus scanner, an indexer or another hub is reading the file.
    """
    for pause in (*_PAUSES_SECONDS, 0):
        try:
            change()
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        time.sleep(pause)
    reason = "another program has it open, or it is protected. Close that program and try again"
    raise PermissionError(errno.EACCES, reason, str(path))


def temporary_path(path: Path) -> Path:
    return path.with_name(".hub-write.tmp")
