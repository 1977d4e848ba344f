"""What has changed since a day, for an agent that already has the rest."""

from datetime import date

from hub.context.rules import LONGEST_RULE
from hub.context.sections import Importance, Section, link, plain, quoted
from hub.context.state import handoff_section
from hub.schema.page import Page, state_of, text_of
from hub.store.snapshot import Snapshot

_MOST_PAGES = 80
_DAY = "coalesce(json_extract(meta, '$.last_updated'), date)"
_RULES = "type = 'rule'"
_BRAIN = "type != 'rule' AND path LIKE 'brain/%'"
_WIKI = "type NOT IN ('rule', 'handoff') AND path LIKE 'wiki/%'"


def changed_sections(snapshot: Snapshot, since: date, project: str = "") -> list[Section]:
    """The rules' section is the first."""

    def section(heading: str, condition: str, importance: int) -> Section:
        where = f"{condition} AND {_DAY} BETWEEN ? AND '9999'"
        pages, beyond = snapshot.first(_MOST_PAGES, where, f"{_DAY} DESC, name", str(since))
        lines = [_line(page, project) for page in pages]
        return Section(heading, lines, importance, f"hub log --since {since}", beyond)

    return [
        section("Rules", _RULES, Importance.RULES),
        handoff_section(snapshot, since),
        section("Brain", _BRAIN, Importance.BRAIN_LOG),
        section("Wiki", _WIKI, Importance.WIKI_LOG),
    ]


def _line(page: Page, project: str) -> str:
    facts = plain(f"{text_of(page, 'last_updated')} {page.type}, {state_of(page)}", 60)
    title = quoted(page.title, LONGEST_RULE) if page.type == "rule" else quoted(page.title)
    return f"- {facts}: {title} {link(page, project)}"
