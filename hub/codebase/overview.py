"""A quick overview of a project, from its manifests and its top folders. It runs no git."""

import fnmatch
import itertools
import os
import posixpath
import re
from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from hub.codebase import file_kinds
from hub.codebase.manifests import Manifest, is_manifest, read_manifest

_FILES_SAMPLED = 2_000  # For each top folder, to limit the time that a huge folder takes.
_MOST_MANIFESTS = 200
_PACKAGE_HOLDERS = ("apps", "packages", "crates", "services", "libs", "modules", "plugins", "src")
_NOT_PACKAGES = ("test", "tests", "example", "examples", "samples", "templates", "docs", "doc")


@dataclass(frozen=True)
class Folder:
    """A top folder, with the languages that make up a real share of it, commonest first."""

    path: str
    languages: tuple[str, ...]


@dataclass(frozen=True)
class Overview:
    name: str
    description: str
    manifests: tuple[Manifest, ...]
    folders: tuple[Folder, ...]


def survey(project: Path, skip: Collection[str] = ()) -> Overview:
    """Describe the project, leaving out the project-relative folders in `skip`."""
    tree = _Tree(project, skip)
    manifests = _manifests(tree)
    top = [manifest for manifest in manifests if not manifest.folder]
    named = next((manifest for manifest in top if manifest.name), None)
    return Overview(
        name=_short_name(named) if named else project.resolve().name,
        description=next((manifest.description for manifest in top if manifest.description), ""),
        manifests=manifests,
        folders=tuple(Folder(path, _languages(tree, path)) for path in tree.folders("")),
    )


class _Tree:
    """The project's own folders: not symlinks, dependencies, build output, ignored or skipped."""

    def __init__(self, project: Path, skip: Collection[str]) -> None:
        self.project = project
        ignored = map(str.strip, self.read(".gitignore").splitlines())
        self._left_out = {folder.strip("/") for folder in (*skip, *ignored)}

    def read(self, path: str) -> str:
        try:
            return (self.project / path).read_text("utf-8-sig", "replace")
        except OSError:
            return ""

    def files(self, folder: str) -> list[str]:
        return [path for path, e in self._entries(folder) if e.is_file(follow_symlinks=False)]

    def folders(self, folder: str) -> list[str]:
        return [
            path
            for path, entry in self._entries(folder)
            if entry.is_dir(follow_symlinks=False)
            and path not in self._left_out
            and not file_kinds.is_foreign_folder(path)
            and not os.path.exists(os.path.join(entry.path, "pyvenv.cfg"))
        ]

    def walk(self, folder: str) -> Iterator[str]:
        """Every file below the folder, shallowest first."""
        queue = deque([folder])
        while queue:
            folder = queue.popleft()
            yield from self.files(folder)
            queue.extend(self.folders(folder))

    def matching(self, folder: str, pattern: str) -> list[str]:
        """The folders that a workspace glob names. `**` is taken as one level."""
        found = [folder]
        for part in posixpath.normpath(pattern).split("/"):
            found = [
                path
                for parent in found
                for path in self.folders(parent)
                if fnmatch.fnmatchcase(posixpath.basename(path), part)
            ]
        return found

    def _entries(self, folder: str) -> list[tuple[str, os.DirEntry[str]]]:
        try:
            with os.scandir(self.project / folder) as entries:
                by_name = sorted(entries, key=lambda entry: entry.name)
        except OSError:
            return []
        return [(posixpath.join(folder, entry.name), entry) for entry in by_name]


def _manifests(tree: _Tree) -> tuple[Manifest, ...]:
    """The manifests at the top, in likely subprojects, and in declared workspaces."""
    top = _manifests_in(tree, "")
    patterns = [f"{holder}/*" for holder in _PACKAGE_HOLDERS]
    patterns += [member for manifest in top for member in manifest.members]
    patterns += re.findall(r"""(?m)^ *- +["']?([^"'\s]+)""", tree.read("pnpm-workspace.yaml"))
    folders = {folder for folder in tree.folders("") if folder not in _NOT_PACKAGES}
    folders.update(folder for pattern in patterns for folder in tree.matching("", pattern))
    below = (manifest for folder in sorted(folders) for manifest in _manifests_in(tree, folder))
    return (*top, *itertools.islice(below, _MOST_MANIFESTS))


def _manifests_in(tree: _Tree, folder: str) -> list[Manifest]:
    paths = [path for path in tree.files(folder) if is_manifest(posixpath.basename(path))]
    return [manifest for path in paths if (manifest := read_manifest(tree.project, path))]


def _short_name(manifest: Manifest) -> str:
    """`shop` for `@acme/shop` and for `example.com/acme/shop/v2`."""
    return posixpath.basename(re.sub(r"/v\d+$", "", manifest.name))


def _languages(tree: _Tree, folder: str) -> tuple[str, ...]:
    return file_kinds.main_languages(itertools.islice(tree.walk(folder), _FILES_SAMPLED))
