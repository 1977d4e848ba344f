"""What branches have left for the trunk to fold in, laid over the files that it is for.

With the setting `views: trunk`, a snapshot reads every file through `Pending.applied`. So readers
and writers see the hub as it will be, and folding in is only a matter of writing that down.
Applying a pending file twice changes nothing: a squash or an undo may bring one back.
"""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from hub.common.decode import MAX_IMPORT_BYTES, decode_page
from hub.common.names import page_name_of
from hub.errors import StorageError
from hub.markdown.frontmatter_bounds import find_value
from hub.schema.model import Schema
from hub.store.cache import Cache
from hub.store.edits import with_lines_added
from hub.store.layout import LOG_ENTRY_ID, PENDING_FOLDER, is_log
from hub.store.location import Location
from hub.store.pending_file import (
    LIST_CHANGE,
    TOUCH,
    VIEW,
    PendingFile,
    is_growing,
    is_pending_file,
    is_whole_page,
    parse,
)
from hub.store.stamps import UNSETTLED
from hub.store.walk import other_stamps

_LINK = re.compile(r"\[\[([^\[\]|#]+)")
_DAY = rb"\d{4}-\d\d-\d\d"
_RECORD = rb"raw/handoffs/[\w.-]+"


class BranchHandoff(NamedTuple):
    """A branch's version of the handoff page."""

    branch: str
    data: bytes


class Pending:
    """Some pending files, oldest first, as the branch named sees them."""

    def __init__(self, files: Iterable[PendingFile], schema: Schema, branch: str = "") -> None:
        every = list(files)
        self.files = [file for file in every if not file.problem]
        self.unreadable = [file for file in every if file.problem]
        self.branch = branch
        self.handoffs: dict[str, list[BranchHandoff]] = defaultdict(list)
        self._lines: dict[str, list[str]] = defaultdict(list)
        self._touches: dict[str, list[str]] = defaultdict(list)
        self._old_paths: dict[str, list[str]] = {}
        for file in self.files:
            for path, text in file.texts.items():
                if is_growing(path):
                    self._lines[path].append(text)
                elif is_whole_page(path, text, schema):
                    self.handoffs[path].append(BranchHandoff(file.branch, f"{text}\n".encode()))
                else:
                    self._touches[path].append(text)

    @property
    def paths(self) -> list[str]:
        """The files that something is pending for."""
        return sorted({*self._lines, *self.handoffs, *self._touches, *self._old_paths})

    @property
    def touched(self) -> list[str]:
        """The pages with a pending date, list item or view, by the paths that they had then."""
        return list(self._touches)

    @cached_property
    def names(self) -> set[str]:
        """The names of the pages that the pending writes were about."""
        logged = (_LINK.findall(text) for texts in self._lines.values() for text in texts)
        return {*map(page_name_of, self.paths), *(name for names in logged for name in names)}

    @property
    def has_own_handoff(self) -> bool:
        return any(self._is_own(each) for handoffs in self.handoffs.values() for each in handoffs)

    def follow(self, moves: Mapping[str, str]) -> bool:
        """Notes where touched pages have moved since. Returns whether that is news."""
        before, self._old_paths = self._old_paths, {}
        for old, new in moves.items():
            self._old_paths.setdefault(new, []).append(old)
        return self._old_paths != before

    def version(self, path: str) -> int:
        """A number that changes with what is pending for a file. Zero if nothing is."""
        parts = (self._lines.get(path), self._touches_of(path), self._best_handoff(path))
        return zlib.crc32(ascii(parts).encode()) + 1 if any(parts) else 0

    def stamped(self, stamps: dict[str, int]) -> dict[str, int]:
        """The pages' stamps, changed so that each also stands for what is pending for its page."""
        stamps = dict(stamps) if self.files else stamps
        for path in self.paths:
            if (stamp := stamps.get(path, 1 if path in self.handoffs else UNSETTLED)) != UNSETTLED:
                stamps[path] = hash((stamp, self.version(path)))
        return stamps

    def applied(self, path: str, data: bytes | None) -> bytes | None:
        """A file's bytes, once what is pending for it is folded in."""
        if not self.files:
            return data
        if path in self._lines:
            lines = list(_new_lines(path, decode_page(data or b"", path), self._lines[path]))
            return with_lines_added(data or b"", path, lines) if lines else data
        handoff = self._best_handoff(path)
        if handoff and (not data or self._is_own(handoff) or _age(handoff.data) >= _age(data)):
            data = _in_line_ends_of(data or b"", handoff.data)
        touches = self._touches_of(path)
        return _touched(data, "\n".join(touches)) if data and touches else data

    def _touches_of(self, path: str) -> list[str]:
        paths = (*self._old_paths.get(path, ()), path)
        return [text for each in paths for text in self._touches.get(each, ())]

    def _best_handoff(self, path: str) -> BranchHandoff | None:
        """The branch's own last handoff, or else the newest."""
        latest_first = self.handoffs.get(path, [])[::-1]
        own = next(filter(self._is_own, latest_first), None)
        return own or max(latest_first, key=lambda handoff: _age(handoff.data), default=None)

    def _is_own(self, handoff: BranchHandoff) -> bool:
        return bool(self.branch) and handoff.branch == self.branch


