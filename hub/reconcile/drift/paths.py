"""Finds whether a path that a text names is there, and if not, which commit took it away."""

import functools
import itertools
import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from hub.codebase import file_kinds, locate
from hub.codebase.anchors import Anchor
from hub.codebase.repository import Repository
from hub.common.names import normalized
from hub.reconcile.drift.mentions import Mention
from hub.reconcile.drift.removal import Removal, removal_of

# A file in one of these is not what a text means by a short path.
_SAMPLES = re.compile(r"(?i)(?:^|/)_*(?:fixtures?|test_?data|examples?|node_modules|vendor)_*/")


class Paths:
    """A text may give a path from its own folder, from the top, or by its last parts alone."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository

    def removals(self, document: str, mention: Mention) -> Iterator[Removal]:
        """Yield a removal for each thing that the mention may have meant, unless one is there."""
        whole = _whole_paths(document, mention)
        if any(map(self._exists, whole)):
            return
        # A bare name says nothing of the folder, so it holds wherever the file has gone.
        path = Anchor.parse(mention.name).path
        if mention.kind == "link" or "/" in path:
            yield from filter(None, map(self._removal, whole))
        is_short = mention.kind == "path" and not mention.name.startswith(("/", "../"))
        if is_short and not _ending_in(self._today, path):
            meant = (old for old in _ending_in(self._ever, path) if not _SAMPLES.search(old))
            is_own = "/" in path or bool(file_kinds.language(path))
            yield from (r._replace(is_own=is_own) for r in map(self._removal, meant) if r)

    def folder(self, document: str, mention: Mention) -> str | None:
        """The one folder of today that the mention stands for, if there is one."""
        if not mention.is_path:
            return None
        meant = list(filter(self._exists, _whole_paths(document, mention)))[:1]
        meant = meant or _ending_in(self._today, Anchor.parse(mention.name).path)
        return meant[0] if len(meant) == 1 and self._repository.under(meant[0]) else None

    def _exists(self, path: str) -> bool:
        """What lies behind a symlink or in a submodule is not known, and so counts as there."""
        folders = itertools.accumulate(path.split("/")[:-1], posixpath.join)
        is_hidden = any(map(self._repository.has_file, folders))
        return not path or is_hidden or locate.exists(self._repository, Anchor(path))

    def _removal(self, path: str) -> Removal | None:
        return removal_of(self._repository, path)

    @functools.cached_property
    def _today(self) -> dict[str, list[str]]:
        return _by_last_part(self._repository.files)

    @functools.cached_property
    def _ever(self) -> dict[str, list[str]]:
        return _by_last_part(self._repository.history.paths)


def _whole_paths(document: str, mention: Mention) -> list[str]:
    """The paths from the top of the project that the mention may stand for."""
    name = mention.name.replace("\\", "/")
    folder = "" if os.path.isabs(document) else posixpath.dirname(document)
    folders = [""] if name.startswith("/") else [folder, ""]
    joined = (posixpath.normpath(posixpath.join(top, Anchor.parse(name).path)) for top in folders)
    return [path for path in dict.fromkeys(joined) if not path.startswith("..")]


def _by_last_part(files: Iterable[str]) -> dict[str, list[str]]:
    """The files and their folders, by name."""
    found, seen = defaultdict(list), {""}
    for path in files:
        while path not in seen:
            seen.add(path)
            folder, _, name = path.rpartition("/")
            found[normalized("NFC", name)].append(path)
            path = folder
    return found


def _ending_in(by_last_part: dict[str, list[str]], path: str) -> list[str]:
    path = normalized("NFC", path)
    namesakes = by_last_part.get(posixpath.basename(path), ())
    return [whole for whole in namesakes if normalized("NFC", f"/{whole}").endswith(f"/{path}")]
