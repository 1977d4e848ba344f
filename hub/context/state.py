"""The sections that describe one hub: handoff, decisions, milestones, risks, bugs, logs and index.

The logs and the index skip the pages that an earlier section has named.
"""

import itertools
from datetime import date
from typing import Unpack

from hub.common.phrases import and_more, counted, some_of
from hub.context.decisions import accepted, statements
from hub.context.quotes import link, opening_words, quoted, sanitised
from hub.context.sections import NOTHING, Importance, Section
from hub.memory.handoff_records import Session, current, is_blocker, is_stale, other_branch
from hub.schema.page import GRAVE, Page, day_of, is_retired, text_of
from hub.store.ledger import waiting
from hub.store.logs import Entry, entry_count, newest_entries, without_undone
from hub.store.queries import Filters, Order
from hub.store.snapshot import Snapshot
from hub.views.relations import current_milestones
from hub.views.verdict import Ground, verdict_on

_LONGEST_HANDOFF_PART = 240
# The most items that each section shows.
_LOG_ENTRIES = 5
_INDEX_NAMES = 15
_FINISHED = 6
_MILESTONES = 3
_OTHER_MILESTONES = 6
_GROUNDS = 15
_RISKS = 15
_BUGS = 5
_DECISIONS = 150
_PROPOSALS = 8
_QUESTIONS = 4

# This many decisions keep their lines, however many risks and bugs there are.
_ESSENTIAL_DECISIONS = 5
_LOG_LOOKBACK = 60
# The index only counts these, because their names are made of users' words.
_PASTED = ("feedback", "bug")
# These have sections of their own. In a log line, a lifted rule would read as an active rule.
_SHOWN_ABOVE = ("rule", "handoff")


def handoff_section(snapshot: Snapshot, since: date = date.min) -> Section:
    session = current(snapshot)
    if session is None or not session.is_live or (session.date or str(date.min)) < str(since):
        return NOTHING
    parts = handoff_openings(snapshot, session)
    if not is_blocker(parts["blocker"]):
        del parts["blocker"]
    lines = [
        f"- {key}: {quoted(text, _LONGEST_HANDOFF_PART)}" for key, text in parts.items() if text
    ]
    age = "stale: over a week old" if is_stale(session, snapshot.today) else ""
    branch = other_branch(snapshot, session)
    origin = f"from another branch, {quoted(branch, 60)}" if branch else ""
    state = ", ".join(filter(None, [sanitised(session.status, 20), session.date, age, origin]))
    heading = f"Where we left off ({state}; all of it: `hub resume`)"
    if not lines and session.status != "done":
        lines = ["- It names no next step."]
    label = f"handoff ({state})"
    return Section(heading, lines, Importance.NEXT_STEP, "hub resume", essential=2, label=label)


def handoff_openings(snapshot: Snapshot, session: Session) -> dict[str, str]:
    """Returns the start of the next step, the blocker and the goal, as plain text."""
    parts = {key: session.parts.get(key, "") for key in ("next", "blocker", "goal")}

    def read() -> dict[str, str]:
        return {key: opening_words(text) for key, text in parts.items()}

    return dict(snapshot.cache.remember("handoff openings", ascii(parts), read))


def sections(snapshot: Snapshot, project: str = "") -> list[Section]:
    """Returns every section but the handoff. With `project`, links are `[[project:name]]`."""
    state = _State(snapshot, project)
    decisions = state.decisions()
    directive = [
        state.unreconciled(),
        *state.milestones(),
        state.risks(),
        state.bugs(),
        state.proposals(),
        state.questions(),
    ]
    # The logs are read last, since they leave out the pages that are named above.
    brain_log = state.log("brain", Importance.BRAIN_LOG)
    wiki_log = state.log("wiki", Importance.WIKI_LOG)
    return [decisions, brain_log, *directive, wiki_log, state.index()]


