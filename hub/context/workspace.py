"""The context of a workspace: a few projects in full, and a line for each of the others."""

import shlex
import sys
from dataclasses import dataclass, field
from datetime import date

from hub.context.quotes import quoted, sanitised
from hub.context.rules import Rule, rules_of
from hub.context.sections import Importance, Section, fit, size
from hub.context.since import changed_sections
from hub.context.state import handoff_openings, handoff_section, sections
from hub.errors import HubError
from hub.memory.handoff_records import current, is_blocker
from hub.schema.model import LAYERS
from hub.store.access import reading
from hub.store.logs import newest_entries
from hub.store.snapshot import Snapshot
from hub.store.workspaces import Project, Workspace

IN_FULL = 3
# Up to this many projects, all get as much detail as there is room for.
FEW_PROJECTS = 15

_LEAST_LINES = 3
# The importance of each kind of section.
_ONE_LINERS, _TOP, _SHARED, _REST = 4, 3, 2, 1


@dataclass(frozen=True)
class ProjectSummary:
    """The facts needed to rank a project and to describe it in one line."""

    project: Project
    rules: list[Rule] = field(default_factory=list)
    day: str = ""  # when a page last changed
    logged: tuple[str, str] = ("", "")  # the last log entry, which breaks a tie on `day`
    next_step: str = ""
    is_readable: bool = True


def ranked_summaries(workspace: Workspace) -> list[ProjectSummary]:
    """Summarises the projects that are not archived: the pinned, then the most recently active."""
    found = [summary_of(project) for project in workspace.active]
    others = (summary for summary in found if not summary.project.pinned)
    by_recency = sorted(others, key=lambda summary: (summary.day, summary.logged), reverse=True)
    return [*(summary for summary in found if summary.project.pinned), *by_recency]


def summary_of(project: Project) -> ProjectSummary:
    def read(snapshot: Snapshot) -> ProjectSummary:
        # `init` writes the architecture page, and that is no sign of work.
        day = snapshot.last_updated(not_type="architecture")
        entries = (next(newest_entries(snapshot, layer), None) for layer in LAYERS)
        logged = max(((entry.date, entry.id) for entry in entries if entry), default=("", ""))
        rules = rules_of(snapshot, project.name)
        return ProjectSummary(project, rules, sanitised(day, 10), logged, _next_step(snapshot))

    try:
        return reading(project.location, read)
    except HubError:
        return ProjectSummary(
            project, next_step="its hub, and its rules, cannot be read", is_readable=False
        )


def projects_text(
    workspace: Workspace, shared: ProjectSummary, ranked: list[ProjectSummary], budget: int
) -> str:
    readable = [summary for summary in ranked if summary.is_readable]
    detailed = readable[: IN_FULL if len(ranked) > FEW_PROJECTS else None]
    shown = [
        *(_section(workspace, summary, _TOP) for summary in detailed[:IN_FULL]),
        *([_section(workspace, shared, _SHARED)] if shared.is_readable else []),
        *(_section(workspace, summary, _REST) for summary in detailed[IN_FULL:]),
    ]
    names = {summary.project.name for summary in detailed}
    others = [] if shared.is_readable else [shared]
    others += (summary for summary in ranked if summary.project.name not in names)
    spare = budget - size(fit([*shown, _one_line_each(others, 0)], sys.maxsize))
    return fit([*shown, _one_line_each(others, spare)], budget)


def changes_across(workspace: Workspace, since: date) -> list[Section]:
    """Returns a section of changed rules, and a section in which projects' pages take turns."""
    rules: list[str] = []
    turns: list[tuple[int, str]] = []
    beyond = 0
    for project in workspace.hubs:
        own_rules, *rest = _changes(project, since)
        rules += _merged_lines(project, [own_rules])
        turns += enumerate(_merged_lines(project, rest))
        beyond += sum(section.beyond for section in [own_rules, *rest])
    lines = [line for _, line in sorted(turns, key=lambda turn: turn[0])]
    command = f"hub log --since {since}"
    return [
        Section("Rules", rules, Importance.RULES, command),
        Section("Pages", lines, Importance.BRAIN_LOG, command, beyond),
    ]


def changed_rules(shared: Project, since: date) -> list[Section]:
    lines = _merged_lines(shared, _changes(shared, since)[:1])
    return [Section("Shared rules", lines, Importance.RULES, "hub context")]


def _changes(project: Project, since: date) -> list[Section]:
    try:
        return reading(project.location, lambda hub: changed_sections(hub, since, project.name))
    except HubError:
        return [Section("", ["- its hub cannot be read"], 0, "")]


def _section(workspace: Workspace, summary: ProjectSummary, importance: int) -> Section:
    project, folder = summary.project, sanitised(workspace.folder_of(summary.project))

    def read(snapshot: Snapshot) -> list[Section]:
        return [handoff_section(snapshot), *sections(snapshot, project.name)]

    own = sorted(reading(project.location, read), key=lambda section: -section.importance)
    lines, beyond = _merged_lines(project, own), sum(section.beyond for section in own)
    if project == workspace.shared:
        return Section("Shared by all projects", lines, importance, "hub list", beyond)
    place = f" in `{folder}/`" if folder != project.name else ""
    heading = f"{project.name}{place} ({_activity(summary)})"
    command = f"hub -C {shlex.quote(folder)} context"
    essential = _LEAST_LINES if importance == _TOP else 1
    return Section(heading, lines, importance, command, beyond, essential)


def _merged_lines(project: Project, own: list[Section]) -> list[str]:
    """Returns the sections' lines without headings. Each starts with the project and a label."""
    labelled = (f"{s.label} {line.removeprefix('- ')}".lstrip() for s in own for line in s.lines)
    return [f"- {project.name}: {line}" for line in labelled]


def _one_line_each(others: list[ProjectSummary], spare: int) -> Section:
    """Gives each project a line. The first lines add the next step, within `spare` bytes."""
    lines = []
    for summary in others:
        text = (summary.day or "no work yet") if summary.is_readable else summary.next_step
        if summary.is_readable and summary.next_step:
            spare -= size(next_step := f", {summary.next_step}")
            text += next_step if spare >= 0 else ""
        lines.append(f"- {summary.project.name}: {text}")
    heading = "Other projects, by last activity (`hub -C PROJECT context`)"
    return Section(heading, lines, _ONE_LINERS, "hub log", essential=len(lines))


def _activity(summary: ProjectSummary) -> str:
    activity = f"last active {summary.day}" if summary.day else "no work yet"
    return f"pinned, {activity}" if summary.project.pinned else activity


def _next_step(snapshot: Snapshot) -> str:
    session = current(snapshot)
    if session is None or not session.is_live:
        return ""
    key = "blocker" if is_blocker(session.parts.get("blocker", "")) else "next"
    text = handoff_openings(snapshot, session)[key]
    return f"{key}: {quoted(text, 60)}" if key in session.parts else ""
