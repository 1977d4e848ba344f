"""`hub install git`: the merge driver, in this clone's own settings. Nothing is committed."""

import re
import shlex
import sys
from pathlib import Path

from hub.changeset.result import Result, result_of
from hub.codebase.git import git, refusal
from hub.codebase.repository import Repository
from hub.errors import InputError, StorageError
from hub.gitmerge.driver import CONFLICTS_WRITTEN
from hub.store.edits import Edit, write_atomically
from hub.store.location import Location

_KEY = "merge.hub.driver"
_ENTRY_POINT = "hub.merging.driver"
_MERGED_FILES = ("wiki/**/*.md", "brain/**/*.md", "lists/*.md", "index.md")
_ADVICE = (
    "This is for your clone alone: each teammate runs it once.",
    "git merges one file at a time, so run `hub refresh` after a merge to update the views.",
)


def install(location: Location, /, *, dry_run: bool) -> Result:
    # The fallback matters: if a driver just fails, git keeps our side and writes no markers.
    command = (
        f"{shlex.quote(Path(sys.executable).as_posix())} -P -m {_ENTRY_POINT} %O %A %B %P "
        f"2>/dev/null; case $? in 0) ;; {CONFLICTS_WRITTEN}) exit 1 ;; "
        "*) git merge-file -L ours -L base -L theirs %A %O %B ;; esac"
    )
    return _apply("install", location, command, dry_run)


def uninstall(location: Location, /, *, dry_run: bool) -> Result:
    return _apply("uninstall", location, None, dry_run)


def is_missing(location: Location) -> bool:
    """Whether the hub is in a clone that lacks the driver."""
    is_clone = git(location.root, "rev-parse", "--git-dir") is not None
    return is_clone and not git(location.root, "config", _KEY)


def _apply(trigger: str, location: Location, command: str | None, dry_run: bool) -> Result:
    root = location.root
    found = git(root, "rev-parse", "--git-path", "info/attributes", "--show-prefix")
    if found is None and (reason := Repository(root).refusal):
        raise InputError(f"git refuses to work in {location.project}. It says: {reason}")
    if found is None:
        raise InputError(f"{location.project} is not a git repository. Run `git init` first.")
    file, prefix = found.split("\n")[:2]
    before = (root / file).read_bytes() if (root / file).exists() else None
    ours = [f"{_pattern(prefix, name)} merge=hub\n".encode() for name in _MERGED_FILES]
    others = [line + b"\n" for line in (before or b"").splitlines()]
    after = b"".join([*(line for line in others if line not in ours), *(ours if command else ())])
    # Another hub in the repository may still need the driver.
    old = (git(root, "config", "--local", _KEY) or "").strip() or None
    new = command or (old if b"merge=hub" in after else None)
    edits = [
        Edit(".git/info/attributes", before, after or None),
        Edit(".git/config", _setting_line(old), _setting_line(new)),
    ]
    edits = [edit for edit in edits if edit.before != edit.after]
    if edits and not dry_run:
        write_atomically(root / file, after or None)
        setting = (_KEY, new) if new else ("--remove-section", _KEY.rpartition(".")[0])
        if new != old and (reason := refusal(root, "config", "--local", *setting)):
            raise StorageError(f"git could not change its settings. It says: {reason}")
    return result_of(trigger, edits, list(_ADVICE) if command else [], dry_run=dry_run)


def _setting_line(command: str | None) -> bytes:
    return f"{_KEY} = {command}".encode() if command else b""


def _pattern(prefix: str, name: str) -> str:
    # A pattern cannot hold a space, so `?` replaces spaces and special characters.
    return "/" + re.sub(r'[\s\[\]*?\\"]', "?", prefix) + name
