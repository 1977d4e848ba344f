"""The files in `wiki/pending/`. Each holds what one write on a branch adds to shared files.

A file is a list of paths, each with its text indented below it. SCHEMA.md shows one.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from hub.common.decode import decode_page
from hub.errors import InputError
from hub.schema.model import LAYERS, Schema
from hub.store.layout import PENDING_FOLDER, is_page

# The dates that only record that a page was touched.
TOUCH_KEYS = ("last_updated", "last_refreshed")
TOUCH = re.compile(rf"({'|'.join(TOUCH_KEYS)}): *(\d{{4}}-\d\d-\d\d) *(?:\n+|\Z)")
# The lists that reconciling a change adds to.
LIST_KEYS = ("capabilities", "code", "changes")
LIST_CHANGE = re.compile(rf"(?m)^({'|'.join(LIST_KEYS)})([+-])=(.*\S) *(?:\n+|\Z)")
VIEW = re.compile(r"(?s)<!-- hub:view ([\w-]+) -->.*?<!-- hub:end \1 -->\s*")

_NAME = re.compile(rf"{PENDING_FOLDER}/\d{{4}}-\d\d-\d\d[^/]*\.txt")
_GROWING = re.compile(rf"(?:{'|'.join(LAYERS)})/log\.md|wiki/[\w-]+\.txt")
_INDENT = re.compile(r" {1,4}|\t")


class PendingFile(NamedTuple):
    path: str
    branch: str  # Empty if it was written on a detached head.
    texts: dict[str, str]  # by the path of the file that each is for
    # Why it cannot be folded in, and at which line. Such a file has no texts.
    problem: str = ""
    line: int = 0


def is_pending_file(path: str) -> bool:
    return bool(_NAME.fullmatch(path))


def is_growing(path: str) -> bool:
    """Whether hub only adds lines to the file: a log, or a list such as the reconciled changes."""
    return bool(_GROWING.fullmatch(path))


def is_whole_page(path: str, text: str, schema: Schema) -> bool:
    """Whether the text is a handoff, which replaces the page."""
    return schema.type_at(path) == "handoff" and text.startswith("---")


def render(branch: str, texts: Mapping[str, str]) -> bytes:
    lines = [f"branch: {branch}"] if branch else []
    for path, text in texts.items():
        lines += [f"{path}:", *(line and f"    {line}" for line in text.strip("\n").split("\n"))]
    return "".join(f"{line}\n" for line in lines).encode()


def parse(path: str, data: bytes, schema: Schema) -> PendingFile:
    try:
        lines = decode_page(data, path).split("\n")
    except InputError:
        return PendingFile(path, "", {}, "it is not text", 1)
    branch, target = "", ""
    sections: dict[str, list[str]] = {}
    starts: dict[str, int] = {}
    for number, line in enumerate(lines, 1):
        indent = _INDENT.match(line)
        if target and (indent or not line):
            sections[target].append(line[indent.end() if indent else 0 :])
        elif line.startswith("branch:"):
            branch = line.removeprefix("branch:").strip()
        elif not indent and line.rstrip().endswith(":"):
            target = line.rstrip()[:-1]
            sections.setdefault(target, [])
            starts.setdefault(target, number)
        elif line.strip():
            problem = "this line is neither a path with a colon, nor indented below one"
            return PendingFile(path, "", {}, problem, number)
    texts = {target: "\n".join(section).strip("\n") for target, section in sections.items()}
    for target, text in texts.items():
        if problem := _problem(target, text, schema):
            return PendingFile(path, "", {}, problem, starts[target])
    return PendingFile(path, branch, texts)


def _problem(target: str, text: str, schema: Schema) -> str:
    if is_growing(target):
        return ""
    if not is_page(target) or re.search(r"/[./]|[\\\0]", target):
        return f"{target} is neither a log, a .txt file in wiki/, nor a page"
    unknown = TOUCH.sub("", LIST_CHANGE.sub("", VIEW.sub("", text)))
    if is_whole_page(target, text, schema) or not unknown:
        return ""
    return f"only lines such as `last_updated: YYYY-MM-DD` and `code+=PATH` can wait for {target}"
