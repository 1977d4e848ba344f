"""Three-way merges of prose, of generated lists, and of logs."""

import re
import tempfile
from pathlib import Path
from typing import NamedTuple

from hub.codebase.git import run_git
from hub.errors import StorageError
from hub.markdown.view_markers import by_heading
from hub.store.layout import LOG_ENTRY_ID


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


def merge_log(base: str, ours: str, theirs: str) -> Merged:
    """Merge entry by entry, ours first. Only a heading that both sides changed is a conflict."""
    old, mine, other = map(_entries, (base, ours, theirs))
    merged = []
    for key in mine | other:
        was, first, second = (side.get(key, "") for side in (old, mine, other))
        if second in (was, first) or first == was:
            merged.append(merge_text(was, first, second))
        else:
            # If one side removed an entry that the other changed, the entry stays.
            merged.append(_merge_entry(key, was, first or was, second or was))
    return Merged("".join(entry.text for entry in merged), all(e.is_clean for e in merged))


def _merge_entry(key: str, *sides: str) -> Merged:
    """Merge the heading as prose, and keep both sides' lines below it."""
    cuts = [side.find("\n") + 1 if key else 0 for side in sides]
    heading = merge_text(*(side[:cut] for side, cut in zip(sides, cuts, strict=True)))
    bodies = [side[cut:] for side, cut in zip(sides, cuts, strict=True)]
    lines = _merge_lines(*(body.strip("\n") for body in bodies))
    gap = "\n" if bodies[1].endswith("\n\n") else ""
    return Merged(heading.text + (f"{lines}\n{gap}" if lines else ""), heading.is_clean)


def _entries(log: str) -> dict[str, str]:
    """Each entry with the lines below it, by its id or else its heading. The top's key is empty."""
    top, *entries = re.split(r"(?m)^(?=## )", log if log[-1:] in ("", "\n") else f"{log}\n")
    found = {"": top}
    for entry in entries:
        heading = entry.partition("\n")[0].rstrip()
        key = mark[0] if (mark := LOG_ENTRY_ID.search(heading[-80:])) else heading
        while found.get(key, entry) != entry:
            key += "+"
        found[key] = entry
    return found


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
