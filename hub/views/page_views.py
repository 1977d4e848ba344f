"""A feature's page: its state, its files, and everything that names it."""

from dataclasses import replace
from functools import partial

from hub.common.names import is_safe_name
from hub.markdown.escape import code_span, literal
from hub.markdown.links import wikilink
from hub.schema.page import Page, gravest_first, list_of, readiness_of, text_of
from hub.store.excerpts import excerpts
from hub.store.project_folders import openspec_root, project_link
from hub.store.snapshot import FEATURE_KEYS, Snapshot
from hub.views.relations import concerning
from hub.views.view import GUESS, Listing, View, bullet

_LATEST_CHANGES = 5
_OWN_VIEW = ("feedback", "bug", "decision", "risk", "open-question")


def _build(snapshot: Snapshot, feature: Page) -> Listing:
    lines = [f"- Status: {literal(feature.status)}"] if feature.status else []
    for milestone, state in readiness_of(feature).items():
        name = wikilink(milestone) if is_safe_name(milestone) else literal(milestone)
        lines.append(f"- For {name}: {literal(state)}")
    lines += (_spec_line(snapshot, feature, name) for name in list_of(feature, "capabilities"))
    if latest := list_of(feature, "changes")[::-1][:_LATEST_CHANGES]:
        lines.append(f"- Latest changes: {', '.join(map(code_span, latest))}")
    return Listing(lines, cap=30)


def _spec_line(snapshot: Snapshot, feature: Page, capability: str) -> str:
    """The spec is the home of the requirements, so the page only points to it."""
    spec = f"{openspec_root(snapshot)}/specs/{capability}/spec.md"
    link = project_link(snapshot, feature, spec)
    return f"- Requirements: {link or f'{code_span(capability)} has no spec at present'}"


def _code(snapshot: Snapshot, feature: Page) -> Listing:
    lines = [f"- {code_span(path)}" for path in list_of(feature, "code")]
    return Listing(lines, empty="_None recorded yet._", cap=30)


def _naming(type: str, snapshot: Snapshot, feature: Page) -> Listing:
    """Open pages first, the gravest and then the newest on top."""
    pages, guesses = concerning(snapshot, [feature], type, only_open=type == "open-question")
    known = snapshot.schema.types.get(type)
    ordered = sorted(gravest_first(pages), key=lambda p: bool(known and p.status in known.closed))
    parts = _parts_about(snapshot, feature, pages)
    shown = (replace(p, title=parts[p.path]) if parts.get(p.path) else p for p in ordered)
    return Listing([_line(page, page.path in guesses) for page in shown])


def _parts_about(snapshot: Snapshot, feature: Page, pages: list[Page]) -> dict[str, str]:
    """Of each paste that was split among several features, the sentences about this one."""
    paths = [p.path for p in pages if "raw" in p.meta and _feature_count(p) > 1]
    said = excerpts(snapshot, paths) if paths else {}
    return {path: excerpt.part_about(feature) for path, excerpt in said.items()}


def _feature_count(page: Page) -> int:
    return sum(len(list_of(page, key)) for key in FEATURE_KEYS)


def _related(snapshot: Snapshot, feature: Page) -> Listing:
    others = [name for name in snapshot.schema.types if name not in _OWN_VIEW]
    pages, guesses = concerning(snapshot, [feature], *others) if others else ([], set())
    lines = [
        bullet(page, page.type, page.status, GUESS if page.path in guesses else "")
        for page in sorted(pages, key=lambda page: others.index(page.type))
    ]
    return Listing(lines, header="## Related\n", empty="")


def _line(page: Page, guessed: bool) -> str:
    tone = text_of(page, "severity") or text_of(page, "sentiment")
    return bullet(page, tone, page.status, GUESS if guessed else "")


VIEWS = (
    View("build", "feature", "Where the build is", _build, has_plain_items=True),
    View("code", "feature", "Source files", _code),
    View("feedback", "feature", "Feedback", partial(_naming, "feedback")),
    View("bugs", "feature", "Bugs", partial(_naming, "bug")),
    View("decisions", "feature", "Decisions", partial(_naming, "decision")),
    View("risks", "feature", "Risks", partial(_naming, "risk")),
    View("questions", "feature", "Open questions", partial(_naming, "open-question")),
    View("related", "feature", "", _related),
)
