"""`hub export --as three-files`: DECISIONS.md, CONTEXT.md and STACK.md, each with a line limit."""

import itertools
import re
from collections.abc import Sequence

from hub.common.phrases import counted
from hub.markdown.document import Document
from hub.markdown.escape import cell, one_line
from hub.markdown.lines import LIST_MARKER, heading_line
from hub.markdown.outline import part, sections
from hub.markdown.structure import mark_code
from hub.memory.handoff_records import HEADINGS, Session, current
from hub.schema import stack_table
from hub.schema.page import Page, date_of, is_retired, list_of
from hub.store.snapshot import Snapshot

Block = list[str]

_DECISIONS_LINES, _CONTEXT_LINES, _STACK_LINES = 60, 20, 80
_STATUSES = {"accepted": "active"}
_WORK_STATUSES = {"blocked": "blocked", "done": "verified"}
_STATED_STATUS = re.compile(r"\.? Status: (\w+)$")
_ITEM_START = re.compile(rf"[ \t]*{LIST_MARKER} ")
_TABLE_HEAD = ["", "## Locked Versions", "| Package | Version | Replaces |", "|---|---|---|"]
_RULES_HEAD = ["", "## Do-Not Patterns + Root Causes"]


def three_files(snapshot: Snapshot, shared_rules: Sequence[Block]) -> dict[str, str]:
    """The text of each file, by path. What does not fit goes to an archive in `references/`."""
    files = _decisions(snapshot) | _context(current(snapshot), snapshot)
    files |= _stack(_versions(snapshot), [*shared_rules, *rule_blocks(snapshot)])
    return {path: "\n".join(lines) + "\n" for path, lines in files.items()}


def rule_blocks(snapshot: Snapshot) -> list[Block]:
    blocks = []
    for rule in snapshot.pages("rule", only_open=True):
        document = snapshot.document(rule.path)
        never = part(document, "Never") or re.sub(r"(?i)^never ", "", rule.title)
        paths = ", ".join(list_of(rule, "applies_to"))
        fields = {"Never": f"{never} (in {paths})" if paths else never}
        fields |= {name: part(document, name) for name in ("Why", "Instead")}
        blocks.append(["", f"### {one_line(rule.title)}", *_labelled(fields)])
    return blocks


def _decisions(snapshot: Snapshot) -> dict[str, Block]:
    """DECISIONS.md and its archive. Accepted decisions get room first, the newest first."""
    pages = [page for page in snapshot.pages("decision") if not is_retired(page)]
    numbers = _numbers(pages)
    pages.sort(key=lambda page: numbers[page.path])
    blocks = {page.path: _decision(snapshot, page, numbers) for page in pages}
    by_priority = sorted(pages, key=lambda page: (page.status != "accepted", -numbers[page.path]))
    kept = _fitting([blocks[page.path] for page in by_priority], _DECISIONS_LINES - 1)
    staying = {page.path for page in by_priority[:kept]}
    inside = [line for path in blocks if path in staying for line in blocks[path]]
    outside = [line for path in blocks if path not in staying for line in blocks[path]]
    return _with_archive("Decisions", inside, outside, counted(len(pages) - kept, "more decision"))


def _numbers(pages: Sequence[Page]) -> dict[str, int]:
    """Each decision's ADR number, by path. An imported number is kept; the rest go by date."""
    numbers: dict[str, int] = {}
    for page in pages:
        own = (re.fullmatch(r"ADR-(\d{1,5})", alias) for alias in list_of(page, "aliases"))
        if (found := next(filter(None, own), None)) and int(found[1]) not in numbers.values():
            numbers[page.path] = int(found[1])
    free = itertools.count(max(numbers.values(), default=0) + 1)
    unnumbered = sorted((date_of(p), p.path) for p in pages if p.path not in numbers)
    return numbers | {path: next(free) for _, path in unnumbered}


def _decision(snapshot: Snapshot, page: Page, numbers: dict[str, int]) -> Block:
    document, status = snapshot.document(page.path), _STATUSES.get(page.status, page.status)
    for successor in snapshot.targets(page, "superseded_by")[:1]:
        if successor.path in numbers:
            status = f"superseded by ADR-{numbers[successor.path]:03}"
    rejected = ", ".join(list_of(page, "alternatives"))
    fields = {
        "Status": status,
        "Decision": _opening(document, "Decision", "Decision Outcome") or page.title,
        "Why": _opening(document, "Why", "Context", "Context and Problem Statement"),
        "Do not": part(document, "Never") or (rejected and f"Go back to: {rejected}."),
        "Failure mode": part(document, "Failure mode"),
    }
    return ["", f"## ADR-{numbers[page.path]:03}: {one_line(page.title)}", *_labelled(fields)]


