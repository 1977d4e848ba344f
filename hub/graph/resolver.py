"""Where a link leads: to which file, and to which heading or block in it.

A link is found, missing or ambiguous. Case and Unicode form make no difference.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from hub.common.names import fold_name
from hub.markdown.links import Link

if TYPE_CHECKING:
    from hub.markdown.document import Document

_BLOCK_ID = re.compile(r"(?:^|(?<=\s))\^([\w-]+)[ \t\r]*$", re.MULTILINE)
_EXPLICIT_ID = re.compile(r"""\b(?:id|name)=["']([^"'\n]+)["']|\{: ?#([\w-]+) ?\}|\{#([\w-]+)\}""")
_ATTRIBUTES = re.compile(r"\{:? ?#[\w-]+ ?\}$|</?\w+[^<>]*>")
# GitHub numbers repeated headings, and has anchors of its own for lines and the top.
_REPEAT = re.compile(r"-\d+$")
_GITHUB_OWN = re.compile(r"L\d+(-L\d+)?|top|readme")


class Resolution(NamedTuple):
    """The files that a link can mean. The first is the one that Obsidian would open."""

    paths: tuple[str, ...] = ()

    @property
    def is_missing(self) -> bool:
        return not self.paths

    @property
    def is_ambiguous(self) -> bool:
        return len(self.paths) > 1


class Resolver:
    """Tries the names of pages first, then their aliases, then the other files."""

    def __init__(self, aliases: Mapping[str, Sequence[str]], other_files: Iterable[str]) -> None:
        self._pages = _by_name(aliases)
        self._others = _by_name(other_files)
        self._aliases: dict[str, list[str]] = defaultdict(list)
        for path, names in aliases.items():
            for name in dict.fromkeys(map(fold_name, names)):
                self._aliases[name].append(path)
        # Targets that lead to the same file from every page. Most links are of this kind.
        self._plain = {
            name: Resolution(tuple(paths)) for name, paths in self._pages.items() if len(paths) == 1
        }

    def resolve(self, link: Link, source: str) -> Resolution:
        target = link.target
        if not target:
            return Resolution((source,))
        if link.kind == "markdown":
            return self._markdown(target, source)
        if found := self._plain.get(target):
            return found
        found = self._wikilink(target, source)
        if "/" not in target and not found.is_ambiguous:
            self._plain[target] = found
        return found

    def _wikilink(self, target: str, source: str) -> Resolution:
        if target.startswith(("./", "../", "/")):
            return self._exactly(beside(source, target))
        if "/" in target:
            for path in (target, beside(source, target)):
                if not (found := self._exactly(path)).is_missing:
                    return found
        wanted = _key(target)
        name = wanted.rpartition("/")[2]
        paths = (
            _ending_in(self._pages.get(name, ()), wanted)
            or self._aliases.get(fold_name(target))
            or _ending_in(self._others.get(name, ()), wanted)
        )
        folder = posixpath.dirname(source)
        nearest = sorted(paths, key=lambda p: (posixpath.dirname(p) != folder, p.count("/"), p))
        return Resolution(tuple(nearest))

    def _markdown(self, target: str, source: str) -> Resolution:
        path = beside(source, target)
        for candidate in (path, f"{path}/README", f"{path}/index", target):
            if not (found := self._exactly(posixpath.normpath(candidate))).is_missing:
                return found
        # Obsidian also finds a markdown link by its name alone.
        return Resolution() if target[0] in "./" else self._wikilink(target, source)

    def _exactly(self, path: str) -> Resolution:
        wanted = _key(path)
        name = wanted.rpartition("/")[2]
        files = (*self._pages.get(name, ()), *self._others.get(name, ()))
        return Resolution(tuple(file for file in files if _key(file) == wanted)[:1])


def beside(source: str, target: str) -> str:
    """The path that a relative target means, seen from a page."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), target)).lstrip("/")


def _key(path: str) -> str:
    return fold_name(path).removesuffix(".md")


def _by_name(paths: Iterable[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for path in paths:
        found[_key(path.rpartition("/")[2])].append(path)
    return found


def _ending_in(paths: Sequence[str], wanted: str) -> list[str]:
    return [path for path in paths if f"/{_key(path)}".endswith(f"/{wanted}")]


class Anchors:
    """A page's headings and blocks. Obsidian and GitHub drop punctuation, so it is ignored."""

    def __init__(self, document: "Document") -> None:
        self.headings = [heading.text for heading in document.structure.headings]
        self._blocks = {fold_name(name) for name in _BLOCK_ID.findall(document.structure.visible)}
        explicit = ["".join(groups) for groups in _EXPLICIT_ID.findall(document.text)]
        bare = [_ATTRIBUTES.sub("", heading) for heading in self.headings]
        self._names = {_letters(name) for name in (*self.headings, *bare, *explicit)}

    def has(self, anchor: str, *, on_github: bool) -> bool:
        if anchor.startswith("^"):
            return fold_name(anchor[1:]) in self._blocks
        if on_github and (_GITHUB_OWN.fullmatch(anchor) or self._has(_REPEAT.sub("", anchor))):
            return True
        return self._has(anchor) or all(self._has(part) for part in anchor.split("#") if part)

    def heading(self, anchor: str) -> str:
        """The heading that an anchor means, if a wikilink can name it."""
        meant = (name for name in self.headings if _letters(name) == _letters(anchor))
        return next((name for name in meant if not re.search(r"[#|^\[\]]", name)), "")

    def _has(self, name: str) -> bool:
        return _letters(name) in self._names


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", fold_name(text))
