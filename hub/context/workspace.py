"""The state of a workspace: a few projects in full, and a line for each of the others."""

import shlex
import sys
from dataclasses import dataclass, field
from datetime import date

from hub.context.rules import Rule, rules_of
from hub.context.sections import Importance, Section, fit, opening_words, plain, quoted, size
from hub.context.since import changed_sections
from hub.context.state import handoff_section, sections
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
# The importance of the sections of a workspace.
_ONE_LINERS, _TOP, _SHARED, _REST = 4, 3, 2, 1


@dataclass(frozen=True)
class Glance:
    """What it takes to rank a project, and to give it one line."""

    project: Project
    rules: list[Rule] = field(default_factory=list)
    day: str = ""  # when a page last changed
    logged: tuple[str, str] = ("", "")  # the last log entry, which orders one day's projects
    news: str = ""
    is_readable: bool = True


def glances(workspace: Workspace) -> list[Glance]:
    """The active projects: the pinned, then the most recently active."""
    found = [glance(project) for project in workspace.active]
    others = (one for one in found if not one.project.pinned)
    by_recency = sorted(others, key=lambda one: (one.day, one.logged), reverse=True)
    return [*(one for one in found if one.project.pinned), *by_recency]


def glance(project: Project) -> Glance:
    def read(snapshot: Snapshot) -> Glance:
        # `init` writes the architecture page, and that is no sign of work.
        query = """SELECT max(json_extract(meta, '$.last_updated')) FROM pages
                   WHERE type != 'architecture'"""
        (day,) = snapshot.cache.db.execute(query).fetchone()
        entries = (next(newest_entries(snapshot, layer), None) for layer in LAYERS)
        logged = max(((entry.date, entry.id) for entry in entries if entry), default=("", ""))
        rules = rules_of(snapshot, project.name)
        return Glance(project, rules, plain(str(day or ""), 10), logged, _news(snapshot))

    try:
        return reading(project.location, read)
    except HubError:
        return Glance(project, news="its hub, and its rules, cannot be read", is_readable=False)


def projects_text(workspace: Workspace, shared: Glance, ranked: list[Glance], budget: int) -> str:
    readable = [one for one in ranked if one.is_readable]
    detailed = readable[: IN_FULL if len(ranked) > FEW_PROJECTS else None]
    shown = [
        *(_section(workspace, one, _TOP) for one in detailed[:IN_FULL]),
        *([_section(workspace, shared, _SHARED)] if shared.is_readable else []),
        *(_section(workspace, one, _REST) for one in detailed[IN_FULL:]),
    ]
    names = {one.project.name for one in detailed}
    others = [] if shared.is_readable else [shared]
    others += (one for one in ranked if one.project.name not in names)
    spare = budget - size(fit([*shown, _one_line_each(others, 0)], sys.maxsize))
    return fit([*shown, _one_line_each(others, spare)], budget)


def changes_across(workspace: Workspace, since: date) -> list[Section]:
    """One list of rules and one of all the rest, in which projects take turns."""
    rules: list[str] = []
    turns: list[tuple[int, str]] = []
    beyond = 0
    for project in workspace.hubs:
        own_rules, *rest = _changes(project, since)
        rules += _run_together(project, [own_rules])
        turns += enumerate(_run_together(project, rest))
        beyond += sum(section.beyond for section in [own_rules, *rest])
    lines = [line for _, line in sorted(turns, key=lambda turn: turn[0])]
    command = f"hub log --since {since}"
    return [
        Section("Rules", rules, Importance.RULES, command),
        Section("Pages", lines, Importance.BRAIN_LOG, command, beyond),
    ]


def changed_rules(shared: Project, since: date) -> list[Section]:
    lines = _run_together(shared, _changes(shared, since)[:1])
    return [Section("Shared rules", lines, Importance.RULES, "hub context")]


def _changes(project: Project, since: date) -> list[Section]:
    try:
        return reading(project.location, lambda hub: changed_sections(hub, since, project.name))
    except HubError:
        return [Section("", ["- its hub cannot be read"], 0, "")]


def _section(workspace: Workspace, one: Glance, importance: int) -> Section:
    project, folder = one.project, plain(workspace.folder_of(one.project))

    def read(snapshot: Snapshot) -> list[Section]:
        return [handoff_section(snapshot), *sections(snapshot, project.name)]

    own = sorted(reading(project.location, read), key=lambda section: -section.importance)
    lines = _run_together(project, own)
    if project == workspace.shared:
        return Section("Shared by all projects", lines, importance, "hub list")
    place = f" in `{folder}/`" if folder != project.name else ""
    heading = f"{project.name}{place} ({_standing(one)})"
    command = f"hub -C {shlex.quote(folder)} context"
    essential = _LEAST_LINES if importance == _TOP else 1
    return Section(heading, lines, importance, command, essential=essential)


def _run_together(project: Project, own: list[Section]) -> list[str]:
    """Their lines, each with the project and its section's label in place of a heading."""
    labelled = (f"{s.label} {line.removeprefix('- ')}".lstrip() for s in own for line in s.lines)
    return [f"- {project.name}: {line}" for line in labelled]


def _one_line_each(others: list[Glance], spare: int) -> Section:
    """The most recent also say what is next, as far as there are bytes to spare."""
    lines = []
    for one in others:
        said = (one.day or "no work yet") if one.is_readable else one.news
        if one.is_readable and one.news:
            spare -= size(news := f", {one.news}")
            said += news if spare >= 0 else ""
        lines.append(f"- {one.project.name}: {said}")
    heading = "Other projects, by last activity (`hub -C PROJECT context`)"
    return Section(heading, lines, _ONE_LINERS, "hub log", essential=len(lines))


def _standing(one: Glance) -> str:
    activity = f"last active {one.day}" if one.day else "no work yet"
    return f"pinned, {activity}" if one.project.pinned else activity


def _news(snapshot: Snapshot) -> str:
    session = current(snapshot)
    parts = session.parts if session and session.is_live else {}
    key = "blocker" if is_blocker(parts.get("blocker", "")) else "next"
    return f"{key}: {quoted(opening_words(parts[key]), 60)}" if key in parts else ""
