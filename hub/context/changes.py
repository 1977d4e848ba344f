"""What has changed since a day, for an agent that already has the rest."""

from datetime import date

from hub.context.fitting import Section
from hub.context.handoff import handoff_section
from hub.context.quoting import link, plain, quoted
from hub.schema.page import Page, is_retired, text_of
from hub.store.snapshot import Snapshot

_MOST_PAGES = 80
_DAY = "coalesce(json_extract(meta, '$.last_updated'), date)"
_GROUPS = (
    ("Rules", "type = 'rule'", 10),
    ("Brain", "type != 'rule' AND path LIKE 'brain/%'", 5),
    ("Wiki", "type NOT IN ('rule', 'handoff') AND path LIKE 'wiki/%'", 3),
)


def changed_sections(snapshot: Snapshot, since: date, project: str = "") -> list[Section]:
    sections = []
    for heading, condition, importance in _GROUPS:
        clauses = f"WHERE {condition} AND {_DAY} BETWEEN ? AND '9999'"
        order = f"ORDER BY {_DAY} DESC, name LIMIT {_MOST_PAGES}"
        pages = snapshot.select(f"{clauses} {order}", str(since))
        count = snapshot.cache.db.execute(f"SELECT count(*) FROM pages {clauses}", (str(since),))
        lines = [_line(page, project) for page in pages]
        beyond = count.fetchone()[0] - len(pages)
        sections.append(Section(heading, lines, importance, f"hub log --since {since}", beyond))
    return [sections[0], handoff_section(snapshot, since), *sections[1:]]


def _line(page: Page, project: str) -> str:
    state = "retired" if is_retired(page) else page.status
    facts = plain(f"{text_of(page, 'last_updated')} {page.type}, {state}", 60)
    return (
        f"- {facts}: {quoted(page.title, 300 if page.type == 'rule' else 80)} {link(page, project)}"
    )
