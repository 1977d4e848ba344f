"""The generated views on feature, decision and architecture pages, and the list of all views.

To add a view, write a function that returns a `Listing`, and list it in `all_views`. The
architecture page's view of the code is in `hub.reconcile`.
"""

from dataclasses import replace
from functools import cache, partial

from hub.common.names import is_safe_name
from hub.markdown.escape import code_span, literal
from hub.markdown.links import wikilink
from hub.schema.page import Page, gravest_first, list_of, readiness_of, text_of
from hub.store.excerpts import excerpts
from hub.store.project_folders import openspec_root, project_link
from hub.store.snapshot import FEATURE_KEYS, Snapshot
from hub.views.milestone_views import MILESTONE_VIEWS, as_marked, readiness_today
from hub.views.relations import pages_about
from hub.views.view import GUESS, Listing, View, bullet

_LATEST_CHANGES = 5
_TYPES_WITH_OWN_VIEW = ("feedback", "bug", "decision", "risk", "open-question")


@cache
def all_views() -> tuple[View, ...]:
    """Returns every view. A page shows its views in this order."""
    return (
        View(
            "build",
            "feature",
            "Where the build is",
            _build,
            has_plain_items=True,
            steady_part=as_marked,
        ),
        View("code", "feature", "Source files", _code),
        View("feedback", "feature", "Feedback", partial(_pages_of_type, "feedback")),
        View("bugs", "feature", "Bugs", partial(_pages_of_type, "bug")),
        View("decisions", "feature", "Decisions", partial(_pages_of_type, "decision")),
        View("risks", "feature", "Risks", partial(_pages_of_type, "risk")),
        View("questions", "feature", "Open questions", partial(_pages_of_type, "open-question")),
        View("related", "feature", "", _related),
        *MILESTONE_VIEWS,
        View("alternatives", "decision", "", _alternatives, optional=True, has_plain_items=True),
        View("source", "decision", "", _source, optional=True),
        View(
            "features",
            "architecture",
            "Features with no source files yet",
            _features_without_code,
            shows=("feature",),
        ),
        View(
            "decisions",
            "architecture",
            "Project-wide decisions",
            _project_wide_decisions,
            shows=("decision",),
        ),
    )


def _build(snapshot: Snapshot, feature: Page) -> Listing:
    lines = [f"- Status: {literal(feature.status)}"] if feature.status else []
    for milestone, state in readiness_of(feature).items():
        name = wikilink(milestone) if is_safe_name(milestone) else literal(milestone)
        today = readiness_today(snapshot, feature, snapshot.linked(milestone), state)
        lines.append(f"- For {name}: {today}")
    lines += (_spec_line(snapshot, feature, name) for name in list_of(feature, "capabilities"))
    if latest := list_of(feature, "changes")[::-1][:_LATEST_CHANGES]:
        lines.append(f"- Latest changes: {', '.join(map(code_span, latest))}")
    return Listing(lines, cap=30)


def _spec_line(snapshot: Snapshot, feature: Page, capability: str) -> str:
    """Links to the spec. The requirements live there, so the page does not copy them."""
    spec = f"{openspec_root(snapshot)}/specs/{capability}/spec.md"
    link = project_link(snapshot, feature, spec)
    return f"- Requirements: {link or f'{code_span(capability)} has no spec at present'}"


def _code(snapshot: Snapshot, feature: Page) -> Listing:
    lines = [f"- {code_span(path)}" for path in list_of(feature, "code")]
    return Listing(lines, empty="_None recorded yet._", cap=30)


def _pages_of_type(type: str, snapshot: Snapshot, feature: Page) -> Listing:
    """Lists the pages of a type that name the feature: open first, then gravest, then newest."""
    pages, guesses = pages_about(snapshot, [feature], type, only_open=type == "open-question")
    known = snapshot.schema.types.get(type)
    ordered = sorted(gravest_first(pages), key=lambda p: bool(known and p.status in known.closed))
    parts = _parts_about(snapshot, feature, pages)
    shown = (replace(p, title=parts[p.path]) if parts.get(p.path) else p for p in ordered)
    return Listing([_line(page, page.path in guesses) for page in shown])


def _parts_about(snapshot: Snapshot, feature: Page, pages: list[Page]) -> dict[str, str]:
    """For each paste that names several features, returns its sentences about this feature."""
    paths = [p.path for p in pages if "raw" in p.meta and _feature_count(p) > 1]
    by_path = excerpts(snapshot, paths) if paths else {}
    return {path: excerpt.part_about(feature) for path, excerpt in by_path.items()}


def _feature_count(page: Page) -> int:
    return sum(len(list_of(page, key)) for key in FEATURE_KEYS)


def _related(snapshot: Snapshot, feature: Page) -> Listing:
    others = [name for name in snapshot.schema.types if name not in _TYPES_WITH_OWN_VIEW]
    pages, guesses = pages_about(snapshot, [feature], *others) if others else ([], set())
    lines = [
        bullet(page, page.type, page.status, GUESS if page.path in guesses else "")
        for page in sorted(pages, key=lambda page: others.index(page.type))
    ]
    return Listing(lines, header="## Related\n", empty="")


def _line(page: Page, guessed: bool) -> str:
    tone = text_of(page, "severity") or text_of(page, "sentiment")
    return bullet(page, tone, page.status, GUESS if guessed else "")


def _alternatives(snapshot: Snapshot, decision: Page) -> Listing:
    # The heading is inside the view, so that a decision without alternatives shows neither.
    lines = [f"- {literal(option)}" for option in list_of(decision, "alternatives")]
    return Listing(lines, header="## Rejected options\n", empty="", cap=50)


def _source(snapshot: Snapshot, decision: Page) -> Listing:
    """Links a drafted decision to its design.md. This is a view because archiving moves it."""
    path = text_of(decision, "source")
    lines = [f"Source: {project_link(snapshot, decision, path) or code_span(path)}"] if path else []
    return Listing(lines, empty="")


def _features_without_code(snapshot: Snapshot, architecture: Page) -> Listing:
    features = snapshot.pages("feature", only_open=True)
    names = sorted(feature.name for feature in features if not list_of(feature, "code"))
    return Listing([f"- [[{name}]]" for name in names], empty="_None._", cap=30)


def _project_wide_decisions(snapshot: Snapshot, architecture: Page) -> Listing:
    decisions = snapshot.pages("decision", only_open=True)
    return Listing([bullet(d, d.status) for d in decisions if not list_of(d, "features")], cap=30)
