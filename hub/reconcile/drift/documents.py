"""Chooses the documents that describe today's code, and reads them."""

import posixpath
import re
from collections.abc import Collection, Iterable

from hub.codebase import file_kinds
from hub.codebase.repository import Repository
from hub.common.decode import decode_page
from hub.errors import InputError
from hub.markdown.document import Document
from hub.markdown.outline import part

_AGENT_FILE = re.compile(
    r"(?:^|/)(?:(?:AGENTS?|CLAUDE|GEMINI|QWEN)(?:\.\w+)?\.md|\.(?:cursor|windsurf|cline)rules)$"
    r"|(?:^|/)\.(?:clinerules|kiro/steering)/"
    # Other folders of an agent hold its working papers, such as reports on single tasks.
    r"|(?:^|/)\.(?:claude|cursor|windsurf|roo|agents?)/(?:[^/]+$|(?:rules[\w-]*|skills|commands"
    r"|agents|workflows|prompts|instructions|context|docs|[\w-]*memor[\w-]+)/)"
    r"|^\.github/(?:copilot-instructions\.md|instructions/)"
)
_PROCEDURE = re.compile(r"(?:^|/)\.\w+/(?:skills|commands|agents|prompts|workflows)/")
_DECISIONS = re.compile(r"(?i)(?:^|/)(?:adrs?|(?:architecture[-_])?decisions?(?:[-_]records)?)/")
_NUMBERED = re.compile(r"(?a)(?:([A-Za-z]+)[-_]?)?(\d+)")
_OPENING_LINES = 6
_OVERTURNS = re.compile(r"(?i)\A.*\b(?:supersed|revert|overturn|contrar|despite|against)")
_GUIDE = re.compile(
    r"(?i)(?:^|/)(?:\.?(?:memory|memories)(?:[-_]bank)?"
    r"|arch|architecture|codemaps|docs?/(?:dev|developers?|development|internals))/"
    r"|(?:^|/)(?:[\w-]*architecture[\w-]*|design|memory|contributing|develop(?:ing|ment)|hacking)"
    r"\.mdx?$"
)
# These tell what happened, or what is to come, or are not about this project.
_RECORD = re.compile(
    r"(?i)(?:^|/)(?:journals?|archived?|plans?|proposals?|rfcs?|changes|changelogs?|sessions?"
    r"|specs/\d[^/]*|\.kiro/specs"
    r"|releases?|blog|examples?|templates?|fixtures?|testdata|node_modules|vendor|third_party)/"
    r"|(?:^|/)(?:change[-_]?log|changes|history|news|release[-_]?notes|roadmap|todo|progress|log)"
    r"(?:[._-][^/]*)?$|[/_-](?:plan|proposal)\.mdx?$"
)
# A paper that is named for a day, a ticket or a finished task tells how things stood then.
_OF_ITS_DAY = re.compile(
    r"(?i)(?<![a-z\d])(?:20\d\d-[01]\d-[0-3]\d|(?:pr|pull|issue|ticket)[-_]?\d+)(?![a-z\d])"
    r"|[-_](?:summary(?![a-z])|fix(?:es)?\.)"
)
_DRAFT = re.compile(r"(?i)\W*(?:proposed|draft)")
_NOT_IN_FORCE = re.compile(
    r"(?i)\W*(?:superseded|deprecated|rejected|withdrawn|obsolete|proposed|draft|archived|retired)"
)


def agent_files(files: Iterable[str]) -> list[str]:
    """The files that coding agents load as instructions or as memory."""
    return [path for path in files if _AGENT_FILE.search(path) and describes_today(path)]


def guides(files: Iterable[str]) -> list[str]:
    """The agent files, memory folders, decision records and architecture pages."""
    return [
        path
        for path in files
        if (states_rules(path) or _GUIDE.search(path)) and describes_today(path)
    ]


def states_rules(path: str) -> bool:
    """Whether a file is an agent file or a decision record."""
    return bool(_AGENT_FILE.search(path) or _DECISIONS.search(path))


def is_decision_record(path: str) -> bool:
    return bool(_DECISIONS.search(path))


def is_procedure(path: str) -> bool:
    """Whether a file is an agent's skill or command. Those name many things of other tools."""
    return bool(_PROCEDURE.search(path))


def carries_out(message: str, path: str) -> bool:
    """Whether a commit opens by citing a decision record, and does not overturn it."""
    numbered = _NUMBERED.match(posixpath.basename(path)) if _DECISIONS.search(path) else None
    if not numbered or _OVERTURNS.search(message):
        return False
    series, opening = numbered[1] or "adr", "\n".join(message.split("\n")[:_OPENING_LINES])
    return bool(re.search(rf"(?i)\b(?:adr|{series})[-_ #]?0*{int(numbered[2])}\b", opening))


def describes_today(path: str) -> bool:
    """Whether a file is a document, and by its name no changelog, journal, plan or example."""
    is_text = file_kinds.is_markdown(path) or bool(
        re.fullmatch(r"\.\w+rules", posixpath.basename(path))
    )
    is_fixture = file_kinds.is_test(path) and not _AGENT_FILE.search(path)
    return is_text and not is_fixture and not _RECORD.search(path)


def read_documents(
    repository: Repository, paths: Iterable[str], named: Collection[str] = ()
) -> list[Document]:
    """The documents that are in force, and drafts and papers that are `named`. No symlinks."""
    contents = repository.contents([p for p in paths if p in named or not _is_working_paper(p)])
    documents = (Document(readable(data), path) for path, data in contents)
    return [
        d
        for d in documents
        if d.text
        if is_in_force(d, drafts=bool(repository.since))
        or (d.path in named and _DRAFT.match(_status(d)))
    ]


def _is_working_paper(path: str) -> bool:
    """Decisions and memories are often named by date too, and they stay in force."""
    is_guide = states_rules(path) or _GUIDE.search(path)
    return not is_guide and bool(_OF_ITS_DAY.search(posixpath.basename(path)))


def readable(data: bytes) -> str:
    """The text of a document. What is not text claims nothing."""
    try:
        return decode_page(data, "")
    except InputError:
        return ""


def is_in_force(document: Document, *, drafts: bool = False) -> bool:
    """False for a record whose status says that it is only proposed, or that it is over.

    With `drafts`, an unfinished guide or design counts. A drafted decision is still only a plan.
    """
    if not (found := _NOT_IN_FORCE.match(_status(document))):
        return True
    return drafts and found[0].lower().endswith("draft") and not _DECISIONS.search(document.path)


def _status(document: Document) -> str:
    return str(document.values.get("status") or part(document, "Status"))
