"""Parses one decision record in any usual style: Nygard, MADR, log4brains or bold labels."""

import re

from hub.exchange.importer.entry import Entry, set_status
from hub.exchange.importer.file_to_entry import day_in, entry_from
from hub.exchange.importer.record_lineage import number_alias, read_lineage
from hub.exchange.importer.status_history import current_status, first_day, status_column
from hub.markdown.document import Document
from hub.markdown.escape import shorten
from hub.markdown.lines import BULLET
from hub.markdown.outline import items, sections, table_rows, trimmed, under_headings
from hub.markdown.plain import plain_line
from hub.markdown.structure import Heading, blank, scan
from hub.store.source_folder import File

_HEADINGS = {
    **{name.lower(): name for name in ("Context", "Decision", "Why", "Consequences")},
    "failure mode": "Failure mode",
    **dict.fromkeys(("never", "do not"), "Never"),
    **dict.fromkeys(("reasoning", "rationale"), "Why"),
    **dict.fromkeys(("alternatives", "rejected"), "Alternatives"),
}
_FILE_NUMBER = re.compile(r"(?:adr[-_ ]?)?(\d{1,5})(?!\d|-\d\d-\d\d)", re.IGNORECASE)
_TITLE_PREFIX = re.compile(
    r"\[?(?:ADR[-_ ]?#?(\d{1,5})\]?\s*[.:—–-]?|(\d{1,5})(?:[.:]| [—–-])"
    r"|(0\d{2,4})|ADR:|Decision:)\s+",
    re.IGNORECASE,
)
_BEFORE_FIELD_NAME = rf"(?im)^(?:(?:{BULLET}|[>|]) +)?[*_]{{0,2}}"
_AFTER_FIELD_NAME = r"[*_]{0,2} ?[:|][*_]{0,2}[ \t]*(\S.*)\n?"
# Headings that may stand above a record's title, and those that follow it.
_ABOVE_TITLE = re.compile(
    r"(?i)[\W\d]*(?:status(?::.*)?|(?:date|authors?|deciders|metadata)[\W\d]*)"
)
_BELOW_TITLE = re.compile(r"(?i)[\W\d]*(?:title|summary|context|decision|consequences)\W*")
_TITLE_SECTION = re.compile(r"(?im)^#+ +Title:? *\n\s*([^#\s].*)\n?")
_OPTIONS = re.compile(r"(?i)considered options|options considered|alternatives|rejected options")
_CHOSEN = re.compile(r"(?im)^[*_]{0,2}Chosen option\W{1,6}(.{1,300}?)(?:[\"”*]{0,3},? because|$)")


def decision_from(file: File) -> Entry:
    decision = entry_from(file, "decision", _title_heading)
    if not _title_heading(file.document) and (section := _TITLE_SECTION.search(decision.body)):
        decision.title = plain_line(section[1], keep_code=True)
        _remove(decision, *section.span())
    numbered = _FILE_NUMBER.match(file.stem)
    return read_record(decision, numbered[1] if numbered else "")


def read_record(decision: Entry, number: str = "") -> Entry:
    """Move the number, date, status, lineage and rejected options into the entry's fields."""
    if prefix := _TITLE_PREFIX.match(decision.title):
        decision.title = decision.title[prefix.end() :]
        number = number or prefix[1] or prefix[2] or prefix[3]
    if number:
        decision.aliases += [f"ADR-{number}", number_alias(number)]
    read_lineage(decision)
    _take_date(decision)
    _take_status(decision)
    decision.body = trimmed(under_headings(decision.body, _HEADINGS))
    decision.add("alternatives", *_rejected_options(decision.body))
    if not decision.status and "original_status" not in decision.values:
        # A record with an outcome but no status is assumed to be accepted.
        is_decided = re.search(r"(?im)^#+ +(?:decision|outcome)", decision.body)
        decision.status = "accepted" if is_decided else "proposed"
        decision.add("inferred", "status")
    if decision.superseded_by:
        decision.status = "superseded"
    return decision


def _title_heading(document: Document) -> Heading | None:
    """The first heading that is not about the status or the date, if it looks like a title."""
    headings = (h for h in document.structure.headings if not _ABOVE_TITLE.fullmatch(h.text))
    first = next(headings, None)
    if first is None or _BELOW_TITLE.fullmatch(first.text):
        return None
    return first if first.level == 1 or first.text.upper().startswith("ADR") else None


