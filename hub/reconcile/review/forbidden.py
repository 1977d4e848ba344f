"""Finds the added lines that hold text which a rule or an accepted decision forbids."""

import posixpath
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hub.codebase.anchors import Anchor
from hub.codebase.file_kinds import is_markdown
from hub.codebase.git import read_blobs
from hub.codebase.work import Work
from hub.common.decode import decode_page
from hub.errors import InputError
from hub.findings import WARNING, Finding
from hub.markdown.escape import code_span, shorten
from hub.schema.page import Page, list_of
from hub.store.layout import is_hub_file
from hub.store.snapshot import Snapshot


class Ban(NamedTuple):
    page: Page
    text: str

    def covers(self, path: str) -> bool:
        """With no scope it covers all but markdown, where the text is most often only quoted."""
        if scope := list_of(self.page, "applies_to"):
            return any(Anchor.parse(entry).covers(path) for entry in scope)
        return not is_markdown(path)

    def is_in(self, line: str) -> bool:
        """The text is literal. It may not cut a lower-case word: `eval(` is not in `retrieval(`."""
        text, line = " ".join(self.text.split()), f" {' '.join(line.split())} "
        at = line.find(text)
        while at >= 0 and (_is_mid_word(line, at) or _is_mid_word(line, at + len(text))):
            at = line.find(text, at + 1)
        return at >= 0


def bans(snapshot: Snapshot) -> list[Ban]:
    pages = snapshot.pages("rule", only_open=True, has_key="forbid", order="path")
    pages += snapshot.pages(
        "decision", only_open=True, status="accepted", has_key="forbid", order="path"
    )
    return [Ban(page, text) for page in pages for text in dict.fromkeys(list_of(page, "forbid"))]


def forbidden_text(snapshot: Snapshot, work: Work, paths: Sequence[str]) -> list[Finding]:
    """The findings in these files. git is started only if one of them holds forbidden text."""
    hub, every_ban = snapshot.location.folder, bans(snapshot)
    covered = {
        path: own
        for path in paths
        if not is_hub_file(snapshot.location, path)
        and (own := [ban for ban in every_ban if ban.covers(path)])
    }
    hits = [
        (path, ban, text)
        for path, data in work.contents(list(covered))
        for text in [_text(data)]
        for ban in covered[path]
        if ban.is_in(text)
    ]
    ignored = work.ignored([path for path, _, _ in hits])
    origins = {path: work.origins.get(path, path) for path, _, _ in hits if path not in ignored}
    names = {path: f"{work.since}:./{origin}" for path, origin in origins.items()}
    blobs = read_blobs(work.project, list(names.values()) if work.since else [])
    findings: list[Finding] = []
    for path, ban, text in hits:
        if path in origins:
            # Every line of a file that has moved into the scope is new there.
            before = _text(blobs.get(names[path], b"")) if ban.covers(origins[path]) else ""
            findings += (_finding(hub, ban, path, n) for n in _added(ban, before, text))
    return sorted(findings, key=lambda finding: (finding.file, finding.line))


def _is_mid_word(line: str, at: int) -> bool:
    return all("a" <= letter <= "z" for letter in line[at - 1 : at + 1])


def _text(data: bytes) -> str:
    try:
        return decode_page(data, "")
    except InputError:
        return "" if b"\0" in data else data.decode(errors="replace")


def _added(ban: Ban, before: str, after: str) -> list[int]:
    """The numbers of the matching lines that are new. One that moved or was indented is not."""
    old, new = _matches(ban, before), _matches(ban, after)
    spare, settings = Counter(line for _, line, _ in old.values()), set(old.values())
    added = []
    # Of equal lines, those that kept their neighbours are the old ones.
    for number in sorted(new, key=lambda number: new[number] not in settings):
        spare[line := new[number][1]] -= 1
        if spare[line] < 0:
            added.append(number)
    return sorted(added)


def _matches(ban: Ban, text: str) -> dict[int, tuple[str, ...]]:
    """Each matching line between its two neighbours, without white space, by its number."""
    lines = ["", *text.split("\n"), ""]
    return {
        number: tuple("".join(near.split()) for near in lines[number - 1 : number + 2])
        for number, line in enumerate(lines)
        if ban.is_in(line)
    }


def _finding(hub: str, ban: Ban, file: str, line: int) -> Finding:
    page = ban.page
    message = f"{code_span(ban.text)} is forbidden here by the {page.type} {code_span(page.name)}."
    fix = f'Take it out. The {page.type} is "{shorten(page.title, 160)}", in {hub}/{page.path}.'
    path = posixpath.relpath(f"/{file}", f"/{hub}")
    return Finding("forbidden-text", WARNING, path, line, ban.text, message, fix, file=file)
