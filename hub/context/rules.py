"""The hard rules in the context. They get their room before anything else does."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, zip_longest
from typing import TYPE_CHECKING

from hub.common.phrases import some_of
from hub.context.doubt_notes import doubt_notes
from hub.context.quotes import link, opening_of_part, quoted, sanitised
from hub.context.sections import size
from hub.schema.page import Page, list_of
from hub.store.memos import page_memos
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.markdown.document import Document

_HEADING = "\n## Hard rules (if a request breaks one, say so and stop)\n"
# Shortening a rule can change its meaning, so a rule gets more room than a title.
LONGEST_RULE = 300
_LONGEST_REASON = 100
_MOST_PATHS = 4
# Past this size the reasons are dropped, so that the state of the work has room too.
_BYTES_WITH_REASONS = 1500


@dataclass(frozen=True)
class Rule:
    project: str  # empty for the hub's own
    wording: str
    reasons: str


def rules_of(snapshot: Snapshot, project: str = "") -> list[Rule]:
    """Returns the active rules. Those that apply everywhere come first."""
    pages = snapshot.pages("rule", only_open=True)
    pages.sort(key=lambda page: bool(list_of(page, "applies_to")))
    return worded(snapshot, pages, project)


def worded(
    snapshot: Snapshot, pages: list[Page], project: str, *, fresh: bool = True
) -> list[Rule]:
    doubted = doubt_notes(snapshot, pages, fresh=fresh)
    return [
        _rule(page, parts, project, doubted[page.path])
        for page, parts in page_memos(snapshot, _parts, pages)
    ]


def rules_text(hubs: Sequence[Sequence[Rule]], budget: int, command: str) -> str:
    """Renders as many rules as fit: every hub's first rule, then every hub's second, and so on."""
    alike: dict[str, list[Rule]] = defaultdict(list)
    for rule in filter(None, chain.from_iterable(zip_longest(*hubs))):
        alike[rule.wording].append(rule)
    if not alike:
        return ""
    full = _HEADING + "".join(f"{_line(rules)}{rules[0].reasons}\n" for rules in alike.values())
    if size(full) <= min(budget, _BYTES_WITH_REASONS):
        return full
    lines = [f"{_line(rules)}\n" for rules in alike.values()]
    if size(terse := _HEADING + "".join(lines)) <= budget:
        return terse
    room = budget - size(_HEADING + _left_out(len(lines), command))
    kept = sum(total <= room for total in accumulate(map(size, lines)))
    return _HEADING + "".join(lines[:kept]) + _left_out(len(lines) - kept, command)


def _parts(page: Page, document: "Document") -> list[str]:
    return [opening_of_part(document, name) for name in ("Never", "Why", "Instead")]


def _rule(page: Page, parts: list[str], project: str, doubt: str) -> Rule:
    never, why, instead = parts
    wording = quoted(page.title, LONGEST_RULE)
    if never:
        wording += f", never: {quoted(never, LONGEST_RULE)}"
    if paths := list_of(page, "applies_to"):
        wording += f" in {some_of([f'`{sanitised(path)}`' for path in paths], _MOST_PATHS)}"
    labelled = {"Why": why, "Instead": instead}
    reasons = "".join(
        f" {k}: {quoted(text, _LONGEST_REASON)}" for k, text in labelled.items() if text
    )
    return Rule(project, wording + doubt, f" {link(page, project)}{reasons}")


def _line(rules: list[Rule]) -> str:
    """Renders one line for a rule that one or more projects have."""
    projects = ", ".join(dict.fromkeys(rule.project for rule in rules if rule.project))
    wording = rules[0].wording
    return f"- {projects}: {wording}" if projects else f"- {wording}"


def _left_out(number: int, command: str) -> str:
    return f"- {number:,} more left out: {command}\n"
