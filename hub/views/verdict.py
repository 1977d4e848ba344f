"""A milestone's verdict, and what it rests on. The context, the commands and the site all ask here.

It is never stored: tasks are ticked and days pass without any write to the hub.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from hub.common.names import fold_name
from hub.common.phrases import counted, joined, some_of
from hub.errors import HubError
from hub.markdown.escape import code_span
from hub.markdown.links import wikilink
from hub.schema.fields import READINESS
from hub.schema.page import GRAVE, SEVERITIES, Page, day_of, list_of, text_of
from hub.store.snapshot import Snapshot
from hub.store.unfinished_changes import Unfinished, UnfinishedChanges
from hub.views.relations import bugs_in, risks_to, scope, work_on
from hub.views.view import GUESS

# The verdicts and their words. A milestone gets the first that any of its grounds calls for.
STATES = {
    "not-ready": "Not ready",
    "unknown": "Cannot tell",
    "at-risk": "At risk",
    "overdue": "Overdue",
    "ready": "Ready",
}
# Every word that the details below can hold outside a code span.
WORDING = """
    a feature is blocked, in progress, not started, marked, held by and more, deprecated, so not
    counted. A low medium high critical unrated bug, risk, a guess. Work. Change: of task
    tasks done, all, no tasks yet, archived, with, reconciled, there is no such, its cannot be read.
    Page may be in scope. Nothing is. It was due on.
"""
_MOST_NAMED = 3


class Count(NamedTuple):
    done: int
    total: int


class Ground(NamedTuple):
    """One fact that a verdict rests on."""

    kind: str  # feature, bug, change, work, risk, date, scope, unreadable or deprecated
    name: str  # of a page or a change, if it is about one
    detail: str  # plain words and code spans
    calls_for: str  # one of STATES
    noun: str  # what the summary counts it as
    page: Page | None = None
    tasks: Count | None = None
    held_by: Sequence[str] = ()  # for a feature: the unfinished work on it

    @property
    def subject(self) -> str:
        return wikilink(self.name) if self.page else f"change {code_span(self.name)}"

    @property
    def in_full(self) -> str:
        holders = some_of([*map(code_span, self.held_by)], _MOST_NAMED)
        return f"{self.detail}, held by {holders}" if holders else self.detail

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"kind": self.kind, "name": self.name, "detail": self.detail}
        data |= {"tasks": self.tasks._asdict()} if self.tasks else {}
        return data | ({"held_by": list(self.held_by)} if self.held_by else {})


@dataclass(frozen=True)
class Verdict:
    milestone: Page
    days_left: int | None
    features: list[tuple[Page, str]]  # those that count, each with its readiness today
    counts: dict[str, Count]  # of the features, changes and bugs in scope
    grounds: list[Ground]

    @property
    def state(self) -> str:
        called_for = {ground.calls_for for ground in self.grounds} | {"ready"}
        return next(state for state in STATES if state in called_for)

    @property
    def reasons(self) -> str:
        nouns = Counter(g.noun for g in self.grounds if g.name and g.calls_for != "ready")
        reasons = [counted(number, noun) for noun, number in nouns.items()]
        reasons += (ground.noun for ground in self.grounds if not ground.name)
        said = joined(reasons) or "all in scope is done, with no high or critical bug or risk open"
        left_out = sum(ground.kind == "deprecated" for ground in self.grounds)
        return said + (f"; {counted(left_out, 'deprecated feature')} not counted" * bool(left_out))

    @property
    def summary(self) -> str:
        """The verdict as one sentence, which holds none of the users' words."""
        return f"{STATES[self.state]}: {self.reasons}."

    @property
    def progress(self) -> str:
        """Such as "3 of 5 features ready, 1 of 2 changes finished". Empty if it has no scope."""
        verbs = {"features": "ready", "changes": "finished", "bugs": "closed"}
        return ", ".join(
            f"{done:,} of {counted(total, name.removesuffix('s'))} {verbs[name]}"
            for name, (done, total) in self.counts.items()
            if total
        )

    @property
    def headline(self) -> str:
        return f"{self.summary} {self.progress}." if self.progress else self.summary

    def to_json(self) -> dict[str, Any]:
        return {
            "state": self.state,
            "summary": self.summary,
            "days_left": self.days_left,
            **{name: count._asdict() for name, count in self.counts.items()},
            "grounds": [ground.to_json() for ground in self.grounds],
        }


