"""Reads a folder of markdown that is not a hub, for `hub import` and `hub init --scan`."""

import os
import posixpath
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

from hub.codebase.git import git
from hub.common.dates import today
from hub.common.decode import check_size, decode
from hub.errors import InputError
from hub.markdown.document import Document
from hub.markdown.escape import printable
from hub.markdown.other_markups import as_markdown, is_other_markup
from hub.schema.model import LAYERS
from hub.store.layout import INBOX, INDEX, LISTS, RAW, TEMPLATES
from hub.store.location import PRIVATE, SCHEMA, is_hub

_HUB_PARTS = {*LAYERS, RAW, INBOX, LISTS, TEMPLATES, INDEX, SCHEMA, PRIVATE}
_HEAD_BYTES = 64_000
_MARKDOWN = (".md", ".markdown", ".mdx")
_GIT_LOG = ("-c", "core.quotePath=false", "log", "--format=/%as", "--name-only", "--relative")
_NEVER_ENTERED = frozenset({"node_modules", "__pycache__", "venv", "site-packages"})


@dataclass(frozen=True)
class File:
    path: str  # from the top of its folder
    data: bytes

    @cached_property
    def document(self) -> Document:
        # Parsers split fields at spaces, and text copied from the web has non-breaking spaces.
        text = printable(decode(self.data, self.path)).replace("\xa0", " ")
        return Document(as_markdown(text, self.path), self.path)

    @property
    def stem(self) -> str:
        return stem_of(self.path)

    @property
    def parents(self) -> list[str]:
        return self.path.lower().split("/")[:-1]


@dataclass(frozen=True)
class Folder:
    """A folder that is only read. The files and folders of a hub inside it are skipped."""

    root: Path

    @cached_property
    def children(self) -> list[Path]:
        """Its files and folders, without symlinks, which could lead anywhere."""
        try:
            found = sorted(self.root.iterdir())
        except OSError as error:
            raise InputError(f"Cannot read {self.root}: {error.strerror}.") from error
        return [
            child
            for child in found
            if not child.is_symlink()
            and child.name not in _NEVER_ENTERED
            and not is_part_of_a_hub(child)
        ]

    @cached_property
    def folders(self) -> list["Folder"]:
        return [Folder(child) for child in self.children if child.is_dir()]

    @cached_property
    def pages(self) -> list[str]:
        """The names of the markdown files directly in it."""
        return [path.name for path in self.children if is_markdown(path.name) and path.is_file()]

    @property
    def is_repository(self) -> bool:
        return (self.root / ".git").exists()

    def page(self, name: str) -> str:
        """The markdown file with this name in any letter case, as it is spelled on disk, or ""."""
        return next((page for page in self.pages if page.lower() == name.lower()), "")

    def folder(self, name: str) -> "Folder | None":
        return next((child for child in self.folders if child.root.name.lower() == name), None)

    def walk(self) -> Iterator[str]:
        """The path of every file at any depth, except hidden ones."""
        yield from (path.name for path in self.children if path.name[0] != "." and path.is_file())
        for child in self.folders:
            if child.root.name[0] != ".":
                yield from (f"{child.root.name}/{path}" for path in child.walk())

    def all_pages(self) -> list[str]:
        """The paths of the markdown files at any depth."""
        return list(filter(is_markdown, self.walk()))

    def head(self, path: str) -> str:
        """The start of a file, for detecting its format. Empty if it cannot be read."""
        try:
            with (self.root / path).open("rb") as file:
                lines = b"".join(file.readlines(_HEAD_BYTES))
                # In UTF-16, a line may end halfway through a character.
                return File(path, lines + file.read(len(lines) % 2)).document.text
        except (OSError, InputError):
            return ""

    def days_changed(self, paths: Collection[str]) -> dict[str, list[str]]:
        """The days on which each file changed: from git, or else from its modification time."""
        tops = sorted({path.partition("/")[0] for path in paths})
        within = tops if len(tops) < 200 else ["."]
        log = git(self.root, *_GIT_LOG, "--", *within) if tops else ""
        days: dict[str, list[str]] = {}
        day = ""
        for line in filter(None, (log or "").split("\n")):
            if line.startswith("/"):
                day = line[1:]
            else:
                days.setdefault(line, []).append(day)
        for path in (path for path in paths if path not in days):
            saved = date.fromtimestamp((self.root / path).stat().st_mtime)
            # Archives and build tools often set file times to 1970 or 1980.
            days[path] = [str(min(saved, today()))] if saved.year > 2000 else []
        return days

    def read(self, path: str) -> File:
        file_path = self.root / path
        try:
            os.fsdecode(file_path).encode()
            check_size(file_path.stat().st_size, str(file_path))
            return File(path, file_path.read_bytes())
        except UnicodeEncodeError:
            raise InputError(f"The name of {file_path!r} is not UTF-8. Rename the file.") from None
        except OSError as error:
            raise InputError(f"Cannot read {file_path}: {error.strerror}.") from error


def is_part_of_a_hub(path: Path) -> bool:
    return path.name in _HUB_PARTS and is_hub(path.parent)


def is_markdown(path: str) -> bool:
    return path.lower().endswith(_MARKDOWN) and not posixpath.basename(path).startswith(".")


def stem_of(path: str) -> str:
    name = posixpath.basename(path)
    return name.rpartition(".")[0] if is_markdown(name) or is_other_markup(name) else name


def is_template(file: File) -> bool:
    name = file.stem.lower()
    name_matches = re.fullmatch(r"(?:[\d_-]*|adr[\d_-]*)template", name)
    return bool(name_matches or {"template", "templates", "_templates"} & set(file.parents))
