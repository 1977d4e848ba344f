"""The pointer: a few lines in an instruction file, such as AGENTS.md, that lead to the hub."""

import re

from hub.markdown.document import Document

_END = "<!-- hub:end-pointer -->"
# `init` writes the first marker and `install` the second. `uninstall` removes only the second.
_BEGIN, _BEGIN_INSTALLED = "<!-- hub:pointer -->", "<!-- hub:pointer installed -->"
_HEADING = "## Knowledge hub"


def with_pointer(
    document: Document, folder: str, *, installed: bool = False, opening: str = ""
) -> Document:
    """The document with a pointer appended. An existing one changes only if the hub has moved."""
    text = document.text
    begin = next((marker for marker in (_BEGIN, _BEGIN_INSTALLED) if marker in text), None)
    if begin is None:
        marker = _BEGIN_INSTALLED if installed else _BEGIN
        return document.appended("\n\n".join(filter(None, [marker, opening, _pointer(folder)])))
    start = text.index(begin) + len(begin)
    end = text.find(_END, start)
    if end < 0 or f"{folder}/" in text[start:end]:
        return document
    if (heading := text.find(_HEADING, start, end)) >= 0:
        return document.spliced(heading, end + len(_END), _pointer(folder))
    return document.spliced(start, end + len(_END), f"\n\n{_pointer(folder)}")


def without_pointer(document: Document) -> Document:
    """The document without the pointer that `install` wrote, and without its blank line."""
    before, _, rest = document.text.partition(_BEGIN_INSTALLED)
    _, end, after = rest.partition(_END)
    if not end:
        return document
    after = re.sub(r"\A\r?\n", "", after)
    if not after[:1].strip():
        before = re.sub(r"(?<=\n)\r?\n\Z", "", before)
    return Document(before + after, document.path, document.encoding)


def _pointer(folder: str) -> str:
    return (
        f"{_HEADING}\n\n"
        f"Decisions, deadlines, risks, features and feedback are kept in `{folder}/`. Unless its\n"
        "contract and its current state are already in your context, run `hub context` before you\n"
        f"start, or read `{folder}/SCHEMA.md`.\n\n{_END}"
    )
