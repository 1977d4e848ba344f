"""The few lines in an agent's instruction file that lead it to the hub."""

import re

from hub.pages.document import Document

_BEGIN, _END = "<!-- hub:pointer -->", "<!-- hub:end-pointer -->"
_BLOCK = re.compile(f"{_BEGIN}.*?{_END}", re.DOTALL)


def pointer(folder: str) -> str:
    return (
        f"{_BEGIN}\n\n## Knowledge hub\n\n"
        f"Decisions, deadlines, risks, features and feedback are kept in `{folder}/`. Unless its\n"
        "contract is already in your context, run `hub context` before you start, or read\n"
        f"`{folder}/SCHEMA.md`.\n\n{_END}"
    )


def with_pointer(document: Document, folder: str) -> Document:
    """With the pointer at its end. One that is there stays as it is, unless the hub has moved."""
    found = _BLOCK.search(document.text)
    if found is None:
        return document if _BEGIN in document.text else document.appended(pointer(folder))
    return (
        document if f"{folder}/" in found[0] else document.spliced(*found.span(), pointer(folder))
    )
