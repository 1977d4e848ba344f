"""Finds what can be imported at or below a path, and detects its format from its content."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from hub.errors import InputError
from hub.exchange.importer.entry import Format
from hub.exchange.importer.formats import FORMATS
from hub.exchange.importer.formats.wiki import has_wikilinks
from hub.store.source_folder import Folder, is_markdown, is_part_of_a_hub

_DEEPEST = 5
_SEARCHED_DOT_FOLDERS = (".claude", ".memory", ".project-brain", ".cline", ".adr", ".docs", ".wiki")
# These hold other people's files or samples. They are imported only when named as the path.
_SKIPPED_FOLDERS = ("openspec", "vendor", "third_party", "fixtures", "testdata", "target", "dist")
_OPENSPEC = (
    "belongs to OpenSpec, which hub reads in place. "
    "Run `hub archive --all` to bring in its changes and their decisions."
)


@dataclass(frozen=True)
class FoundSource:
    format: Format
    folder: Folder
    pages: Sequence[str]
    is_one_file: bool = False  # the user named a file, and nothing beside it is wanted


def find_sources(path: Path, format: str = "") -> list[FoundSource]:
    """The sources at `path`. A given `format` is used even where detection finds nothing."""
    root = Path(os.path.realpath(path.expanduser()))
    if not root.exists():
        raise InputError(f"{path} does not exist. Name the folder to import.")
    if any(is_part_of_a_hub(place) for place in (root, *root.parents)):
        raise InputError(f"{path} is part of a hub already. Name a folder of another tool.")
    folder = Folder(root if root.is_dir() else root.parent)
    formats = [FORMATS[format]] if format else list(FORMATS.values())
    if not format and _is_openspec(root):
        raise InputError(f"{path} {_OPENSPEC}")
    if not root.is_dir():
        return [_source_of_file(root.name, folder, formats, is_named=bool(format))]
    if found := list(_search(folder, formats, set(), 0)):
        return found
    if not format and root.name == "openspec":
        raise InputError(f"{path} {_OPENSPEC}")
    pages = folder.all_pages()
    if pages and (format or (len(pages) > 1 and has_wikilinks(folder, pages))):
        return [FoundSource(FORMATS[format or "wiki"], folder, pages)]
    raise InputError(
        f"Nothing in {path} is in a format that hub imports ({', '.join(FORMATS)}). "
        "To bring in any folder of markdown as notes, add `--format wiki`."
    )


def _is_openspec(path: Path) -> bool:
    """Whether the path is among OpenSpec's specs or changes, whose folders may have any name."""
    places = (place for place in (path, *path.parents) if place.parent.name == "openspec")
    return any(place.name in ("specs", "changes") for place in places)


def _source_of_file(
    name: str, folder: Folder, formats: list[Format], *, is_named: bool
) -> FoundSource:
    """The source for one file. An index means its whole folder, and one of the three files all."""
    for format in formats:
        if name in (pages := format.detect(folder)):
            is_whole = format.name == "three-files" or name.lower() in ("index.md", "memory.md")
            return FoundSource(format, folder, pages if is_whole else [name], not is_whole)
    if is_named and is_markdown(name):
        return FoundSource(formats[0], folder, [name], is_one_file=True)
    raise InputError(
        f"{name} is in no format that hub imports. Name a folder, or add `--format wiki` to make "
        "it a note. For feedback or a bug report, use `hub ingest`."
    )


def _search(
    folder: Folder, formats: list[Format], taken: set[Path], depth: int
) -> Iterator[FoundSource]:
    for format in formats:
        pages = [page for page in format.detect(folder) if folder.root / page not in taken]
        if pages:
            taken.update(folder.root / page for page in pages)
            yield FoundSource(format, folder, pages)
            break
    for child in folder.folders if depth < _DEEPEST else ():
        name = child.root.name
        is_searched = name not in _SKIPPED_FOLDERS and (
            name[0] != "." or name in _SEARCHED_DOT_FOLDERS
        )
        if (
            is_searched
            and not _is_openspec(child.root)
            and os.access(child.root, os.R_OK | os.X_OK)
        ):
            yield from _search(child, formats, taken, depth + 1)