def _top_end(body: str) -> int:
    """Where the first section starts that is not about the status or the date."""
    below = (h.start for h in scan(body).headings if not _ABOVE_TITLE.fullmatch(h.text))
    return next(below, len(body))


def _field(decision: Entry, name: str) -> re.Match[str] | None:
    """The `Name: value` line above the first section. Further down, such lines are examples."""
    structure, top = scan(decision.body), _top_end(decision.body)
    pattern = re.compile(_BEFORE_FIELD_NAME + name + _AFTER_FIELD_NAME)
    lines = pattern.finditer(decision.body, 0, top)
    return next((line for line in lines if structure.visible[line.start()] != " "), None)


def _remove(decision: Entry, start: int, end: int) -> None:
    before, after = decision.body[:start], decision.body[end:]
    decision.body = before + (after.lstrip("\n") if before.endswith("\n\n") else after)


def _take_date(decision: Entry) -> None:
    line = _field(decision, "(?:Date|revdate)")
    if line and (day := day_in(plain_line(line[1], keep_code=True), any_language=True)):
        decision.created = day
        if len(line[1].strip()) <= len(day) and "|" not in line[0]:
            _remove(decision, *line.span())
    elif not decision.created:
        decision.created = day_in(_section(decision.body, "date")[0].strip(), any_language=True)


def _take_status(decision: Entry) -> None:
    """Read the status from the frontmatter, a `Status:` line or a Status section."""
    given = decision.values.get("original_status")
    start = end = 0
    if given or decision.status:
        history = "\n".join(map(str, given)) if isinstance(given, list) else str(given or "")
    else:
        history, start, end = _written_status(decision)
    decision.created = decision.created or first_day(history)
    if status := current_status(history):
        set_status(decision, status)
        if given:
            decision.values["original_status"] = given
    # A bare status is removed, as it would go stale. A status with remarks is the author's prose.
    if end and re.fullmatch(r"\s*[\w*]+\s*", history) and "<!--" not in decision.body[start:end]:
        _remove(decision, start, end)


def _written_status(decision: Entry) -> tuple[str, int, int]:
    """The status or its history in the body, and where it starts and ends unless in a table."""
    line, section = _field(decision, "Status"), _section(decision.body, "status(?: history| log)?")
    if line and not line[0].startswith("|"):
        return line[1], *line.span()
    if section[0].strip():
        return section
    column = status_column(decision.body[: _top_end(decision.body)])
    return "\n".join(column) or (line[1] if line else ""), 0, 0


def _section(body: str, name: str) -> tuple[str, int, int]:
    """The text under a heading or a lone label of this name, and where the two start and end."""
    structure = scan(body)
    shown = blank(body, structure.comments)
    ends = [*(heading.start for heading in structure.headings[1:]), len(body)]
    for heading, end in zip(structure.headings, ends, strict=False):
        if named := re.fullmatch(rf"(?i)[\W\d]*{name}(?:\W*|:(.*))", heading.text):
            if named[1]:
                return named[1], heading.start, heading.end
            return shown[heading.end : end], heading.start, end
    label = re.compile(rf"(?im)^[*_]{{0,2}}{name}[*_: ]*\n\s*+((?:[^#\n].*\n?)+)")
    found = label.search(shown, 0, _top_end(body))
    return (found[1], *found.span()) if found else ("", 0, 0)


def _rejected_options(body: str) -> list[str]:
    section = next((part for part in sections(body)[1] if _OPTIONS.search(part.heading)), None)
    if not section:
        return []
    below = [part.heading for part in sections(section.text, 3)[1]]
    listed = below or items(section.text) or [row[0] for row in table_rows(section.text)[1:]]
    options = [
        shorten(plain_line(option.partition("\n")[0], keep_code=True), 120) for option in listed
    ]
    if "option" not in section.heading.lower() or "rejected" in section.heading.lower():
        return options
    # The chosen option is listed with the rest. If it cannot be found, none is called rejected.
    match = _CHOSEN.search(body)
    chosen = _closest(plain_line(match[1], keep_code=True), options) if match else None
    return [option for option in options if option != chosen] if chosen else []


def _closest(chosen: str, options: list[str]) -> str | None:
    from rapidfuzz import fuzz, process, utils

    found = process.extractOne(
        chosen, options, scorer=fuzz.WRatio, processor=utils.default_process, score_cutoff=86
    )
    return found[0] if found else None