def read_pending(location: Location, schema: Schema, cache: Cache | None = None) -> Pending:
    """Reads the pending files. That goes on with the setting off, as a merge may bring some."""
    found = other_stamps(location, PENDING_FOLDER)
    stamps = sorted((path, stamp) for path, stamp in found.items() if is_pending_file(path))
    if not stamps:
        return Pending((), schema)

    def read() -> list[PendingFile]:
        return [_read(location, path, schema) for path, _ in stamps]

    is_settled = all(stamp != UNSETTLED for _, stamp in stamps)
    rows = cache.remember("pending", ascii(stamps), read) if cache and is_settled else read()
    pending = Pending((PendingFile(*row) for row in rows), schema)
    if pending.handoffs:
        from hub.codebase.trunk import current_branch

        pending.branch = current_branch(location.project)
    return pending


def date_in(page: bytes, key: str) -> re.Match[bytes] | None:
    return find_value(page, key, _DAY)


def with_date(page: bytes, key: str, day: bytes) -> bytes:
    found = date_in(page, key)
    return page[: found.start(1)] + day + page[found.end(1) :] if found else page


def _read(location: Location, path: str, schema: Schema) -> PendingFile:
    if (location.root / path).is_symlink():
        return PendingFile(path, "", {}, "it is a symbolic link", 1)
    try:
        return parse(path, location.read(path, MAX_IMPORT_BYTES) or b"", schema)
    except StorageError as error:
        return PendingFile(path, "", {}, str(error), 1)


def _new_lines(path: str, present: str, texts: list[str]) -> Iterator[str]:
    """The lines that a file lacks. In a log, the lines below an entry go with that entry."""
    known = {_identity(line) for line in present.split("\n")}
    for text in texts:
        is_new = is_below_entry = False
        for line in text.split("\n"):
            if not is_below_entry or line.startswith("## "):
                is_new = _identity(line) not in known
                known.add(_identity(line))
                is_below_entry = is_log(path) and line.startswith("## ")
            if is_new:
                yield line


def _identity(line: str) -> str:
    line = line.strip()
    return mark[0] if line.endswith("-->") and (mark := LOG_ENTRY_ID.search(line[-80:])) else line


def _touched(page: bytes, text: str) -> bytes:
    """The page with the later of each two dates, and with the list items and views in `text`."""
    lines = VIEW.sub("", text)
    if changes := LIST_CHANGE.findall(lines):
        from hub.store.pending_lists import with_list_changes

        page = with_list_changes(page, tuple(changes))
    for key, day in TOUCH.findall(lines):
        if found := date_in(page, key):
            page = with_date(page, key, max(found[1], day.encode()))
    for view in VIEW.finditer(text):
        opening, closing = (f"<!-- hub:{edge} {view[1]} -->".encode() for edge in ("view", "end"))
        if 0 <= (start := page.find(opening)) < (end := page.find(closing)):
            block = _in_line_ends_of(page, view[0].rstrip().encode())
            page = page[:start] + block + page[end + len(closing) :]
    return page


def _age(handoff: bytes) -> bytes:
    """What orders handoffs: the UTC time in its record's name, or the date of one by hand."""
    found = find_value(handoff, "raw", _RECORD) or date_in(handoff, "last_updated")
    return found[1].rpartition(b"/")[2] if found else b""


def _in_line_ends_of(file: bytes, data: bytes) -> bytes:
    return data.replace(b"\n", b"\r\n") if file.partition(b"\n")[0].endswith(b"\r") else data
