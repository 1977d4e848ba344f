"""A project's components, from its manifests and folders, and the dependencies among them."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from hub.codebase import file_kinds
from hub.codebase.imports import Imports
from hub.codebase.manifests import Manifest, is_manifest, read_manifest
from hub.codebase.repository import Repository
from hub.common.names import is_within

# How many components a readable diagram has. Declared packages may be more than plain folders.
_FEWEST_PARTS, _MOST_PARTS, _MOST_PACKAGES = 5, 20, 40
_DOMINANT = 0.4  # A folder with this share of the code is shown as its parts.
_NOT_THE_PRODUCT = ("examples", "example", "samples", "benchmarks", "docs")


@dataclass(frozen=True)
class Component:
    folder: str  # Empty for the files at the top of the project.
    files: tuple[str, ...]  # Its source files, less those of the components inside it.
    languages: tuple[str, ...]
    description: str
    uses: Mapping[str, int]  # The folders of other components, and how many files import each.


def components(repository: Repository, left_out: Collection[str]) -> list[Component]:
    """The project's components, sorted by folder. Tests, examples and `left_out` are skipped."""
    ours = [path for path in repository.files if is_product(path, left_out)]
    manifests = list(filter(None, (read_manifest(repository.project, path) for path in ours)))
    groups = _grouped([path for path in ours if is_code(path)], {m.folder for m in manifests})
    imports = Imports(repository, manifests)
    described = {manifest.folder: manifest.description for manifest in manifests if manifest.folder}

    def component(folder: str, files: list[str]) -> Component:
        uses: Counter[str | None] = Counter()
        for needed in [*map(imports.of, files), _declared(folder, manifests, groups)]:
            uses.update({_owner(path, groups) for path in needed})
        return Component(
            folder=folder,
            files=tuple(files),
            languages=file_kinds.main_languages(files),
            description=described.get(folder, ""),
            uses={other: n for other, n in uses.items() if other is not None and other != folder},
        )

    return [component(folder, files) for folder, files in sorted(groups.items())]


def is_product(path: str, left_out: Collection[str]) -> bool:
    return not (
        file_kinds.is_foreign_folder(posixpath.dirname(path))
        or file_kinds.is_test(path)
        or file_kinds.is_generated(path)
        or any(is_within(path, folder) for folder in (*left_out, *_NOT_THE_PRODUCT))
    )


def is_code(path: str) -> bool:
    is_settings = file_kinds.is_settings(path) or is_manifest(posixpath.basename(path))
    return bool(file_kinds.language(path)) and not is_settings


def _grouped(files: list[str], packages: set[str]) -> dict[str, list[str]]:
    """Group the files by top folder, and split those that hold packages or most of the code."""
    groups: dict[str, list[str]] = {}
    waiting = [("", files)] if files else []
    while waiting:
        waiting.sort(key=lambda group: len(group[1]))
        folder, inside = waiting.pop()
        parts = _parts(folder, inside)
        if any(package != folder and is_within(package, folder) for package in packages):
            room = _MOST_PACKAGES
        else:
            # One package among several stays whole, unless it is nearly all there is.
            is_peer = folder in packages and len(packages - {""}) > 1
            dominant = 2 * _DOMINANT if is_peer else _DOMINANT
            room = _MOST_PARTS if len(inside) > dominant * len(files) else 0
        others = len(groups) + len(waiting)
        is_too_bare = others < _FEWEST_PARTS and len(parts) <= _MOST_PACKAGES
        if not folder or (room and is_too_bare) or others + len(parts) <= room:
            if loose := parts.pop(folder, None):
                groups[folder] = loose
            waiting += parts.items()
        else:
            groups[folder] = inside
    return groups


def _parts(folder: str, files: list[str]) -> dict[str, list[str]]:
    parts = defaultdict(list)
    for path in files:
        name, slash, _ = path.removeprefix(folder).lstrip("/").partition("/")
        parts[posixpath.join(folder, name) if slash else folder].append(path)
    return parts


def _owner(path: str, groups: Mapping[str, list[str]]) -> str | None:
    """The component of an imported file. A manifest stands for the top of its package."""
    folder = posixpath.dirname(path)
    if folder and is_manifest(posixpath.basename(path)):
        inside = [each for each in groups if is_within(each, folder)]
        if inside:
            return min(inside, key=lambda each: (each.count("/"), -len(groups[each])))
    above = [each for each in groups if each == folder or (each and is_within(folder, each))]
    return max(above, key=len, default=None)


def _declared(
    folder: str, manifests: Sequence[Manifest], groups: Mapping[str, list[str]]
) -> Iterator[str]:
    """The manifests of the project's packages that the component's own manifest depends on."""
    for own in manifests:
        if own.folder and _owner(own.path, groups) == folder:
            yield from (
                other.path
                for other in manifests
                if other.ecosystem == own.ecosystem and other.name in own.dependencies
            )
