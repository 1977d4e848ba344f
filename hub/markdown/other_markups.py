"""Rewrites the outline of AsciiDoc and reStructuredText as markdown.

Headings, fields, code blocks and links are converted. The rest is close enough to markdown to be
read, and stays as written.
"""

import re

from hub.markdown.escape import code_block

_FIELD = re.compile(r"(?m)^:([A-Za-z][\w -]*): +(?=\S)")

_ADOC_CODE = re.compile(r"(?ms)^(?:\[source(?:, ?(\w+))?[^\n]*\n)?(-{4,}|\.{4,})\n(.*?)^\2$")
_ADOC_HEADING = re.compile(r"(?m)^={1,6}(?= \S)")
_ADOC_NESTED = re.compile(r"(?m)^(\*{2,4}|\.{1,4}) ")
_ADOC_LINK = re.compile(r"(?:\b(?:link|xref):|(?=https?://))([^\s\[\]]+)\[([^\[\]\n]*)\]")
_ADOC_REFERENCE = re.compile(r"<<([^\s,<>#]+\.adoc)[^\s,<>]*, ?([^<>\n]*)>>")
_ADOC_ANCHOR = re.compile(r"(?m)^\[\[[^\[\]\n]+\]\]\n")

_RULE = r"[=\-~^\"'#*+]"
_RST_HEADING = re.compile(rf"(?m)^(?:({_RULE})\1{{2,}}\n *)?(\S.*)\n({_RULE})\3{{2,}} *$")
_RST_LINK = re.compile(r"(:doc:)?`([^`<>]+?)\s*<([^`<>\s]+)>`(?(1)|__?)")
_RST_DOCUMENT = re.compile(r":doc:`([^`<>\s]+)`")
_RST_ANCHOR = re.compile(r"(?m)^\.\. _[^:\n]+:\n")


def as_markdown(text: str, path: str) -> str:
    """The text as markdown. A file with neither suffix is taken to be markdown already."""
    convert = _CONVERTERS.get(path.rpartition(".")[2].lower())
    return convert("\n".join(map(str.rstrip, text.split("\n")))) if convert else text


def is_other_markup(path: str) -> bool:
    return path.rpartition(".")[2].lower() in _CONVERTERS


def _from_asciidoc(text: str) -> str:
    pieces, done = [], 0
    for block in _ADOC_CODE.finditer(text):
        pieces += [
            _asciidoc_prose(text[done : block.start()]),
            code_block(block[3], block[1] or ""),
        ]
        done = block.end()
    return "".join([*pieces, _asciidoc_prose(text[done:])])


def _asciidoc_prose(text: str) -> str:
    def item(mark: re.Match[str]) -> str:
        return "   " * (len(mark[1]) - 1) + ("1. " if "." in mark[1] else "* ")

    text = _ADOC_HEADING.sub(lambda marks: "#" * len(marks[0]), _ADOC_ANCHOR.sub("", text))
    for link in (_ADOC_LINK, _ADOC_REFERENCE):
        text = link.sub(lambda found: f"[{found[2] or found[1]}]({found[1]})", text)
    return _FIELD.sub(r"- \1: ", _ADOC_NESTED.sub(item, text))


def _from_rst(text: str) -> str:
    # A heading's level is the order in which its style of underline first appears.
    levels: dict[tuple[str, str], int] = {}

    def heading(found: re.Match[str]) -> str:
        level = levels.setdefault((found[1], found[3]), len(levels) + 1)
        return f"{'#' * min(level, 6)} {found[2]}"

    text = _RST_HEADING.sub(heading, _RST_ANCHOR.sub("", text))
    text = _RST_LINK.sub(lambda link: f"[{link[2]}]({link[3]}{'.rst' if link[1] else ''})", text)
    return _FIELD.sub(r"- \1: ", _RST_DOCUMENT.sub(r"[\1](\1.rst)", text))


_CONVERTERS = {"adoc": _from_asciidoc, "asciidoc": _from_asciidoc, "rst": _from_rst}
