"""Lets the newer of two handoffs win a merge, if all that the older one says is kept in `raw/`."""

import os
import re
from pathlib import Path

from hub.codebase.git import git, read_blobs
from hub.markdown.document import Document
from hub.markdown.structure import words_of

_RECORD = re.compile(r"raw/handoffs/[\w.-]+")
# These describe one handoff. Any other key is the team's, and merges as on any page.
OWN_KEYS = (
    *("raw", "raw_seal", "last_updated", "status"),
    *("tags", "summary", "trust", "review_by", "retired"),
)
_ADDED_BY_HUB = re.compile(r"# Where we left off|_[\d,]+ more lines? in `.*`\._")


def with_newer_handoff(
    file: Path, base: Document, ours: Document, theirs: Document
) -> tuple[Document, Document, Document]:
    """The three sides, with the newer handoff on both of ours and theirs. Others are unchanged."""
    records = {_record_path(ours), _record_path(theirs)}
    if len(records) < 2 or not all(map(_RECORD.fullmatch, records)):
        return base, ours, theirs
    older, newer = sorted((ours, theirs), key=_record_path)
    unknown = _lines_not_in(older.body.split("\n"), base.body, newer.body)
    if unknown and _lines_not_in(unknown, _read_record(file, _record_path(older))):
        # Someone edited the page by hand, so it is merged as prose.
        return base, ours, theirs
    outdated = older.with_values({key: newer.values.get(key) for key in OWN_KEYS})
    updated = outdated.spliced(outdated.body_start, len(outdated.text), newer.body)
    return (base, updated, newer) if older is ours else (base, newer, updated)


def _record_path(side: Document) -> str:
    return "" if side.frontmatter.error else str(side.values.get("raw", ""))


def _lines_not_in(lines: list[str], *texts: str) -> list[str]:
    """The lines whose words are in none of the texts. A formatter's changes do not count."""
    exact = {line for text in texts for line in text.split("\n")}
    words = "\n".join(map(words_of, texts))
    new = (line for line in lines if line not in exact and not _ADDED_BY_HUB.fullmatch(line))
    return [line for line in new if words_of(line) not in words]


def _read_record(page: Path, record: str) -> str:
    """A record's text, from any branch: git runs a driver before it checks out the other side."""
    root = next((top.parent for top in page.parents if top.name in ("wiki", "brain")), page.parent)
    # git names the commits that it is merging in these variables.
    merged = [name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_")]
    added = git(
        root, "log", "-1", "--format=%H", "--diff-filter=AM", "--all", *merged, "--", record
    )
    name = f"{(added or '').strip()}:./{record}"
    return read_blobs(root, [name]).get(name, b"").decode(errors="replace")
