"""The entries of `code` and `applies_to`: a file, a folder, a glob, or `path::symbol`."""

import fnmatch
import re
from collections.abc import Sequence
from typing import NamedTuple

from hub.common.names import is_within, normalized

_WILDCARD = re.compile(r"[*?]|\{[^{}]*,")
_BRACES = re.compile(r"\{([^{}]*,[^{}]*)\}")
_LINE_NUMBER = re.compile(r"(?::\d+(?:[-:]\d+)?|#L\d+(?:-L?\d+)?)$")
_MOST_EXPANSIONS = 64


class Anchor(NamedTuple):
    path: str  # With forward slashes, and none at either end.
    symbol: str = ""

    @classmethod
    def parse(cls, entry: str) -> "Anchor":
        path, _, symbol = entry.strip().strip("`").partition("::")
        parts = _LINE_NUMBER.sub("", path).replace("\\", "/").split("/")
        return cls("/".join(part for part in parts if part not in ("", ".")), symbol.strip())

    @property
    def is_glob(self) -> bool:
        """Square brackets alone make no glob: `[id].tsx` is a common file name."""
        return bool(_WILDCARD.search(self.path))

    @property
    def base(self) -> str:
        """The path, or the folder above a glob's first wildcard."""
        wildcard = _WILDCARD.search(self.path)
        return self.path[: wildcard.start()].rpartition("/")[0] if wildcard else self.path

    def covers(self, path: str) -> bool:
        """Whether the path is what the anchor names, or lies in a folder that it names."""
        # macOS and Linux store an accented name in different Unicode forms.
        named, path = normalized("NFC", self.path), normalized("NFC", path)
        if not self.is_glob:
            return is_within(path, named)
        # As in .gitignore, a pattern with no slash applies at any depth.
        anywhere = [] if "/" in self.path else ["**"]
        parts = path.split("/")
        return any(_matches(anywhere + glob.split("/"), parts) for glob in _expanded(named))

    def lies_in(self, folder: str) -> bool:
        return is_within(normalized("NFC", self.base), normalized("NFC", folder))


def _expanded(glob: str) -> list[str]:
    globs = [glob]
    while len(globs) < _MOST_EXPANSIONS and (braces := _BRACES.search(globs[0])):
        head, tail = globs[0][: braces.start()], globs[0][braces.end() :]
        globs = globs[1:] + [head + choice + tail for choice in braces[1].split(",")]
    return globs


def _matches(glob: Sequence[str], parts: Sequence[str]) -> bool:
    """Whether the glob matches the path or a folder above it. `**` spans any number of folders."""
    reached = {0}  # How many parts the glob so far can have used up.
    for pattern in glob:
        if pattern == "**":
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(parts) and _fits(parts[at], pattern)}
        if not reached:
            return False
    return True


def _fits(name: str, pattern: str) -> bool:
    return name == pattern or fnmatch.fnmatchcase(name, pattern)