def _context(session: Session | None, snapshot: Snapshot) -> dict[str, Block]:
    parts = session.parts if session else {}
    goal = _flat(parts.get("goal", ""))
    # An imported goal still ends with the status that its file gave it.
    stated = _STATED_STATUS.search(goal)
    fallback = stated[1] if stated and stated[1] == "verified" else "building"
    status = _WORK_STATUSES.get(session.status if session else "", fallback)
    goal = _STATED_STATUS.sub("", goal).rstrip(".")
    texts = {
        "Current Layer": f"{goal}. Status: {status}" if goal else f"Status: {status}",
        "Last Completed": _flat(parts.get("done", "")),
        "Active Blocker": _flat(parts.get("blocker", "")) or "None",
        "Next Action": _flat(parts.get("next", "")),
    }
    inside = [f"**Updated:** {session.date if session else snapshot.today}"]
    inside += (line for name, text in texts.items() if text for line in ("", f"## {name}", text))
    deferred = [line for line in parts.get("deferred", "").split("\n") if line.strip()]
    others = {key: parts[key] for key in ("files", "verification", "guardrails") if key in parts}
    # The title and the heading take three lines, and the pointer to the archive takes two.
    if len(inside) + len(deferred) + 3 + 2 * bool(others) > _CONTEXT_LINES:
        deferred = [f"- {_flat(parts['deferred'])}"]
    inside += ["", "## Deferred", *deferred] if deferred else []
    outside = [line for key, text in others.items() for line in ("", f"## {HEADINGS[key]}", text)]
    return _with_archive("Context", inside, outside, "More")


def _versions(snapshot: Snapshot) -> Block:
    documents = (snapshot.document(page.path) for page in snapshot.pages("stack"))
    rows = (row for document in documents for row in stack_table.rows(document))
    return [f"| {' | '.join(map(cell, (r.package, r.version, r.replaces)))} |" for r in rows]


def _stack(versions: Block, rules: list[Block]) -> dict[str, Block]:
    """STACK.md and its archive. Rules get room first, apart from ten lines for versions."""
    room = _STACK_LINES - 1 - len(_TABLE_HEAD) - len(_RULES_HEAD)
    kept = _fitting(rules, room - min(len(versions), 10))
    shown = [line for block in rules[:kept] for line in block]
    spare = room - len(shown)
    rows = len(versions) if len(versions) <= spare and kept == len(rules) else max(0, spare - 2)
    inside = [*_TABLE_HEAD, *versions[:rows], *_RULES_HEAD, *shown]
    outside = [*_TABLE_HEAD, *versions[rows:]] if versions[rows:] else []
    outside += [*_RULES_HEAD, *itertools.chain(*rules[kept:])] if rules[kept:] else []
    return _with_archive("Stack", inside, outside, "More")


def _fitting(blocks: Sequence[Block], room: int) -> int:
    """How many of the first blocks fit in `room` lines. If not all do, a notice takes two lines."""
    totals = list(itertools.accumulate(map(len, blocks)))
    return len(blocks) if not totals or totals[-1] <= room else sum(t <= room - 2 for t in totals)


def _with_archive(title: str, inside: Block, outside: Block, more: str) -> dict[str, Block]:
    path, archive = f"{title.upper()}.md", f"references/{title.lower()}-archive.md"
    if not outside:
        return {path: [f"# {title}", *inside]}
    gap = [""] if any(inside[:1]) else []
    return {
        path: [f"# {title}", f"{more} in `{archive}`.", *gap, *inside],
        archive: [f"# {title} archive", *outside],
    }


def _labelled(fields: dict[str, str]) -> Block:
    return [f"**{name}:** {_flat(text)}" for name, text in fields.items() if text]


def _opening(document: Document, *names: str) -> str:
    """A section up to its first subheading."""
    text = part(document, *names)
    return sections(text, 6)[0] or text


def _flat(markdown: str) -> str:
    """One line, with list items between semicolons. Links, backticks and checkboxes are kept."""
    text = ""
    for line, _ in mark_code(markdown.strip().split("\n")):
        words = heading.text if (heading := heading_line(line)) else line
        if marker := _ITEM_START.match(words):
            text += ("; " if text else "") + words[marker.end() :]
        else:
            text += f"\n{words}"
    return one_line(text)