def has_verdict(snapshot: Snapshot, page: Page) -> bool:
    """Only an open milestone has one. A closed one is a record of the past."""
    return page.type == "milestone" and snapshot.is_open(page)


def is_worked_on(snapshot: Snapshot, feature: Page) -> bool:
    """Whether there is unfinished work on a feature. That keeps it from being ready."""
    return bool(unfinished_work(snapshot, feature))


def unfinished_work(snapshot: Snapshot, feature: Page) -> list[str]:
    """The names of the unfinished changes and implementations that touch a feature."""
    changes = UnfinishedChanges(snapshot).touching(feature)
    return [*(each.id for each in changes), *(each.name for each in work_on(snapshot, feature))]


def verdict_on(snapshot: Snapshot, milestone: Page) -> Verdict:
    project, in_scope = UnfinishedChanges(snapshot), scope(snapshot, milestone)
    deprecated = [feature for feature, _ in in_scope if not snapshot.is_open(feature)]
    listed = [project.named(name) for name in dict.fromkeys(list_of(milestone, "changes"))]
    changes = dict.fromkeys(filter(None, listed))
    work: dict[str, Page] = {}
    features, unready = [], []
    for feature, marked in (pair for pair in in_scope if snapshot.is_open(pair[0])):
        touching, pieces = project.touching(feature), work_on(snapshot, feature)
        changes |= dict.fromkeys(touching)
        work |= {piece.path: piece for piece in pieces}
        holders = [*(change.id for change in touching), *(piece.name for piece in pieces)]
        state = "in-progress" if holders and marked == "ready" else marked
        features.append((feature, state))
        if state != "ready":
            unready.append(_feature(feature, state, holders))

    unreadable = list(_unreadable(snapshot, milestone, [feature for feature, _ in in_scope]))
    own_bugs = snapshot.linking_to(milestone, "milestones", type="bug", retired=False)
    totals = {
        "features": len(features) + sum(page.type == "feature" for page in unreadable),
        "changes": len(listed),
        "bugs": len(own_bugs),
    }
    done = {
        "features": len(features) - len(unready),
        "changes": listed.count(None),
        "bugs": sum(not snapshot.is_open(bug) for bug in own_bugs),
    }
    due = day_of(milestone, "target_date")
    days_left = (due - snapshot.today).days if due else None
    # The gravest come first, since a list that is short of room keeps its start.
    grounds = [
        *(ground for ground in unready if ground.noun.startswith("blocked")),
        *_bugs(snapshot, milestone, {bug.path for bug in own_bugs}),
        *map(_unreadable_page, unreadable),
        *_risks(snapshot, milestone),
        *(_about(f, "deprecated", "deprecated, so not counted", "ready", "") for f in deprecated),
        *(ground for ground in unready if not ground.noun.startswith("blocked")),
        *map(_change, sorted(changes, key=lambda c: -c.tasks.open if c.tasks else 0)),
        *map(_work, work.values()),
    ]
    if not any(totals.values()):
        grounds.append(Ground("scope", "", "nothing is in scope yet", "unknown", "no scope yet"))
    if days_left is not None and days_left < 0:
        late = f"{counted(-days_left, 'day')} past its date"
        grounds.insert(0, Ground("date", "", f"it was due on {due}", "overdue", late))
    counts = {name: Count(done[name], total) for name, total in totals.items()}
    return Verdict(milestone, days_left, features, counts, grounds)


