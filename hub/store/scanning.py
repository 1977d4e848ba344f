"""A quick look at all of a hub's files. Every command starts with one, so it is kept lean."""

import operator
import os
import time
from collections.abc import Iterator

from hub.schema.model import LAYERS
from hub.store.layout import is_page, read_file
from hub.store.location import Location

# A stamp is a number that changes when a file does. This is the stamp of a file so fresh that
# it could change again without its times moving.
UNSETTLED = 0

_USUAL_PAGE_BYTES = 32_768
_TICK_NS = 30_000_000
_COARSE_TICK_NS = 2_000_000_000
_FACTS = operator.attrgetter("st_mtime_ns", "st_ctime_ns", "st_size", "st_ino")
_CHANGED = operator.attrgetter("st_ctime_ns" if os.name == "posix" else "st_mtime_ns")

Entry = os.DirEntry[str]


def page_stamps(location: Location) -> dict[str, int]:
    stamps: dict[str, int] = {}
    for layer in LAYERS:
        for prefix, files in _folders(location, layer):
            # Below a layer's top, nearly every file is a page, and its name alone tells.
            if prefix == f"{layer}/":
                files = [file for file in files if is_page(prefix + file.name)]
            else:
                files = [f for f in files if f.name[-3:] == ".md" and f.name != "README.md"]
            stamps.update(_stamps(prefix, files))
    return stamps


def other_stamps(location: Location, folder: str = "") -> dict[str, int]:
    """Those of the files that are not pages."""
    stamps: dict[str, int] = {}
    for prefix, files in _folders(location, folder):
        if prefix.count("/") > 1 and prefix.partition("/")[0] in LAYERS:
            files = [f for f in files if f.name[-3:] != ".md" or f.name == "README.md"]
        stamps.update(_stamps(prefix, [f for f in files if not is_page(prefix + f.name)]))
    return stamps


def walk(location: Location, folder: str = "") -> Iterator[tuple[str, Entry]]:
    """The files below a folder, less hidden ones and those that lead out of the project."""
    for prefix, files in _folders(location, folder, by_descriptor=False):
        yield from ((prefix + file.name, file) for file in files)


def read_scanned(location: Location, path: str) -> bytes | None:
    """A page that a scan has just found, so its path needs no check. Most take one `read`."""
    try:
        descriptor = os.open(f"{location.root}/{path}", os.O_RDONLY | getattr(os, "O_BINARY", 0))
        try:
            data = os.read(descriptor, _USUAL_PAGE_BYTES)
            if len(data) < _USUAL_PAGE_BYTES and not os.read(descriptor, 1):
                return data
        finally:
            os.close(descriptor)
    except OSError:
        pass
    return read_file(location, path)


def _folders(
    location: Location, top: str, by_descriptor: bool = os.scandir in os.supports_fd
) -> Iterator[tuple[str, list[Entry]]]:
    """Through a descriptor `stat` is quicker, but works only until the next folder is asked for."""
    pending = [f"{top}/" if top else ""] if _stays_inside(location, top) else []
    while pending:
        prefix, descriptor = pending.pop(), None
        try:
            path = os.path.join(location.root, prefix)
            descriptor = os.open(path, os.O_RDONLY | os.O_DIRECTORY) if by_descriptor else None
            entries = list(os.scandir(path) if descriptor is None else os.scandir(descriptor))
        except OSError:
            entries = []
        files = []
        for entry in entries:
            name = entry.name
            if name[0] == "." or not (name.isascii() or _is_unicode(name)):
                continue
            if entry.is_file(follow_symlinks=False):
                files.append(entry)
            elif entry.is_dir(follow_symlinks=False):
                if name != "node_modules":
                    pending.append(f"{prefix}{name}/")
            elif os.path.isfile(path + name) and _stays_inside(location, prefix + name):
                files.append(entry)
        try:
            yield prefix, files
        finally:
            if descriptor is not None:
                os.close(descriptor)


def _stamps(prefix: str, files: list[Entry]) -> Iterator[tuple[str, int]]:
    now = time.time_ns()
    try:
        facts = [file.stat() for file in files]
    except FileNotFoundError:
        return _stamps(prefix, [file for file in files if _is_still_there(file)])
    stamps = list(map(hash, map(_FACTS, facts)))
    if now - max(map(_CHANGED, facts), default=0) < _COARSE_TICK_NS:
        for place, changed in enumerate(map(_CHANGED, facts)):
            # A round time comes from a file system that keeps no finer ones.
            if now - changed < (_TICK_NS if changed % 10_000_000 else _COARSE_TICK_NS):
                stamps[place] = UNSETTLED
    return zip([prefix + file.name for file in files], stamps, strict=True)


def _is_still_there(file: Entry) -> bool:
    """An entry keeps the answer of a `stat` that worked, so asking again cannot fail."""
    try:
        file.stat()
    except FileNotFoundError:
        return False
    return True


def _stays_inside(location: Location, path: str) -> bool:
    real = os.path.realpath(os.path.join(location.root, path))
    return os.path.join(real, "").startswith(os.path.join(location.project, ""))


def _is_unicode(name: str) -> bool:
    return not any("\ud800" <= character <= "\udfff" for character in name)
