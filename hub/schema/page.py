"""`Page`, and functions that read its frontmatter values."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

SEVERITIES = ("low", "medium", "high", "critical")
GRAVE = ("high", "critical")
# The statuses of a decision that has been in force, and so is never edited again.
SEALED = ("accepted", "superseded")


@dataclass(frozen=True, slots=True)
class Page:
    """A page's identity and frontmatter. `path` is relative to the hub."""

    name: str
    path: str
    type: str
    status: str
    title: str
    meta: Mapping[str, Any]


def layer_of(page: Page) -> str:
    return page.path.partition("/")[0]


def text_of(page: Page, key: str) -> str:
    value = page.meta.get(key, "")
    return value if isinstance(value, str) else ""


def list_of(page: Page, key: str) -> list[str]:
    value = page.meta.get(key, [])
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def day_of(page: Page, *keys: str) -> date | None:
    """The date under the first of these keys that holds one."""
    for key in keys:
        if key in page.meta:
            try:
                return date.fromisoformat(page.meta[key])
            except (TypeError, ValueError):
                continue
    return None


def date_of(page: Page) -> str:
    """The date that a page is ordered by, as YYYY-MM-DD. Empty if it has none."""
    return str(day_of(page, "date", "created", "last_updated") or "")


def newest_first(pages: Iterable[Page]) -> list[Page]:
    by_name = sorted(pages, key=lambda page: (page.name, page.path))
    return sorted(by_name, key=date_of, reverse=True)


def readiness_of(page: Page) -> dict[str, str]:
    value = page.meta.get("readiness")
    return {name: str(state) for name, state in value.items()} if isinstance(value, dict) else {}


def is_sealed(page: Page) -> bool:
    return page.type == "decision" and (page.status in SEALED or "seal" in page.meta)


def is_retired(page: Page) -> bool:
    return "retired" in page.meta and text_of(page, "retired").lower() not in ("", "false", "no")


def state_of(page: Page) -> str:
    """The status to show, which is "retired" for a retired page."""
    return "retired" if is_retired(page) else page.status


def gravest_first(pages: Sequence[Page]) -> list[Page]:
    rank = {severity: -place for place, severity in enumerate(SEVERITIES, 1)}
    return sorted(pages, key=lambda page: rank.get(text_of(page, "severity"), 0))