def _about(page: Page, kind: str, detail: str, calls_for: str, noun: str) -> Ground:
    return Ground(kind, page.name, detail, calls_for, noun, page)


def _feature(feature: Page, state: str, holders: Sequence[str]) -> Ground:
    detail = state if state in READINESS else f"marked {code_span(state)}"
    noun = "blocked feature" if state == "blocked" else "unfinished feature"
    return Ground("feature", feature.name, detail, "not-ready", noun, feature, held_by=holders)


def _bugs(snapshot: Snapshot, milestone: Page, own: set[str]) -> Iterator[Ground]:
    """The open bugs that were put in scope, and those on its features that are or may be grave."""
    bugs, guesses = bugs_in(snapshot, milestone)
    for bug in bugs:
        severity = text_of(bug, "severity")
        noun = f"{severity if severity in SEVERITIES else 'unrated'} bug"
        detail = f"{noun}, {GUESS}" if bug.path in guesses else noun
        if severity in GRAVE or bug.path in own:
            yield _about(bug, "bug", detail, "not-ready", noun)
        elif severity not in SEVERITIES:
            yield _about(bug, "bug", detail, "unknown", noun)


def _risks(snapshot: Snapshot, milestone: Page) -> Iterator[Ground]:
    for risk in risks_to(snapshot, milestone):
        severity = text_of(risk, "severity")
        # A person has decided to live with an accepted risk.
        if risk.status == "accepted":
            continue
        if severity in GRAVE:
            yield _about(risk, "risk", f"{severity} risk", "at-risk", f"{severity} risk")
        elif severity not in SEVERITIES:
            yield _about(risk, "risk", "unrated risk", "unknown", "unrated risk")


def _change(change: Unfinished) -> Ground:
    tasks = change.tasks
    if change.problem:
        return Ground("change", change.id, change.problem, "unknown", "unreadable change")
    if tasks is None:
        detail = "not reconciled yet"
    elif not tasks.total:
        detail = "no tasks yet"
    else:
        detail = f"{tasks.done:,} of {counted(tasks.total, 'task')} done"
        if change.is_archived:
            detail = f"archived with {detail}"
        elif not tasks.open:
            detail += ", not archived yet"
    numbers = Count(tasks.done, tasks.total) if tasks else None
    return Ground("change", change.id, detail, "not-ready", "unfinished change", tasks=numbers)


def _work(piece: Page) -> Ground:
    return _about(piece, "work", "work in progress", "not-ready", "unfinished implementation")


def _unreadable_page(page: Page) -> Ground:
    detail = "cannot be read" + ", and may be in scope" * (page.type != "milestone")
    return _about(page, "unreadable", detail, "unknown", f"unreadable {page.type}")


def _unreadable(snapshot: Snapshot, milestone: Page, features: list[Page]) -> Iterator[Page]:
    """The pages that may bear on the milestone, but whose frontmatter hub cannot make out."""
    if not milestone.meta or not isinstance(milestone.meta.get("changes", []), list):
        yield milestone
    broken = [p for p in snapshot.pages(("feature", "bug", "risk"), status="") if not p.meta]
    readiness = snapshot.values("readiness", "feature", retired=False)
    broken += snapshot.pages(path=[p for p, v in readiness.items() if not isinstance(v, dict)])
    for page in sorted(broken, key=lambda page: page.path):
        subjects = [milestone] if page.type == "feature" else [milestone, *features]
        if _may_name(snapshot, page, subjects):
            yield page


def _may_name(snapshot: Snapshot, page: Page, subjects: list[Page]) -> bool:
    try:
        text = fold_name(snapshot.text(page.path))
    except HubError:
        return True
    names = "|".join(re.escape(key) for subject in subjects for key in snapshot.link_keys(subject))
    return bool(re.search(rf"(?<![\w.-])(?:{names})(?![\w-]|\.\w)", text))
