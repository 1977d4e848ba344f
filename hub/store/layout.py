"""Which of a hub's files are pages, and a quick look at all of them."""

import os
import time
from collections.abc import Iterator

from hub.pages.decoding import MAX_TEXT_BYTES
from hub.schema.model import LAYERS
from hub.store.location import Location

INDEX = "index.md"
REGISTER = "brain/risks.md"
REDACTIONS = "wiki/redactions.txt"
LISTS = "lists"
RAW = "raw"
INBOX = "inbox"
TEMPLATES = "templates"
RESERVED_NAMES = frozenset({"index", "log", "schema", "readme", "risks"})

# The stamp of a file that could change again without its times moving.
UNSETTLED = 0
_TICK_NS = 30_000_000
_COARSE_TICK_NS = 2_000_000_000


def is_within(path: str, place: str) -> bool:
    """Whether a path is that file, or below that folder. Everything is within nothing."""
    return not place or f"{path}/".startswith(f"{place}/")


def is_log(path: str) -> bool:
    layer, _, name = path.partition("/")
    return layer in LAYERS and name.startswith("log.") and name.endswith(".md") and "/" not in name


def is_page(path: str) -> bool:
    return (
        path.startswith(("wiki/", "brain/"))
        and path.endswith(".md")
        and not path.endswith("/README.md")
        and path != REGISTER
        and not ("/log." in path and is_log(path))
    )


def read_file(location: Location, path: str) -> bytes | None:
    """Of a page past the limit, only enough is read to tell that it is."""
    return location.read(path, MAX_TEXT_BYTES + 1 if is_page(path) else -1)


def page_stamps(location: Location) -> dict[str, int]:
    """Each page's path, with a number that changes when the file does."""
    stamps = _stamps(
        file for layer in LAYERS for file in walk(location, layer) if file[0].endswith(".md")
    )
    # Asking this of every path would take as long as looking at the files.
    for path in [path for path in stamps if path.count("/") == 1 or "/README" in path]:
        if not is_page(path):
            del stamps[path]
    return stamps


def other_stamps(location: Location) -> dict[str, int]:
    """The same for every file in the hub's folder that is not a page."""
    return _stamps(file for file in walk(location) if not is_page(file[0]))


def walk(location: Location, folder: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
    """The files below a folder, less hidden ones and those that lead out of the project."""
    pending = [folder] if _stays_inside(location, os.path.join(location.root, folder)) else []
    while pending:
        current = pending.pop()
        prefix = f"{current}/" if current else ""
        try:
            entries = list(os.scandir(os.path.join(location.root, current)))
        except OSError:
            continue
        for entry in entries:
            name = entry.name
            if name[0] == "." or not (name.isascii() or _is_unicode(name)):
                continue
            if entry.is_file(follow_symlinks=False):
                yield prefix + name, entry
            elif entry.is_dir(follow_symlinks=False):
                if name != "node_modules":
                    pending.append(prefix + name)
            elif os.path.isfile(entry.path) and _stays_inside(location, entry.path):
                yield prefix + name, entry


def _stamps(files: Iterator[tuple[str, os.DirEntry[str]]]) -> dict[str, int]:
    now = time.time_ns()
    stamps = {}
    for path, entry in files:
        try:
            stamps[path] = stamp(entry.stat(), now)
        except FileNotFoundError:
            continue
    return stamps


def stamp(status: os.stat_result, now: int) -> int:
    changed = status.st_ctime_ns if os.name == "posix" else status.st_mtime_ns
    if now - changed < _COARSE_TICK_NS and (now - changed < _TICK_NS or not changed % 10_000_000):
        return UNSETTLED
    return hash((status.st_mtime_ns, changed, status.st_size, status.st_ino))


def _stays_inside(location: Location, path: str) -> bool:
    return os.path.join(os.path.realpath(path), "").startswith(os.path.join(location.project, ""))


def _is_unicode(name: str) -> bool:
    return not any("\ud800" <= character <= "\udfff" for character in name)