class _State:
    def __init__(self, snapshot: Snapshot, project: str) -> None:
        self._snapshot = snapshot
        self._project = project
        self._named: set[str] = set()

    def milestones(self) -> list[Section]:
        """Returns a section for each current milestone, and one that names the other open ones."""
        current, later = current_milestones(self._snapshot)
        current.sort(key=lambda milestone: milestone.status != "active")
        shown = [self._milestone(milestone) for milestone in current[:_MILESTONES]]
        others = [*current[_MILESTONES:], *later]
        lines = [
            f"- {self._link(one)}: {verdict_on(self._snapshot, one).summary}"
            for one in others[:_OTHER_MILESTONES]
        ]
        heading, command = "Other open milestones", "hub list --type milestone"
        beyond, importance = len(others) - len(lines), Importance.PROPOSALS
        essential = len(current[_MILESTONES:])
        return [
            *shown,
            Section(heading, lines, importance, command, beyond, essential, "milestone"),
        ]

    def unreconciled(self) -> Section:
        names = [quoted(folder.name) for folder in waiting(self._snapshot)]
        count = counted(len(names), "archived change") + (" is" if len(names) == 1 else " are")
        line = f"- {count} not reconciled: {some_of(names, 3)}. Run `hub archive`."
        lines = [line] if names else []
        return Section("Waiting", lines, Importance.NEXT_STEP, "hub archive --dry-run", essential=1)

    def risks(self) -> Section:
        lines, beyond = self._gravest("risk", _RISKS)
        heading, command = "Open high and critical risks", "hub list --type risk"
        return Section(heading, lines, Importance.RISKS, command, beyond, label="risk,")

    def bugs(self) -> Section:
        lines, beyond = self._gravest("bug", _BUGS)
        heading, command = "Open high and critical bugs", "hub list --type bug"
        return Section(heading, lines, Importance.BUGS, command, beyond, label="bug,")

    def decisions(self) -> Section:
        pages = accepted(self._snapshot)
        stated = statements(self._snapshot, pages[:_DECISIONS])
        self._named.update(page.name for page in pages)
        lines = [f"- {one.line(self._project)}" for one in stated]
        return Section(
            "Accepted decisions (keep to them, or supersede them)",
            lines,
            Importance.DECISIONS,
            "hub list --type decision --status accepted",
            beyond=len(pages) - len(lines),
            essential=_ESSENTIAL_DECISIONS,
            label="decided",
            shorter=[f"- {one.wording}" for one in stated],
        )

    def proposals(self) -> Section:
        decisions, beyond = self._open("decision", _PROPOSALS, status="proposed")
        lines = [f"- {self._titled(decision)}" for decision in decisions]
        command = "hub list --type decision --status proposed"
        heading = "Decisions awaiting approval"
        return Section(heading, lines, Importance.PROPOSALS, command, beyond, label="proposed")

    def questions(self) -> Section:
        questions, beyond = self._open("open-question", _QUESTIONS)
        lines = [f"- {self._titled(question)}" for question in questions]
        command = "hub list --type open-question"
        heading = "Open questions"
        return Section(heading, lines, Importance.QUESTIONS, command, beyond, label="question")

    def log(self, layer: str, importance: int) -> Section:
        lines: list[str] = []
        subjects, is_cut = set(self._named), False
        recent = itertools.islice(newest_entries(self._snapshot, layer), _LOG_LOOKBACK)
        for entry in without_undone(recent):
            # A decision's own line does not show that its sealed text was changed.
            is_about_a_page = entry.pages and entry.operation != "reseal"
            subject = entry.pages[0] if is_about_a_page else entry.title
            if subject not in subjects and self._is_news(entry):
                if is_cut := len(lines) == _LOG_ENTRIES:
                    break
                subjects.add(subject)
                operation = sanitised(entry.operation, 20)
                lines.append(f"- {entry.date} {operation} {quoted(entry.title)}")
        total = entry_count(self._snapshot, layer)
        beyond = total - len(lines) if is_cut or total > _LOG_LOOKBACK else 0
        return Section(f"Recent {layer} log", lines, importance, "hub log", beyond)

    def index(self) -> Section:
        types = self._snapshot.schema.directive_first()
        lines = [line for t in types if t not in _SHOWN_ABOVE and (line := self._index_line(t))]
        lines += self._finished_work()
        heading = "Index (`hub show NAME`, `hub list --type TYPE`)"
        return Section(heading, lines, Importance.INDEX, "hub list")

    def _gravest(self, type: str, most: int) -> tuple[list[str], int]:
        """Returns a line per page, and how many more there are. It skips accepted risks."""
        pages, beyond = self._open(type, most, "gravest", severity=GRAVE, not_status="accepted")
        return [f"- {text_of(page, 'severity')}: {self._titled(page)}" for page in pages], beyond

    def _is_news(self, entry: Entry) -> bool:
        page = self._snapshot.linked(entry.pages[0]) if entry.pages else None
        if page:
            return page.type not in _SHOWN_ABOVE and not is_retired(page)
        if entry.operation == "init":
            return not self._project
        return entry.operation != "handoff"

    def _milestone(self, milestone: Page) -> Section:
        verdict = verdict_on(self._snapshot, milestone)
        day = day_of(milestone, "target_date")
        due = f"Due {day}, {_time_left(self._snapshot.today, day)}" if day else "No target date"
        facts = "; ".join(filter(None, [due, verdict.progress]))
        grounds = [ground for ground in verdict.grounds if ground.name]
        # These have sections of their own, so here they are the first to be cut.
        grounds.sort(key=lambda ground: ground.kind in ("bug", "risk"))
        lines = [f"- {self._titled(milestone)}. {verdict.summary} {facts}."]
        lines += map(self._ground, grounds[:_GROUNDS])
        otherwise = "Overdue" if day and day < self._snapshot.today else "Next"
        heading = f"{'Active' if milestone.status == 'active' else otherwise} milestone"
        command = f"hub show {sanitised(milestone.name)}"
        beyond = len(grounds[_GROUNDS:])
        importance = Importance.MILESTONE
        return Section(heading, lines, importance, command, beyond, essential=1, label="milestone")

    def _ground(self, ground: Ground) -> str:
        subject = self._link(ground.page) if ground.page else f"change {quoted(ground.name)}"
        return f"- {sanitised(ground.detail)}: {subject}"

    def _index_line(self, type: str) -> str:
        total = self._snapshot.count(type, only_open=True)
        if type in _PASTED or not total:
            return f"- {type}: {total:,} open" if total else ""
        pages, _ = self._open(type, _INDEX_NAMES + len(self._named))
        fresh = [page for page in pages if page.name not in self._named]
        names = [self._link(page) for page in fresh[:_INDEX_NAMES]]
        rest = total - (len(pages) - len(fresh)) - len(names)
        return f"- {type}: {' '.join(names)}{and_more(rest)}" if names else ""

    def _finished_work(self) -> list[str]:
        """Names the latest finished work, so that an agent does not do it again."""
        pages = self._snapshot.pages(
            "implementation", only_closed=True, retired=False, limit=_FINISHED
        )
        names = [f"{self._link(page)} {sanitised(page.status, 20)}" for page in pages]
        rest = self._snapshot.count("implementation", only_closed=True, retired=False) - len(names)
        return [f"- latest finished work: {', '.join(names)}{and_more(rest)}"] if names else []

    def _open(
        self, type: str, most: int, order: Order = "newest", **filters: Unpack[Filters]
    ) -> tuple[list[Page], int]:
        """Returns the first open pages of a type, and how many more there are."""
        filters["only_open"] = True
        pages = self._snapshot.pages(type, order=order, limit=most, **filters)
        return pages, self._snapshot.count(type, **filters) - len(pages)

    def _titled(self, page: Page) -> str:
        named = self._link(page)
        return named if page.title == page.name else f"{quoted(page.title)} {named}"

    def _link(self, page: Page) -> str:
        self._named.add(page.name)
        return link(page, self._project)


def _time_left(today: date, day: date) -> str:
    days = (day - today).days
    return f"{counted(days, 'day')} left" if days >= 0 else f"{counted(-days, 'day')} overdue"
