"""A whole review, as the command line, MCP and Python all give it. It writes no page."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from hub.codebase.repository import Repository
from hub.codebase.work import Work, find_base
from hub.common.phrases import counted, joined, some_of
from hub.errors import InputError, StorageError
from hub.reconcile.review.bearings import KINDS, Bearing, page_bearings
from hub.reconcile.review.findings import Checked, check_work, document_texts
from hub.reconcile.review.forbidden import bans
from hub.reconcile.review.records import record_bearings
from hub.store.access import reading
from hub.store.layout import is_hub_file
from hub.store.location import Location
from hub.store.snapshot import Snapshot

_MOST_NAMED = 3


@dataclass(frozen=True)
class Review:
    base: str  # A commit's id. Empty before the first commit.
    prefix: str  # The project's folder, from the top of the git repository.
    files: Sequence[str]
    checked: Checked
    bans: int
    bearings: dict[str, list[Bearing]]
    notes: Sequence[str]  # What could not be seen.

    @property
    def summary(self) -> str:
        """A sentence that says what was checked, and what came of it."""
        since = f"since {self.base[:7]}" if self.base else "before the first commit"
        if not self.files:
            return f"No file has changed {since}, so there is nothing to review."
        pages, documents, findings = self.checked
        counts = {"page": pages, "document": documents, "forbidden string": self.bans}
        against = joined([counted(number, noun) for noun, number in counts.items() if number])
        changed = f"{counted(len(self.files), 'file')} changed {since}"
        if not against:
            return f"{changed}, but there is no page or document to check."
        found = counted(len(findings), "finding") if findings else "no findings"
        return f"{changed}. Checked against {against}: {found}."

    def to_json(self, limit: int | None = None) -> dict[str, Any]:
        """`limit` cuts each list short. The summary has the true counts."""
        lists = {
            kind: [asdict(one) | {"files": one.files[:limit]} for one in bearings[:limit]]
            for kind, bearings in self.bearings.items()
        }
        return {
            "base": self.base,
            "summary": self.summary,
            "files": self.files[:limit],
            "checked": self.checked.pages + self.checked.documents,
            "findings": [*map(asdict, self.checked.findings[:limit])],
            **lists,
            "notes": self.notes,
        }


def review_hub(location: Location, base: str = "") -> Review:
    return reading(location, lambda snapshot: review(location.project, base, snapshot))


def review(project: Path, base: str = "", snapshot: Snapshot | None = None) -> Review:
    trunk = snapshot.schema.settings.trunk if snapshot else ""
    since, note = find_base(Repository(project, trunk=trunk), base)
    work = Work(project, since)
    changed = work.changed
    if work.failure:
        way_out = " This clone is partial: clone without `--filter`." if work.is_partial else ""
        reason = work.failure.rstrip(".")
        raise StorageError(f"git cannot list what has changed. It says: {reason}.{way_out}")
    texts = document_texts(work, snapshot) if changed else {}
    checked = check_work(work, snapshot, texts) if changed else Checked(0, 0, [])
    bearings = _bearings(work, snapshot, texts)
    count = len(bans(snapshot)) if snapshot else 0
    notes = list(filter(None, [note, work.caveat, _unreadable(snapshot) if snapshot else ""]))
    return Review(since, work.prefix, changed, checked, count, bearings, notes)


def _unreadable(snapshot: Snapshot) -> str:
    """A note on the pages that might have governed the work, had their frontmatter been valid."""
    pages = snapshot.pages(("rule", "decision", "feature"), status="", order="path")
    broken = (page for page in pages if not page.meta and _is_broken(snapshot, page.path))
    names = some_of([f"[[{page.name}]]" for page in broken], _MOST_NAMED)
    return names and f"hub cannot read {names}, so this review is incomplete. Run `hub lint`."


def _is_broken(snapshot: Snapshot, path: str) -> bool:
    """False for a page that simply has no frontmatter."""
    try:
        return bool(snapshot.document(path).frontmatter.error)
    except InputError:
        return True


def _bearings(
    work: Work, snapshot: Snapshot | None, texts: dict[str, str]
) -> dict[str, list[Bearing]]:
    """The hub's pages come first. A record that was imported is there as its page."""
    found: dict[str, list[Bearing]] = {kind: [] for kind in KINDS}
    changed, imported = work.changed, set()
    if snapshot:
        changed = [path for path in changed if not is_hub_file(snapshot.location, path)]
        found = page_bearings(snapshot, changed)
        imported = set(map(str, snapshot.values("imported_from").values()))
    for kind, bearing in record_bearings(texts, changed):
        if bearing.file not in imported:
            found[kind].append(bearing)
    return found
