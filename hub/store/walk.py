"""Lists a hub's files, with their stamps. Every command starts with this, so it must be fast."""

import os
import time
from collections.abc import Iterator

from hub.common.decode import MAX_TEXT_BYTES
from hub.errors import StorageError
from hub.schema.model import LAYERS
from hub.store.layout import INBOX, LISTS, RAW, is_page
from hub.store.location import Location
from hub.store.stamps import LONGEST_TICK_NS, UNSETTLED, changed_at, facts_of, is_settled

_USUAL_PAGE_BYTES = 32_768
_OWN = (*LAYERS, RAW, INBOX, LISTS)

Entry = os.DirEntry[str]


def page_stamps(location: Location) -> dict[str, int]:
    """Returns each page's stamp: a number that changes when its file does."""
    stamps: dict[str, int] = {}
    for layer in LAYERS:
        for prefix, files in _folders(location, layer):
            stamps.update(_stamps(prefix, _pages_among(prefix, files)))
    return stamps


def other_stamps(location: Location, folder: str = "") -> dict[str, int]:
    """Returns the stamps of the files that are not pages."""
    stamps: dict[str, int] = {}
    for prefix, files in _folders(location, folder):
        pages = set(_pages_among(prefix, files))
        stamps.update(_stamps(prefix, [file for file in files if file not in pages]))
    return stamps


def walk(location: Location, folder: str = "") -> Iterator[tuple[str, Entry]]:
    """Yields the files below a folder, except hidden ones and links that leave the project."""
    for prefix, files in _folders(location, folder, by_descriptor=False):
        yield from ((prefix + file.name, file) for file in files)


def is_walked(location: Location, folder: str) -> bool:
    """Whether a walk enters a folder. It follows one link, to another part of the project.

    A link into or around the hub's own folders would show their files twice, or without end.
    """
    top, *names = folder.split("/")
    paths = [location.root.joinpath(top, *names[:depth]) for depth in range(len(names) + 1)]
    links = [path for path in paths if path.is_symlink()]
    if not links:
        return True
    target = links[-1].resolve()
    own = [(location.root / name).resolve() for name in _OWN if links[-1] != location.root / name]
    overlaps = any(target.is_relative_to(path) or path.is_relative_to(target) for path in own)
    is_single = len(links) - (links[0] == paths[0]) <= 1
    return top in _OWN and is_single and target.is_relative_to(location.project) and not overlaps


def read_scanned(location: Location, path: str, most: int = MAX_TEXT_BYTES + 1) -> bytes | None:
    """Reads a file that a scan has just found, so its path needs no check."""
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
    return location.read(path, most)


def _pages_among(prefix: str, files: list[Entry]) -> list[Entry]:
    layer, _, below = prefix.partition("/")
    if layer not in LAYERS:
        return []
    if below:
        # Here the name alone tells, and that is quicker than asking `is_page`.
        return [file for file in files if file.name[-3:] == ".md" and file.name != "README.md"]
    return [file for file in files if is_page(prefix + file.name)]


def _folders(
    location: Location, top: str, by_descriptor: bool = os.scandir in os.supports_fd
) -> Iterator[tuple[str, list[Entry]]]:
    """Yields each folder's files. With a descriptor, `stat` is faster but cannot wait."""
    if not _stays_inside(location, top):
        return
    pending = [f"{top}/" if top else ""]
    while pending:
        prefix, descriptor = pending.pop(), None
        try:
            path = os.path.join(location.root, prefix)
            descriptor = os.open(path, os.O_RDONLY | os.O_DIRECTORY) if by_descriptor else None
            entries = list(os.scandir(path) if descriptor is None else os.scandir(descriptor))
        except (FileNotFoundError, NotADirectoryError):
            entries = []
        except OSError as error:
            raise _unreadable(prefix, error) from error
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
            elif os.path.isdir(path + name) and is_walked(location, prefix + name):
                pending.append(f"{prefix}{name}/")
        try:
            yield prefix, files
        finally:
            if descriptor is not None:
                os.close(descriptor)


def _stamps(prefix: str, files: list[Entry]) -> Iterator[tuple[str, int]]:
    now = time.time_ns()
    try:
        statuses = [file.stat() for file in files]
    except FileNotFoundError:
        return _stamps(prefix, [file for file in files if _is_still_there(file)])
    except OSError as error:
        raise _unreadable(prefix, error) from error
    stamps = list(map(hash, map(facts_of, statuses)))
    if now - max(map(changed_at, statuses), default=0) < LONGEST_TICK_NS:
        for place, status in enumerate(statuses):
            if not is_settled(changed_at(status), now):
                stamps[place] = UNSETTLED
    return zip([prefix + file.name for file in files], stamps, strict=True)


def _unreadable(prefix: str, error: OSError) -> StorageError:
    folder = f"the folder {prefix}" if prefix else "the hub's folder"
    return StorageError(f"Cannot read {folder}: {error.strerror}. Check its permissions.")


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
