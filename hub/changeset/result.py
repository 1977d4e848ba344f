"""`Result`: what a command changed, and what it reports."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from hub.schema.page import Page
from hub.store.edits import Edit


@dataclass(frozen=True)
class Change:
    path: str
    action: str  # created, updated or removed


@dataclass(frozen=True)
class Match:
    name: str
    score: float


@dataclass(frozen=True)
class Citation:
    name: str
    passage: str
    flags: Sequence[str] = ()  # why to doubt it, such as "stale"
    score: float = field(default=0.0, compare=False)


@dataclass(frozen=True, kw_only=True)
class Result:
    trigger: str
    page: Page | None = None
    changed: Sequence[Change] = ()
    candidates: Sequence[Match] = ()
    similar: Sequence[Match] = ()
    citations: Sequence[Citation] = ()
    notes: Sequence[str] = ()
    # The keys that only this trigger has.
    details: Mapping[str, Any] = field(default_factory=dict)
    # What a dry run would write.
    diff: str = ""

    def to_json(self) -> dict[str, Any]:
        data = asdict(self)
        data.update(data.pop("details"))
        if not self.diff:
            del data["diff"]
        return data


def result_of(
    trigger: str, edits: Sequence[Edit], notes: Sequence[str] = (), *, dry_run: bool
) -> Result:
    """Build the result of a command that makes its own edits, without the dispatcher."""
    return Result(
        trigger=trigger,
        changed=[Change(edit.path, edit.action) for edit in edits],
        notes=notes,
        diff="".join(edit.diff() for edit in edits) if dry_run else "",
    )
