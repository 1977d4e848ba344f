"""Three-way merges of prose, of generated lists, and of logs."""

import re
import tempfile
from pathlib import Path
from typing import NamedTuple

from hub.codebase.git import run_git
from hub.errors import StorageError
from hub.markdown.view_markers import by_heading


class Merged(NamedTuple):
    text: str
    is_clean: bool = True


def merge_text(base: str, ours: str, theirs: str) -> Merged:
    """Merge as git does, with git's markers around each conflict."""
    if theirs in (base, ours):
        return Merged(ours)
    return Merged(theirs) if ours == base else _git_merge_file(base, ours, theirs)


def merge_listing(base: str, ours: str, theirs: str) -> str:
    """Merge generated text with no conflict. Each line stays under its own heading."""
    if theirs in (base, ours) or ours == base:
        return merge_text(base, ours, theirs).text
    sides = [by_heading(text) for text in (base, ours, theirs)]
    blocks = []
    for heading in sides[1] | sides[2]:
        lines = _merge_lines(*(side.get(heading, "") for side in sides))
        was_emptied = sides[0].get(heading) and not lines
        blocks += [] if was_emptied else [heading, lines]
    ending = "\n" if ours.endswith("\n") else ""
    return "\n\n".join(filter(None, blocks)) + ending


def _merge_lines(base: str, ours: str, theirs: str) -> str:
    """Keep once each line that either side added, and drop each that either side removed."""
    if theirs in (base, ours) or ours == base:
        return merge_text(base, ours, theirs).text
    union = _git_merge_file(f"{base}\n", f"{ours}\n", f"{theirs}\n", "--union").text
    unwanted = set(base.split("\n")) - (set(ours.split("\n")) & set(theirs.split("\n")))
    kept: list[str] = []
    for line in union.split("\n"):
        if not line:
            kept.append(line)
        elif line not in unwanted:
            kept.append(line)
            unwanted.add(line)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip("\n")


def merge_log(base: str, ours: str, theirs: str) -> str:
    """Our entries, then those that they added. An entry includes the lines below its heading."""
    known = {*_entries(base), *_entries(ours)}
    added = [entry for entry in _entries(theirs) if entry not in known]
    return "\n".join([ours.removesuffix("\n"), *added, ""]) if added else ours


def _entries(log: str) -> list[str]:
    if "\n## " not in log:
        return [line for line in log.split("\n") if line.strip() and not line.startswith("# ")]
    return [f"## {entry}".rstrip("\n") for entry in log.split("\n## ")[1:]]


def _git_merge_file(base: str, ours: str, theirs: str, *options: str) -> Merged:
    sides = {"ours": ours, "base": base, "theirs": theirs}
    with tempfile.TemporaryDirectory() as folder:
        for name, text in sides.items():
            Path(folder, name).write_bytes(text.encode())
        done = run_git(Path(folder), "merge-file", "--stdout", *options, *sides)
    # git's exit code counts the conflicts, up to 127.
    if not 0 <= done.returncode <= 127:
        raise StorageError(f"git merge-file failed: {done.stderr.decode(errors='replace')}")
    return Merged(done.stdout.decode(), done.returncode == 0)
