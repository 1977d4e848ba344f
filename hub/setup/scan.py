"""`hub init --scan`: proposes a feature page for each feature in the README and design docs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hub.changeset.changeset import Changeset
from hub.changeset.event import PageEvent
from hub.changeset.new_page import make_page, pages_titled
from hub.changeset.result import Result
from hub.codebase.file_kinds import language
from hub.codebase.locate import Mentions
from hub.codebase.repository import Repository
from hub.common.names import slug
from hub.common.phrases import counted, joined
from hub.dispatch.dispatcher import Task, dispatch
from hub.errors import InputError
from hub.markdown.escape import literal, shorten
from hub.markdown.lines import BULLET, heading_line, list_item
from hub.markdown.outline import items, sections, table_rows
from hub.markdown.plain import plain_line
from hub.markdown.structure import mark_code
from hub.markdown.values import Value
from hub.store.location import SCHEMA, Location
from hub.store.snapshot import Snapshot
from hub.store.source_folder import File, Folder, is_template
from hub.text.secrets import mask_secrets

_MOST_FEATURES = 40
_LONGEST_TITLE = 60
_FEATURES = re.compile(r"(?i)\b(?:features?|capabilities|highlights|what it (?:does|can do))\b")
_NOT_A_LIST = re.compile(
    r"(?i)feature\b(?! (?:overview|list|set|highlights))"
    r"|\b(?:new|cargo|crate|optional|removed) features"
)
_PLANNED = re.compile(r"(?i)\b(?:roadmap|planned|upcoming|coming soon|future)\b")
# The headings and files that every project has, whatever it does.
_GENERIC = re.compile(
    r"(?i)\b(?:install|setup|set up|usage|get(?:ting)? started|quick ?start|require|prerequis"
    r"|licen[cs]|contribut|develop|test|build|deploy|releas|changelog|faq|troubleshoot|support"
    r"|acknowledg|credit|author|thank|sponsor|contents|overview|intro|about|why|motivation|status"
    r"|example|document|config|architect|structure|stack|security|communit|contact|link|readme"
    r"|index|conduct|background|goal|glossary|reference|screenshot|demo|migrat|upgrad|limitation"
    r"|see also|help|run|design$|notes?$|summary|open question|alternative|how it works"
    r"|donat|download|dependenc|maintain|performance|benchmark|welcome|purpose|caveat|history|more"
    r"|updat|uninstall|guide|information|version|citation|related|todo|\d+\.\d)|\?$"
)
_DESIGN_FOLDERS = {"design", "designs", "features", "specs", "rfcs", "rfc", "proposals", "prd"}
_DESIGN_WORDS = r"(?:design(?: doc(?:ument)?| notes)?|spec(?:ification)?|proposal|rfc(?:[ -]?\d+)?)"
_DESIGN_TITLE = re.compile(rf"(?i)^(?:{_DESIGN_WORDS}|feature) ?[:—–] *|[ :—–-]+{_DESIGN_WORDS}$")
_DESIGN_NAME = re.compile(r"(?i)(?<![a-z])(?:design|spec(?:ification)?|rfc)(?![a-z])")
_LIST_LABEL = re.compile(rf"(?m)^\*\*([^*\n]{{1,60}}?):?\*\*:?[ \t]*\n(?=\s*{BULLET} )")
_LEAD = re.compile(r"[^\w*\[`]{0,6}\*\*(.+?)\*\*|([^\n]{2,60}?)(?::| [—–-]) ", re.DOTALL)
_WORD_START = re.compile(r"(?<![a-z])[a-z]{4}")
_END_OF_TITLE = re.compile(rf"[.;,(] |\s\(|\n\s*{BULLET} ")
_DONE = re.compile(r"(?im)^\W{0,6}status\W{1,9}(?:implemented|shipped|done|released|complete)")


@dataclass(frozen=True)
class Proposal:
    title: str
    text: str
    source: str
    is_built: bool


class _Listed(NamedTuple):
    title: str
    text: str
    is_ticked: bool | None = None  # None if it has no checkbox


def scan(location: Location, *, dry_run: bool) -> Result:
    """Write the proposed pages. Paths in the result start at the project's root, as in `init`."""
    result = _propose(location, dry_run=dry_run)
    if any(location.project.glob("openspec/specs/*/spec.md")):
        note = "`hub archive --all` makes a feature of each of OpenSpec's specs."
        return replace(result, notes=[*result.notes, note])
    return result


