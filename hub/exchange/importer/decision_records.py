"""Parses one decision record in any usual style: Nygard, MADR, log4brains or bold labels."""

import re
from collections.abc import Iterator

from hub.exchange.importer.entry import Entry, set_status
from hub.exchange.importer.file_to_entry import day_in, entry_from
from hub.markdown.escape import shorten
from hub.markdown.lines import BULLET
from hub.markdown.outline import items, sections, table_rows, trimmed, under_headings
from hub.markdown.plain import plain_line
from hub.markdown.structure import scan
from hub.store.source_folder import File

_LONGEST_STATEMENT = 500
# Only a line that states a replacement outright counts: "in part supersedes" leaves both in force.
_OPENING = (
    r"(?i)^[\W_]{0,9}(?:status\W{1,6})?(?:(?:accepted|active|deprecated|obsolete)\W{1,4})?"
    r"(?:this (?:adr|decision|record) (?:is |was |has been )?)?"
)
_SUPERSEDED_BY = re.compile(rf"{_OPENING}(?:super[sc]eded|replaced)[ _-]by\b")
_SUPERSEDES = re.compile(rf"{_OPENING}super[sc]edes\b")
_REFERENCE = re.compile(
    r"\[\[(?P<link>[^\[\]|#]+)[^\[\]]*\]\]|\[[^\[\]]*\]\(<?(?P<path>[^()\s#>]+)[^()]*\)"
    r"|(?<![\w-])(?:(?P<file>[\w./-]+\.md\b|\d{3,8}-[a-z][\w-]*)"
    r"|(?:ADR[-_ ]?)?#?(?P<number>\d{1,5})(?![\w-]))",
    re.IGNORECASE,
)
# The words allowed between the references of a list. Any other word ends the list.
_FILLER = re.compile(r"(?i)(?:[\W_]|and|the|adrs?|decisions?|records?)*+")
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
_STATUS_SECTION = re.compile(r"(?im)^(?:#{2,4} +Status:? *|Status *\n-{3,} *)\n\s*([^#\s].*)\n?")
_OPTIONS = re.compile(r"(?i)considered options|options considered|alternatives|rejected options")
_CHOSEN = re.compile(r"(?im)^[*_]{0,2}Chosen option\W{1,6}(.{1,300}?)(?:[\"”*]{0,3},? because|$)")


def decision_from(file: File) -> Entry:
    decision = entry_from(file, "decision")
    numbered = _FILE_NUMBER.match(file.stem)
    return read_record(decision, numbered[1] if numbered else "")


def read_record(decision: Entry, number: str = "") -> Entry:
    """Move the number, date, status, lineage and rejected options into the entry's fields."""
    if prefix := _TITLE_PREFIX.match(decision.title):
        decision.title = decision.title[prefix.end() :]
        number = number or prefix[1] or prefix[2] or prefix[3]
    if number:
        decision.aliases += [f"ADR-{number}", _number_alias(number)]
    _read_lineage(decision)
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


def _read_lineage(decision: Entry) -> None:
    """Find the records that this one replaces, and the one that replaces it."""
    keys = ("status", "superseded_by", "supersedes")
    lines = [f"{key}: {decision.values.get(f'original_{key}', '')}" for key in keys]
    lines += scan(decision.body).visible.split("\n")
    for line in (line for line in lines if len(line) < _LONGEST_STATEMENT):
        if (match := _SUPERSEDED_BY.match(line)) and not decision.superseded_by:
            decision.superseded_by = next(_references(line[match.end() :]), "")
        elif match := _SUPERSEDES.match(line):
            decision.supersedes += _references(line[match.end() :])


def _number_alias(number: str) -> str:
    return f"ADR-{int(number)}"


def _references(text: str) -> Iterator[str]:
    """The records that the text starts by listing.

    For a link, the target counts, since the link's text may have no number or a wrong one.
    """
    done = 0
    for found in _REFERENCE.finditer(text):
        is_a_count = found[0].isdigit() and re.match(r" (?!and\b)[a-z]", text[found.end() :])
        if is_a_count or not _FILLER.fullmatch(text, done, found.start()):
            return
        yield found["link"] or found["path"] or found["file"] or _number_alias(found["number"])
        done = found.end()


def _field(decision: Entry, name: str) -> re.Match[str] | None:
    """The `Name: value` line above the first section. Further down, such lines are examples."""
    structure = scan(decision.body)
    below = (h.start for h in structure.headings if h.text.lower() not in ("status", "date"))
    top = next(below, len(decision.body))
    pattern = re.compile(_BEFORE_FIELD_NAME + name + _AFTER_FIELD_NAME)
    lines = pattern.finditer(decision.body, 0, top)
    return next((line for line in lines if structure.visible[line.start()] != " "), None)


def _remove_line(decision: Entry, line: re.Match[str]) -> None:
    before, after = decision.body[: line.start()], decision.body[line.end() :]
    decision.body = before + (after.lstrip("\n") if before.endswith("\n\n") else after)


def _take_date(decision: Entry) -> None:
    line = _field(decision, "Date")
    if line and (day := day_in(plain_line(line[1], keep_code=True))):
        decision.created = day
        if len(line[1].strip()) <= len(day) and "|" not in line[0]:
            _remove_line(decision, line)


def _take_status(decision: Entry) -> None:
    if decision.status or "original_status" in decision.values:
        return
    line = _field(decision, "Status") or _STATUS_SECTION.search(decision.body)
    if not line or scan(decision.body).visible[line.start()] == " ":
        return
    set_status(decision, line[1].strip("| "))
    # A bare status is removed, as it would go stale. A status with remarks is the author's prose.
    follows = decision.body[line.end() :].lstrip()
    is_alone = line.re is not _STATUS_SECTION or not follows or follows.startswith("#")
    if is_alone and re.fullmatch(r"[\w*]+\s*", line[1]):
        _remove_line(decision, line)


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
