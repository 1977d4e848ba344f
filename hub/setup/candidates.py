"""Finds what may be a feature: the README's lists and sections, and the subjects of documents."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from hub.codebase.documents import ProjectDocument
from hub.errors import InputError
from hub.markdown.document import Document
from hub.markdown.escape import shorten
from hub.markdown.lines import BULLET, heading_line, list_item
from hub.markdown.outline import items, sections, table_rows
from hub.markdown.plain import plain_line
from hub.markdown.structure import mark_code
from hub.store.source_folder import File, Folder, is_template
from hub.text.secrets import mask_secrets

_MOST_DOCUMENTS = 500
_LONGEST_TITLE = 60
_MOST_TITLE_WORDS = 6
_HEAD = 1000  # Characters, within which a document states its own status.
_FEWEST_SENTENCE_WORDS = 3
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
_NOT_AN_ENTRY = re.compile(r"(?i)^(?:how|what|why|vision|release|in progress|phase|done|[vq]\d)\b")
# A document on work to do, or on how to do a task, is not a feature.
_NOT_A_THING = re.compile(
    r"(?i)^(?:how|remove|merge|rename|split|refactor|upgrade|fix|using|writing|creating|adding)\b"
    r"|\bguide\b|\b(?:research|plan|strategy|instructions|log|report|review|analysis|style|guidelines"
    r"|checklist|tutorial|practices|concepts|decisions|constraints|migration|model)$"
)
_NOT_ON_A_FEATURE = re.compile(
    r"/(?:\.(?!kiro/)[^/]+|openspec|recipes|tutorials?|how-?tos?|examples?|blog|posts|releases"
    r"|getting.started|dev(?=/[^/]+$)|contributing|plans|tests?|benchmarks?)/"
    r"|/(?:review|research|plan)\b[^/]*$|/specs/\d[^/]*/(?!spec\.|requirements\.|design\.)"
)
_OVERVIEW = re.compile(r"(?i)(?:readme|(?:docs?/)?(?:features|roadmap|prd))\.(?:md|markdown)")
_PART_OF_A_SPEC = re.compile(r"(?i)(?:spec|specification|requirements|design|index)(?: document)?")
_DESIGN_WORDS = (
    r"(?:design(?: doc(?:ument)?| notes)?|spec(?:ification)?|proposal|rfc(?:[ -]?\d+)?"
    r"|architecture|guide|reference|requirements)"
)
_DESIGN_TITLE = re.compile(
    rf"(?i)^(?:feature )?(?:{_DESIGN_WORDS}|feature)[\w-]* ?[:—–] *|[ :—–-]+{_DESIGN_WORDS}$"
)
_DESIGN_NAME = re.compile(r"(?<![a-z])(?:design|spec(?:ification)?|rfc)(?![a-z])")
_LIST_LABEL = re.compile(rf"(?m)^\*\*([^*\n]{{1,60}}?):?\*\*:?[ \t]*\n(?=\s*{BULLET} )")
_LEAD = re.compile(r"[^\w*\[`]{0,6}\*\*(.+?)\*\*|([^\n]{2,60}?)(?::| [—–-]) ", re.DOTALL)
_END_OF_TITLE = re.compile(rf"[.;,(] |\s\(|\n\s*{BULLET} ")
_PROSE = re.compile(r"(?!\[!|(?:import|export) |\W*\w+(?: \w+)?\W{0,2}:|\* )[\w*_`\[]")
_ASIDE = re.compile(r"(?i)^(?:this|these|for|to|see|when|if)\b")
_STATUS = re.compile(
    r"(?im)^\W{0,6}status\W{1,9}"
    r"(?:(implemented|shipped|done|released|complete)|draft|proposed|planned|in.progress)"
)


class Sign(IntEnum):
    """Why something may be a feature, strongest first."""

    SPEC = 0  # It has a document in a folder of features or specs.
    DESIGN = 1
    LISTED = 2  # It is in a list of features, or on a roadmap.
    SECTION = 3  # The README has a section on it.
    GUIDE = 4


class Candidate(NamedTuple):
    title: str
    text: str  # Its opening paragraph, or nothing.
    source: str
    sign: Sign
    is_built: bool | None  # None if its document does not say.
    markdown: str  # All that the document says of it.

    @property
    def has_document(self) -> bool:
        return self.sign not in (Sign.LISTED, Sign.SECTION)


def candidates(project: Path, documents: Sequence[ProjectDocument]) -> list[Candidate]:
    """The candidates, strongest first. Several may stand for one feature."""
    current = [each for each in documents if each.original == each.path and not each.is_archived]
    lists = [each.path for each in current if _OVERVIEW.fullmatch(each.path)]
    found: list[Candidate] = []
    for file in _read_masked(project, lists):
        is_readme = file.stem.lower() == "readme"
        found += _listed_in(_with_list_headings(file)) or (_sections_of(file) if is_readme else [])
    signs = {each.path: _sign_of(each) for each in current if each.path not in lists}
    ranked = sorted((sign, path) for path, sign in signs.items() if sign is not None)
    chosen = {path: sign for sign, path in ranked[:_MOST_DOCUMENTS]}
    for file in _read_masked(project, list(chosen)):
        found += _subject_of(file, chosen[file.path])
    return sorted(found, key=lambda each: (each.sign, each.has_document and each.source.count("/")))


def _sign_of(document: ProjectDocument) -> Sign | None:
    path = f"/{document.path.lower()}"
    if document.kind not in ("spec", "design", "guide") or _NOT_ON_A_FEATURE.search(path):
        return None
    if "/features/" in path or path.endswith("/spec.md"):
        return Sign.SPEC
    if document.kind != "guide" or _DESIGN_NAME.search(posixpath.basename(path)):
        return Sign.DESIGN
    return Sign.GUIDE if re.search("/(?:docs?|documentation|manual|book)/", path) else None


def _read_masked(project: Path, paths: Sequence[str]) -> Iterator[File]:
    for path in paths:
        try:
            if not (project / path).is_symlink():
                yield File(path, mask_secrets(Folder(project).read(path).document.text)[0].encode())
        except InputError:
            continue


def _with_list_headings(file: File) -> File:
    """The file with each bold line above a list made a heading."""
    return File(file.path, _LIST_LABEL.sub(r"###### \1\n", file.document.text).encode())


def _listed_in(file: File) -> list[Candidate]:
    """The items under a heading such as "Features" or "Roadmap"."""
    document = file.document
    found: list[Candidate] = []
    for heading in document.structure.headings:
        is_planned = bool(_PLANNED.search(heading.text))
        is_list = is_planned or _FEATURES.search(heading.text)
        if not is_list or len(heading.text.split()) > 4 or _NOT_A_LIST.search(heading.text):
            continue
        below = sections(document.text[heading.end :], max(heading.level, 1))[0]
        for title, text, markdown in _entries(below, min(heading.level + 1, 6)):
            task = list_item(f"- {markdown}")
            is_built = task.is_ticked if task and task.is_ticked is not None else not is_planned
            found.append(Candidate(_title(title), text, file.path, Sign.LISTED, is_built, markdown))
    return found


def _entries(text: str, level: int) -> Iterator[tuple[str, str, str]]:
    """The title, opening and markdown of each entry: under a heading, in a list or in a table."""
    lead, parts = sections(text, level)
    for item in items(lead):
        task = list_item(f"- {item}")
        first = (task.text if task else item).partition("\n\n")[0]
        named = _LEAD.match(first)
        title = (named[1] or named[2]) if named else _END_OF_TITLE.split(first)[0]
        yield title, plain_line(first, keep_code=True), item
    for row in table_rows(lead)[1:]:
        yield row[0], plain_line(" ".join(row[1:]), keep_code=True), " ".join(row)
    for heading, below in parts:
        if not any(words.search(heading) for words in (_FEATURES, _PLANNED, _NOT_AN_ENTRY)):
            yield heading, _opening(below), below


def _sections_of(readme: File) -> Iterator[Candidate]:
    """A candidate for each section, for a README that has no list of features."""
    for heading, text in sections(readme.document.body)[1]:
        is_own = heading != readme.document.title and not _GENERIC.search(heading)
        if is_own and (opening := _opening(text)):
            yield Candidate(_title(heading), opening, readme.path, Sign.SECTION, True, text)


def _subject_of(file: File, sign: Sign) -> list[Candidate]:
    """The one thing that a document is about, if its title is a name and it has a sentence."""
    document = file.document
    name = own_name(file.path).replace("-", " ").replace("_", " ").capitalize()
    top = (heading.text for heading in document.structure.headings[:1] if heading.level == 1)
    title = _title(_DESIGN_TITLE.sub("", next(top, "") or _stated(document, "title")))
    if not title or _PART_OF_A_SPEC.fullmatch(title) or len(title.split()) > _MOST_TITLE_WORDS:
        title = name
    is_general = sign != Sign.SPEC and (_GENERIC.match(title) or _GENERIC.match(name))
    is_index = name.lower() in ("features", "overview", "docs")
    if is_general or is_index or is_template(file) or _NOT_A_THING.search(title):
        return []
    if not (opening := _opening(f"{_stated(document, 'description')}\n\n{document.body}")):
        return []
    status = _STATUS.search(document.text[:_HEAD])
    is_built = bool(status[1]) if status else None
    return [Candidate(title, opening, file.path, sign, is_built, document.body)]


def _stated(document: Document, key: str) -> str:
    """The text of a key in the frontmatter."""
    try:
        value = document.values.get(key)
    except InputError:
        return ""
    return value if isinstance(value, str) else ""


def own_name(path: str) -> str:
    """A document's file name without its number, or its folder's if the name is only `spec`."""
    *folders, name = path.rpartition(".")[0].split("/")
    is_part = folders and _PART_OF_A_SPEC.fullmatch(name)
    return re.sub(r"^[\d_-]+[_-]", "", folders[-1] if is_part else name)


def _title(markdown: str) -> str:
    bare = plain_line(markdown)
    words = re.sub(r"^(?::\w+: *|[^\w.]+|\d+[.)] )+", "", bare)
    return shorten(words.rstrip(" .:!"), _LONGEST_TITLE)


def _opening(text: str) -> str:
    """The first paragraph that is a sentence about the thing, or else the first list."""
    marked = mark_code(text.split("\n"))
    lines = ("" if is_code or heading_line(line) else line for line, is_code in marked)
    blocks = (block.strip() for block in re.split(r"\n\s*\n", "\n".join(lines)))
    above_lists = (re.split(rf"\n\s*{BULLET} ", b)[0] for b in blocks if _PROSE.match(b))
    plain = (plain_line(block, keep_code=True) for block in above_lists)
    prose = (line for line in plain if len(line.split()) >= _FEWEST_SENTENCE_WORDS)
    best = min(
        islice(prose, 2),
        key=lambda p: (bool(_ASIDE.match(p)), p.endswith(":") and ". " not in p),
        default="",
    )
    best = re.sub(r"(?<=\.) [^.]*:$", "", best)  # It would lead into a list that is left out.
    return shorten(best or plain_line("; ".join(items(text)[:8]), keep_code=True), 600)