def proposals(project: Path) -> list[Proposal]:
    """The features that the project's documents describe. Those with one title are merged."""
    top = Folder(project)
    sources = [path for path in Repository(project).files if language(path)]
    readmes = _read_masked(
        top, [name for name in top.pages if name.lower().startswith("readme.")][:1]
    )
    found = [proposal for file in readmes for proposal in _listed_in(_with_list_headings(file))]
    found = found or [proposal for file in readmes for proposal in _sections_of(file, sources)]
    for file in _read_masked(top, _documents(top)):
        found += _listed_in(file) or _subject_of(file)
    by_name: dict[str, Proposal] = {}
    for proposal in (proposal for proposal in found if slug(proposal.title)):
        first = by_name.setdefault(slug(proposal.title), proposal)
        if proposal.text not in first.text:
            by_name[slug(proposal.title)] = replace(first, text=f"{first.text}\n\n{proposal.text}")
    # In a project with no code, the README describes plans.
    chosen = list(by_name.values())[:_MOST_FEATURES]
    return chosen if sources else [replace(proposal, is_built=False) for proposal in chosen]


def _documents(top: Folder) -> list[str]:
    doc_folders = (
        f for f in top.folders if f.root.name.lower() in {"doc", "docs", *_DESIGN_FOLDERS}
    )
    below = [f"{folder.root.name}/{path}" for folder in doc_folders for path in folder.all_pages()]
    named = [name for name in top.pages if re.match(r"(?i)design|spec|features|roadmap|prd", name)]
    return [*named, *below][:500]


def _read_masked(top: Folder, paths: list[str]) -> list[File]:
    files = []
    for path in paths:
        try:
            text = top.read(path).document.text
        except InputError:
            continue
        files.append(File(path, mask_secrets(text)[0].encode()))
    return files


def _with_list_headings(readme: File) -> File:
    """The README with each bold line above a list made a heading.

    Other documents are left as they are, because there such a line usually marks details.
    """
    return File(readme.path, _LIST_LABEL.sub(r"###### \1\n", readme.document.text).encode())


def _listed_in(file: File) -> list[Proposal]:
    """The items under a heading such as "Features" or "Roadmap"."""
    document = file.document
    found: list[Proposal] = []
    for heading in document.structure.headings:
        is_planned = bool(_PLANNED.search(heading.text))
        is_list = is_planned or _FEATURES.search(heading.text)
        if not is_list or len(heading.text.split()) > 4 or _NOT_A_LIST.search(heading.text):
            continue
        text = sections(document.text[heading.end :], max(heading.level, 1))[0]
        found += (
            Proposal(title, description, file.path, not is_planned if ticked is None else ticked)
            for title, description, ticked in _entries(text, min(heading.level + 1, 6))
        )
    return found


def _entries(text: str, level: int) -> Iterator[_Listed]:
    """The features under headings, in a list or in a table."""
    lead, parts = sections(text, level)
    for item in items(lead):
        task = list_item(f"- {item}")
        item = (task.text if task else item).partition("\n\n")[0]
        named = _LEAD.match(item)
        title = (named[1] or named[2]) if named else _END_OF_TITLE.split(item)[0]
        yield _Listed(
            _title(title), plain_line(item, keep_code=True), task.is_ticked if task else None
        )
    for row in table_rows(lead)[1:]:
        yield _Listed(_title(row[0]), plain_line(" ".join(row[1:]) or row[0], keep_code=True))
    for heading, below in parts:
        if not _FEATURES.search(heading) and not _PLANNED.search(heading):
            yield _Listed(_title(heading), _opening(below))


