"""Reads handoffs: the current page, and the record that each handoff leaves in `raw/`.

`hub context` and `hub resume` use this. The code that writes is in `handoff_page.py`.
"""

import re
from dataclasses import asdict, dataclass, replace
from datetime import UTC, date, datetime, timedelta
from itertools import islice

from hub.common.names import fold_name
from hub.errors import InputError
from hub.markdown.frontmatter_bounds import find_value
from hub.markdown.values import plain_key
from hub.schema.model import ON_TRUNK
from hub.schema.page import is_retired, text_of
from hub.store.catalog import digest
from hub.store.layout import RAW
from hub.store.snapshot import Snapshot
from hub.store.walk import walk

RECORDS = f"{RAW}/handoffs"
# Each key of the Handoff event, with its heading in the page and the record.
HEADINGS = {
    "goal": "Goal",
    "done": "Done",
    "next": "Next",
    "blocker": "Blocker",
    "files": "Active files",
    "verification": "Verification",
    "guardrails": "Guardrails",
    "deferred": "Deferred",
}

_FRESH_DAYS = 7
_RECORD = re.compile(rf"{RECORDS}/(\d{{4}}-\d\d-\d\dT\d{{6}}\.\d{{3}}Z)\.md")
_BRANCH = rb".+?(?=[\"']?\r?$)"
_NOTHING = re.compile(r"(?:none|nothing|no|no blockers?|n/?a|-*)\.?", re.IGNORECASE)


@dataclass(frozen=True)
class Session:
    """What one handoff said. `parts` holds markdown, under the keys of `HEADINGS`."""

    path: str
    date: str
    status: str
    tags: list[str]
    parts: dict[str, str]
    is_live: bool = True  # not retired
    branch: str = ""  # Only a handoff that was left off the trunk, with `views: trunk`, has one.


def record_path(moment: datetime) -> str:
    """Records are named by their time in UTC, so that the newer one sorts later."""
    return f"{RECORDS}/{moment.date()}T{moment:%H%M%S}.{moment.microsecond // 1000:03}Z.md"


def time_of(path: str) -> datetime | None:
    named = _RECORD.fullmatch(path)
    try:
        return datetime.fromisoformat(named[1]).astimezone(UTC) if named else None
    except ValueError:
        return None


def record_paths(snapshot: Snapshot) -> list[str]:
    """Returns the paths of all records, newest first."""
    paths = (path for path, _ in walk(snapshot.location, RECORDS))
    return sorted(filter(time_of, paths), reverse=True)


def current(snapshot: Snapshot) -> Session | None:
    """Returns the handoff on the page. Without a page, it returns the newest record, as paused."""
    if pages := snapshot.pages("handoff"):
        page = pages[0]
        if (own := _own_record(snapshot)) not in ("", text_of(page, "raw")):
            return _cached_session(snapshot, own)
        session, record = _cached_session(snapshot, page.path), text_of(page, "raw")
        branch = _branch_in(snapshot.peek(record)) if time_of(record) else ""
        return replace(session, status=page.status, is_live=not is_retired(page), branch=branch)
    paths = record_paths(snapshot)
    return replace(_cached_session(snapshot, paths[0]), status="paused") if paths else None


def earlier(snapshot: Snapshot, most: int, tag: str = "") -> list[Session]:
    """The records other than the current one, newest first."""
    paths, pages = record_paths(snapshot), snapshot.pages("handoff")
    shown = [_own_record(snapshot) or text_of(pages[0], "raw")] if pages else paths[:1]
    sessions = (read_session(p, snapshot.peek(p) or b"") for p in paths if p not in shown)
    wanted = fold_name(tag.lstrip("#"))
    return list(islice((s for s in sessions if not tag or wanted in map(fold_name, s.tags)), most))


def is_missing(snapshot: Snapshot) -> bool:
    """Whether there are records, and no page."""
    has_no_page = "handoff" in snapshot.schema.types and not snapshot.count("handoff")
    return has_no_page and bool(record_paths(snapshot))


def read_session(path: str, data: bytes) -> Session:
    from hub.common.dates import readings
    from hub.markdown.document import Document
    from hub.schema.fields import read_field

    try:
        document = Document.read(data, path)
        values = {plain_key(key): value for key, value in document.values.items()}
        tags = read_field("tags", values.get("tags", []))
    except InputError:
        return Session(path, "", "", [], {})
    days = readings(str(values.get("last_updated") or values.get("date", "")))
    parts = {key: text for key, heading in HEADINGS.items() if (text := document.section(heading))}
    day, status = str(days[0]) if days else "", str(values.get("status", ""))
    return Session(path, day, status, tags, parts, branch=_branch_in(data))


def other_branch(snapshot: Snapshot, session: Session) -> str:
    """The branch that a handoff was left on, unless that is checked out."""
    if not session.branch:
        return ""
    from hub.codebase.trunk import current_branch

    here = snapshot.pending.branch or current_branch(snapshot.location.project)
    return "" if session.branch == here else session.branch


def is_blocker(text: str) -> bool:
    """Whether the text names a real blocker, and is not "None" or the like."""
    return not _NOTHING.fullmatch(text.strip())


def is_stale(session: Session, today: date) -> bool:
    return bool(session.date) and (today - date.fromisoformat(session.date)).days > _FRESH_DAYS


def _own_record(snapshot: Snapshot) -> str:
    """The checked-out branch's last handoff, if the trunk has folded it in and the branch goes on.

    Only a fresh one counts, since the name of a branch that is long gone may be used again.
    """
    pending = snapshot.pending
    if snapshot.schema.settings.views != ON_TRUNK or pending.has_own_handoff:
        return ""
    from hub.codebase.trunk import current_branch

    oldest = f"{RECORDS}/{snapshot.today - timedelta(days=_FRESH_DAYS)}"
    fresh = [path for path in record_paths(snapshot) if path >= oldest]
    branch = fresh and (pending.branch or current_branch(snapshot.location.project))
    if not branch:
        return ""
    return next((path for path in fresh if _branch_in(snapshot.peek(path)) == branch), "")


def _branch_in(record: bytes | None) -> str:
    found = find_value(record or b"", "branch", _BRANCH)
    return found[1].decode(errors="replace") if found else ""


def _cached_session(snapshot: Snapshot, path: str) -> Session:
    """Reads a handoff through the cache, so that `hub context` need not load the parser."""
    data = snapshot.peek(path) or b""
    version = f"{path} {digest(data).hex()}"
    fields = snapshot.cache.remember("handoff", version, lambda: asdict(read_session(path, data)))
    return Session(**fields)
