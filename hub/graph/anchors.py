"""Whether a page has the heading or the block that a link points to."""

import re

from hub.common.names import fold
from hub.markdown.document import Document

_BLOCK_ID = re.compile(r"(?:^|(?<=\s))\^([\w-]+)[ \t\r]*$", re.MULTILINE)
_EXPLICIT_ID = re.compile(r"""\b(?:id|name)=["']([^"'\n]+)["']|\{: ?#([\w-]+) ?\}|\{#([\w-]+)\}""")
_ATTRIBUTES = re.compile(r"\{:? ?#[\w-]+ ?\}$|</?\w+[^<>]*>")
# GitHub numbers repeated headings, and has anchors of its own for lines and the top.
_REPEAT = re.compile(r"-\d+$")
_GITHUB_OWN = re.compile(r"L\d+(-L\d+)?|top|readme")


class Anchors:
    """Obsidian and GitHub each drop their own punctuation, so only letters and digits count."""

    def __init__(self, document: Document) -> None:
        self.headings = [heading.text for heading in document.structure.headings]
        self._blocks = {fold(name) for name in _BLOCK_ID.findall(document.structure.visible)}
        explicit = ["".join(groups) for groups in _EXPLICIT_ID.findall(document.text)]
        bare = [_ATTRIBUTES.sub("", heading) for heading in self.headings]
        self._names = {_letters(name) for name in (*self.headings, *bare, *explicit)}

    def has(self, anchor: str, *, on_github: bool) -> bool:
        if anchor.startswith("^"):
            return fold(anchor[1:]) in self._blocks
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
    return re.sub(r"[\W_]+", "", fold(text))