def _sections_of(readme: File, sources: list[str]) -> Iterator[Proposal]:
    """One feature per README section, for a README that has no list of features.

    If the project has code, a word of the heading must start like a word in a file's path.
    """
    named = set(_WORD_START.findall(" ".join(sources).lower()))
    for heading, text in sections(readme.document.body)[1]:
        is_own = heading != readme.document.title and not _GENERIC.search(heading)
        is_in_code = not sources or named.intersection(_WORD_START.findall(heading.lower()))
        if is_own and is_in_code and (description := _opening(text)):
            yield Proposal(_title(heading), description, readme.path, is_built=True)


def _subject_of(file: File) -> list[Proposal]:
    """The one feature that a design document is about. Nothing for any other document."""
    written = file.document.title
    title = _title(_DESIGN_TITLE.sub("", written))
    is_design = (
        _DESIGN_FOLDERS & set(file.parents)
        or _DESIGN_TITLE.search(written)
        or _DESIGN_NAME.search(file.stem)
    )
    if not is_design or is_template(file) or _GENERIC.match(title) or _GENERIC.match(file.stem):
        return []
    is_built = bool(_DONE.search(file.document.text))
    return [Proposal(title, _opening(file.document.body), file.path, is_built)]


def _title(markdown: str) -> str:
    bare = plain_line(markdown)
    words = re.sub(r"^(?::\w+: *|[^\w.]+|\d+[.)] )+", "", bare)
    return shorten(words.rstrip(" .:!"), _LONGEST_TITLE)


def _opening(text: str) -> str:
    """The first paragraph that is prose, or else the first list."""
    marked = mark_code(text.split("\n"))
    lines = ("" if is_code or heading_line(line) else line for line, is_code in marked)
    blocks = [block.strip() for block in re.split(r"\n\s*\n", "\n".join(lines))]
    prose = (
        block
        for block in blocks
        if re.match(r"[\w*_`\[]", block) and not re.match(r"\[!|\W*\w+(?: \w+)?\W{0,2}:", block)
    )
    return shorten(plain_line(next(prose, "") or "; ".join(items(text)[:8]), keep_code=True), 600)


def _propose(location: Location, *, dry_run: bool) -> Result:
    found = proposals(location.project)
    if not found:
        note = "The README and design documents name no feature. Declare them with `hub feature`."
        return Result(trigger="scan", notes=[note], details={"proposed": []})
    if location.read(SCHEMA) is None:
        titles = [proposal.title for proposal in found]
        note = f"It would propose {counted(len(found), 'feature')}: {joined(titles)}."
        return Result(trigger="scan", notes=[note], details={"proposed": titles})
    task = Task("scan", lambda snapshot: _write(snapshot, found))
    result = dispatch(location, [task], dry_run=dry_run)[0]
    folder = PurePosixPath(location.folder)
    changed = [replace(c, path=str(folder / c.path)) for c in result.changed]
    return replace(result, changed=changed)


def _write(snapshot: Snapshot, found: list[Proposal]) -> Changeset:
    changes, project = Changeset(snapshot, log_title="Proposed features"), snapshot.location.project
    mentions = Mentions(Repository(project))
    statuses, made = snapshot.schema.type("feature").statuses, []
    for proposal in found:
        is_shipped = proposal.is_built and "shipped" in statuses
        event = PageEvent(
            title=proposal.title, trust="inferred", status="shipped" if is_shipped else ""
        )
        if pages_titled(changes, "feature", event):
            continue
        code: list[Value] = [*sorted(mentions.files(proposal.text) - {proposal.source})]
        values: dict[str, Value] = {
            "code": code,
            "inferred": ["status", "code"] if code else ["status"],
            "imported_from": proposal.source,
        }
        text = "\n\n".join(map(literal, proposal.text.split("\n\n")))
        make_page(changes, "feature", event, values, {"text": text.strip()})
        made.append(proposal.title)
    if made:
        changes.notes.append(
            f"Proposed {counted(len(made), 'feature')}, with `trust: inferred`: {joined(made)}. "
            "Correct them, and `hub retire` any that is not a feature."
        )
    changes.subject, changes.details["proposed"] = "", made
    return changes
