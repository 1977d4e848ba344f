"""What the PATH of `lint` and `graph` means: part of a hub, or a plain folder of markdown."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hub.cli.command import location, start_folder
from hub.errors import NotFoundError
from hub.store.location import Location, find_hub


class Place(NamedTuple):
    folder: Path  # where paths start
    hub: Location | None
    within: str = ""  # the file or folder below it that was asked for


def place_of(path: str | None) -> Place:
    if path is None:
        hub = location()
        return Place(hub.root, hub)
    target = _existing(path)
    found = find_hub(target if target.is_dir() else target.parent)
    if found and target in (found.root, found.project):
        return Place(found.root, found)
    if found and target.is_relative_to(found.root):
        return Place(found.root, found, target.relative_to(found.root).as_posix())
    return Place(target, None) if target.is_dir() else Place(target.parent, None, target.name)


def _existing(path: str) -> Path:
    """From the working directory, or else from the hub, as hub itself prints paths."""
    target = Path(start_folder() or ".", path)
    if not os.path.exists(target):
        with suppress(NotFoundError):
            target = location().root / path
    if not os.path.exists(target):
        raise NotFoundError(f"{path} does not exist. Name a folder of markdown, or leave it out.")
    return Path(os.path.realpath(target))
