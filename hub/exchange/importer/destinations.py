"""Chooses the path in the hub for each file and entry of a source, or finds its earlier import."""

import itertools
import posixpath
from collections import Counter, defaultdict
from dataclasses import dataclass

from hub.changeset.changeset import Changeset
from hub.changeset.new_page import LONGEST_DATED_SLUG, is_free
from hub.common.names import fold_name, is_safe_name, page_name_of, slug
from hub.exchange.importer.entry import Entry
from hub.exchange.importer.load_source import Source
from hub.schema.page import Page, text_of
from hub.schema.seals import raw_seal
from hub.store.layout import RAW
from hub.store.source_folder import File, stem_of
from hub.store.walk import walk

IMPORTS = f"{RAW}/imports"


@dataclass
class RawCopy:
    file: File
    path: str
    is_new: bool


@dataclass
class Destination:
    entry: Entry
    path: str
    # The page that an earlier import made of this entry.
    earlier: Page | None = None

    @property
    def name(self) -> str:
        return page_name_of(self.path)


def copies_of(changes: Changeset, source: Source) -> dict[str, RawCopy]:
    """The copy in `raw/imports/` of each file, by its path in the source.

    A copy's name ends in a hash of its content. The hash identifies a file that was imported
    before, even if it has moved, and keeps editors from mistaking the copy for its page.
    """
    kept = {posixpath.basename(path): path for path, _ in walk(changes.snapshot.location, IMPORTS)}
    folder = f"{IMPORTS}/{slug(source.label.replace('.', ' ')) or source.found.format.name}"
    copies = {}
    for file in source.files:
        *folders, name = file.path.split("/")
        base, suffix = posixpath.splitext(name)
        name = f"{_safe(base)}-{raw_seal(file.data)[-8:]}"
        name += suffix if is_safe_name(name + suffix) else ""
        path = "/".join([folder, *map(_safe, folders), name])
        copies[file.path] = RawCopy(file, kept.get(name, path), name not in kept)
    return copies


def destinations_of(
    changes: Changeset, source: Source, copies: dict[str, RawCopy]
) -> list[Destination]:
    """Where each entry goes. One whose page was merged away or deleted is not imported again."""
    snapshot = changes.snapshot
    imported = defaultdict(list)
    for page in snapshot.pages(has_key="imported_from", order="path"):
        for key in ("imported_from", "raw"):
            imported[text_of(page, key)].append(page)
    taken: set[str] = set()
    destinations = []
    for entry in source.entries:
        kind, copy = snapshot.schema.type(entry.type), copies[entry.source]
        candidates = [*imported[copy.path], *imported[source.origin(entry.source)]]
        earlier = next((page for page in candidates if _is_made_of(page, entry)), None)
        if kind.is_single:
            there = snapshot.pages(kind.name)
            destinations.append(Destination(entry, there[0].path if there else kind.place))
        elif earlier:
            destinations.append(Destination(entry, earlier.path, earlier))
        elif copy.is_new:
            destinations.append(
                Destination(entry, f"{kind.place}/{_name(changes, source, entry, taken)}.md")
            )
    return destinations


def aliases_of(changes: Changeset, destinations: list[Destination]) -> dict[str, list[str]]:
    """Each page's aliases, by path. An old name is dropped if it is shared or already in use."""
    wanted = {
        dest.path: {fold_name(alias): alias for alias in dest.entry.aliases if "[[" not in alias}
        for dest in destinations
    }
    claims = Counter(key for aliases in wanted.values() for key in aliases)
    names = {fold_name(dest.name) for dest in destinations}
    return {
        path: [
            alias
            for key, alias in aliases.items()
            if claims[key] == 1 and key not in names and is_free(changes, alias)
        ]
        for path, aliases in wanted.items()
    }


def _is_made_of(page: Page, entry: Entry) -> bool:
    is_same = entry.is_whole_file or slug(page.title, 300) == slug(entry.title, 300)
    return page.type == entry.type and is_same


def _name(changes: Changeset, source: Source, entry: Entry, taken: set[str]) -> str:
    if entry.type == "decision":
        day = entry.created or entry.updated or changes.snapshot.today
        base = f"{day}-{slug(entry.title, LONGEST_DATED_SLUG) or entry.type}"
    else:
        base = entry.name or slug(entry.title) or entry.type
    # Entries with the same name are told apart by their project or folder.
    folder = posixpath.basename(posixpath.dirname(source.origin(entry.source)))
    origin = slug(entry.project or folder) or slug(stem_of(entry.source)) or entry.type
    qualified = f"{base}-{origin}" if entry.type == "decision" else f"{origin}-{base}"
    is_generic = entry.is_leftover and base in ("template", "context", "schema", "claude", "agents")
    numbered = (f"{qualified.replace('.', '-')}-{number}" for number in itertools.count(2))
    name = next(
        name
        for name in itertools.chain([qualified] if is_generic else [base, qualified], numbered)
        if is_safe_name(name) and fold_name(name) not in taken and is_free(changes, name)
    )
    taken.add(fold_name(name))
    return name


def _safe(name: str) -> str:
    return name if is_safe_name(name) else f"{slug(name.replace('.', ' '))}_"
