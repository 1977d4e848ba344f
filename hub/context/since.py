"""`hub context --since`: what has changed since a day, for an agent that has the rest."""

from datetime import date

from hub.context.quotes import link, quoted, sanitised
from hub.context.rules import LONGEST_RULE
from hub.context.sections import Importance, Section
from hub.context.state import handoff_section
from hub.schema.page import Page, state_of, text_of
from hub.store.queries import Filters
from hub.store.snapshot import Snapshot

_MOST_PAGES = 80


def changed_sections(snapshot: Snapshot, since: date, project: str = "") -> list[Section]:
    """Returns the sections of what changed. The first one holds the rules."""

    def section(heading: str, importance: int, type: str, filters: Filters) -> Section:
        filters["updated_since"] = since
        pages = snapshot.pages(type, order="updated", limit=_MOST_PAGES, **filters)
        beyond = snapshot.count(type, **filters) - len(pages)
        lines = [_line(page, project) for page in pages]
        return Section(heading, lines, importance, f"hub log --since {since}", beyond)

    return [
        section("Rules", Importance.RULES, "rule", {}),
        handoff_section(snapshot, since),
        section("Brain", Importance.BRAIN_LOG, "", {"layer": "brain", "not_type": "rule"}),
        section(
            "Wiki", Importance.WIKI_LOG, "", {"layer": "wiki", "not_type": ("rule", "handoff")}
        ),
    ]


def _line(page: Page, project: str) -> str:
    facts = sanitised(f"{text_of(page, 'last_updated')} {page.type}, {state_of(page)}", 60)
    title = quoted(page.title, LONGEST_RULE) if page.type == "rule" else quoted(page.title)
    return f"- {facts}: {title} {link(page, project)}"
