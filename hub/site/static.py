"""`hub site`: the site as static files. A manifest lists them, and no other file is touched."""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from hub.errors import InputError
from hub.schema.model import LAYERS
from hub.site.website import Website
from hub.store.layout import INBOX, LISTS, RAW, TEMPLATES
from hub.store.location import PRIVATE, Location

MANIFEST = ".hub-site"

_HEADER = "# The files that `hub site` wrote here, and may replace or remove."
_WAY_OUT = "Name a new or empty folder."


@dataclass(frozen=True)
class Plan:
    folder: Path
    write: list[str]
    remove: list[str]


def check_folder(location: Location, folder: Path) -> None:
    """Raise InputError unless the folder is new, empty, or written by an earlier run."""
    real = Path(os.path.realpath(folder))
    kept = (location.root / name for name in (*LAYERS, RAW, INBOX, LISTS, TEMPLATES, PRIVATE))
    if location.root.is_relative_to(real) or any(map(real.is_relative_to, kept)):
        raise InputError(f"{folder} would mix the site with the hub's own files. {_WAY_OUT}")
    if real.exists() and not real.is_dir():
        raise InputError(f"{folder} is a file. {_WAY_OUT}")
    if real.exists() and _read_manifest(real) is None and any(map(_is_content, os.listdir(real))):
        raise InputError(f"{folder} has files that `hub site` did not write. {_WAY_OUT}")


def plan(site: Website, folder: Path) -> Plan:
    """The files to write and to remove. Raises InputError if someone else's file is in the way."""
    folder = Path(os.path.realpath(folder))
    earlier = _read_manifest(folder) or set()
    for address in site.addresses:
        if address not in earlier and os.path.lexists(folder / address):
            raise InputError(f"{folder / address} is in the way, and not the site's. Move it.")
    _refuse_symlinks(folder, {MANIFEST, *earlier, *site.addresses})
    return Plan(folder, sorted(site.addresses), sorted(earlier - site.addresses))


def write_site(site: Website, plan: Plan, progress: Callable[[int], None]) -> None:
    folder = plan.folder
    folder.mkdir(parents=True, exist_ok=True)
    # The manifest comes first, so that the next run accepts the folder if this one is interrupted.
    _write_manifest(folder, [*plan.write, *plan.remove])
    for address in plan.remove:
        _remove(folder, address)
    for parent in {os.path.dirname(address) for address in plan.write}:
        (folder / parent).mkdir(parents=True, exist_ok=True)
    for done, address in enumerate(plan.write, 1):
        (folder / address).write_bytes(site.render(address))
        progress(done)
    _write_manifest(folder, plan.write)


def _is_content(name: str) -> bool:
    """Whether the file makes a folder non-empty. A fresh checkout of an empty branch does not."""
    return name not in (".git", ".DS_Store")


def _read_manifest(folder: Path) -> set[str] | None:
    """The addresses in the folder's manifest, or None if it has no manifest."""
    try:
        header, *lines = (folder / MANIFEST).read_text("utf-8-sig", "replace").split("\n")
    except FileNotFoundError:
        return None
    return set(map(unquote, filter(None, lines))) if header == _HEADER else None


def _write_manifest(folder: Path, addresses: list[str]) -> None:
    (folder / MANIFEST).write_bytes("\n".join([_HEADER, *map(quote, addresses), ""]).encode())


def _refuse_symlinks(folder: Path, addresses: Collection[str]) -> None:
    """Refuse paths that leave the folder, through an edited manifest or a symlink."""
    parents = {os.path.dirname(address) for address in addresses}
    escaping = [p for p in parents if os.path.realpath(folder / p) != str(folder / p)]
    escaping += [a for a in addresses if os.path.isabs(a) or os.path.islink(folder / a)]
    if escaping:
        raise InputError(f"{folder / escaping[0]} leads out of the site's folder. {_WAY_OUT}")


def _remove(folder: Path, address: str) -> None:
    (folder / address).unlink(missing_ok=True)
    with suppress(OSError):
        for parent in Path(address).parents[:-1]:
            (folder / parent).rmdir()
