"""A cache of the code that features, rules and decisions claim, in `.hub/claims.json`.

Most edits touch none of it, and the after-edit hook can then exit without opening the catalog.
The cache is valid only while SCHEMA.md and the pages of those types are unchanged.
"""

import json
import os
import re

from hub.store.stamps import changed_at, facts_of, is_settled

TYPE_CHECKING = False

if TYPE_CHECKING:
    from hub.store.snapshot import Snapshot

_CACHE_FILE = "claims.json"
_KEYS = {"feature": "code", "rule": "applies_to", "decision": "applies_to"}
_LARGEST_SOURCE = 1_000_000


def is_unclaimed(file: str, folder: str) -> bool:
    """Whether the file is outside the hub above `folder` and no page claims it. False if unsure."""
    try:
        project, root = _find_hub(os.path.realpath(folder))
        with open(os.path.join(root, ".hub", _CACHE_FILE), "rb") as opened:
            cache = json.load(opened)
        if file.startswith(root + os.sep) or cache["root"] != root:
            return False
        path = file[len(project) :].replace(os.sep, "/") + "/"
        if any(path.startswith(f"/{base}/") for base in cache["paths"]):
            return False
        if _matches(cache["globs"], path) or _is_named(set(cache["names"]), file):
            return False
        return bool(cache["stamp"] == _stamp(_stat_all(root, cache["sources"])))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return False


def save_cache(snapshot: "Snapshot", opened_ns: int) -> None:
    """Writes the cache. `opened_ns` is a time from before the snapshot was taken."""
    from contextlib import suppress

    from hub.codebase.anchors import Anchor
    from hub.errors import StorageError
    from hub.memory.named_code import named_code
    from hub.schema.page import list_of

    pages = [page for type in _KEYS for page in snapshot.pages(type)]
    anchors = {Anchor.parse(entry) for page in pages for entry in list_of(page, _KEYS[page.type])}
    if any("forbid" in page.meta and not list_of(page, "applies_to") for page in pages):
        anchors.add(Anchor(""))  # Text that is forbidden everywhere.
    named = [names for _, names in named_code(snapshot)]
    names = {os.path.basename(name) for one in named for name in (*one.paths, *one.symbols)}
    places = [kind.place for kind in snapshot.schema.types.values() if kind.name in _KEYS]
    strays = [page.path for page in pages if not page.path.startswith(tuple(places))]
    root, sources = str(snapshot.location.root), ["SCHEMA.md", *places, *strays]
    with suppress(OSError, StorageError):
        stats = _stat_all(root, sources)
        if all(is_settled(changed_at(stat), opened_ns) for stat in stats):
            cache = {
                "root": root,
                "sources": sources,
                "stamp": _stamp(stats),
                "paths": [a.path for a in anchors if a.path and not a.is_glob],
                "names": sorted(names),
                "globs": [[a.base, a.path] for a in anchors if a.is_glob or not a.path],
            }
            snapshot.location.private(_CACHE_FILE).write_text(json.dumps(cache))


def _find_hub(folder: str) -> tuple[str, str]:
    """The nearest project and its hub's folder. Only `docs/` and `.hub-path` are tried."""
    pointer = os.path.join(folder, ".hub-path")
    if os.path.isfile(pointer):
        with open(pointer, "rb") as opened:
            return folder, os.path.realpath(os.path.join(folder, opened.read().decode().strip()))
    if os.path.exists(os.path.join(folder, "docs", "SCHEMA.md")):
        return folder, os.path.join(folder, "docs")
    if folder == os.path.dirname(folder):
        raise LookupError(folder)
    return _find_hub(os.path.dirname(folder))


def _matches(globs: list[list[str]], path: str) -> bool:
    near = [glob for base, glob in globs if not base or path.startswith(f"/{base}/")]
    if not near:
        return False
    from hub.codebase.anchors import Anchor

    return any(Anchor(glob).covers(path.strip("/")) for glob in near)


def _is_named(names: set[str], file: str) -> bool:
    """Whether a decision may name the file, its folder or a word in it."""
    if names.intersection(file.split(os.sep)[-2:]):
        return True
    if not names or not os.path.isfile(file):
        return False
    with open(file, encoding="utf-8-sig", errors="replace") as opened:
        return not names.isdisjoint(re.findall(r"\w+", opened.read(_LARGEST_SOURCE)))


def _stamp(stats: list[os.stat_result]) -> int:
    return hash(tuple(map(facts_of, stats)))


def _stat_all(root: str, sources: list[str]) -> list[os.stat_result]:
    """`os.stat` of these files and folders, and of everything in the folders."""
    paths = [os.path.join(root, source) for source in sources]
    folders = [path for path in paths if os.path.isdir(path)]
    while folders:
        for entry in os.scandir(folders.pop()):
            paths.append(entry.path)
            if entry.is_dir(follow_symlinks=False):
                folders.append(entry.path)
    stats = []
    for path in paths:
        try:
            stats.append(os.stat(path))
        except FileNotFoundError:
            continue
    return stats
