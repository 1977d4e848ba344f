"""Where each file and each entry of a source goes in the hub, or already is."""

import itertools
import posixpath
from collections import Counter, defaultdict
from dataclasses import dataclass

from hub.changeset.changeset import Changeset
from hub.changeset.new_page import LONGEST_DATED_SLUG, is_free
from hub.common.names import fold, is_safe_name, slug, stem
from hub.exchange.importer.entry import Entry
from hub.exchange.importer.load_source import Source
from hub.exchange.importer.source import File, stem_of
from hub.schema.page import Page, text_of
from hub.schema.seals import raw_seal
from hub.store.layout import RAW
from hub.store.scan import walk

IMPORTS = f"{RAW}/imports"


@dataclass
class Copy:
    file: File
    path: str
    is_new: bool


@dataclass
class Place:
    entry: Entry
    path: str
    # The page that an earlier import made of it.
    earlier: Page | None = None

    @property
    def name(self) -> str:
        return stem(self.path)


def copies_of(changes: Changeset, source: Source) -> dict[str, Copy]:
    """By their path in the source.

    A copy's name ends in a hash of its content. That tells a file that was imported before,
    wherever it has moved since, and keeps editors from taking the copy for its page.
    """
    kept = {posixpath.basename(path): path for path, _ in walk(changes.snapshot.location, IMPORTS)}
    home = f"{IMPORTS}/{slug(source.label.replace('.', ' ')) or source.find.format.name}"
    copies = {}
    for file in source.files:
        *folders, name = file.path.split("/")
        base, suffix = posixpath.splitext(name)
        name = f"{_safe(base)}-{raw_seal(file.data)[-8:]}"
        name += suffix if is_safe_name(name + suffix) else ""
        path = "/".join([home, *map(_safe, folders), name])
        copies[file.path] = Copy(file, kept.get(name, path), name not in kept)
    return copies


def places_of(changes: Changeset, source: Source, copies: dict[str, Copy]) -> list[Place]:
    """An entry whose page was since merged away or deleted has none: it stays gone."""
    snapshot = changes.snapshot
    imported = defaultdict(list)
    for page in snapshot.select("WHERE instr(meta, '\"imported_from\"')"):
        for key in ("imported_from", "raw"):
            imported[text_of(page, key)].append(page)
    taken: set[str] = set()
    places = []
    for entry in source.entries:
        kind, copy = snapshot.schema.type(entry.type), copies[entry.source]
        candidates = [*imported[copy.path], *imported[source.origin(entry.source)]]
        earlier = next((page for page in candidates if _is_made_of(page, entry)), None)
        if kind.is_single:
            there = snapshot.pages(kind.name)
            places.append(Place(entry, there[0].path if there else kind.place))
        elif earlier:
            places.append(Place(entry, earlier.path, earlier))
        elif copy.is_new:
            places.append(Place(entry, f"{kind.place}/{_name(changes, source, entry, taken)}.md"))
    return places


def aliases_of(changes: Changeset, places: list[Place]) -> dict[str, list[str]]:
    """By page. An old name that two pages had, or that means something else here, is dropped."""
    wanted = {
        place.path: {fold(alias): alias for alias in place.entry.aliases if "[[" not in alias}
        for place in places
    }
    claims = Counter(key for aliases in wanted.values() for key in aliases)
    names = {fold(place.name) for place in places}
    return {
        path: [
            alias
            for key, alias in aliases.items()
            if claims[key] == 1 and key not in names and is_free(changes, alias)
        ]
        for path, aliases in wanted.items()
    }


def _is_made_of(page: Page, entry: Entry) -> bool:
    is_namesake = entry.is_whole_file or slug(page.title, 300) == slug(entry.title, 300)
    return page.type == entry.type and is_namesake


def _name(changes: Changeset, source: Source, entry: Entry, taken: set[str]) -> str:
    if entry.type == "decision":
        day = entry.created or entry.updated or changes.snapshot.today
        base = f"{day}-{slug(entry.title, LONGEST_DATED_SLUG) or entry.type}"
    else:
        base = entry.name or slug(entry.title) or entry.type
    # Namesakes are told apart by where they came from.
    folder = posixpath.basename(posixpath.dirname(source.origin(entry.source)))
    origin = slug(entry.project or folder) or slug(stem_of(entry.source)) or entry.type
    apart = f"{base}-{origin}" if entry.type == "decision" else f"{origin}-{base}"
    is_generic = entry.is_leftover and base in ("template", "context", "schema", "claude", "agents")
    numbered = (f"{apart.replace('.', '-')}-{number}" for number in itertools.count(2))
    name = next(
        name
        for name in itertools.chain([apart] if is_generic else [base, apart], numbered)
        if is_safe_name(name) and fold(name) not in taken and is_free(changes, name)
    )
    taken.add(fold(name))
    return name


def _safe(name: str) -> str:
    return name if is_safe_name(name) else f"{slug(name.replace('.', ' '))}_"
