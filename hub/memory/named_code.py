"""Finds the decisions that name a file, or a symbol in it. Hooks call this, so it runs no git."""

import re
from typing import TYPE_CHECKING, NamedTuple

from hub.codebase.anchors import Anchor
from hub.schema.page import Page, list_of
from hub.store.memos import page_memos
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.markdown.document import Document

_LARGEST_SOURCE = 1_000_000
_WORD = re.compile(r"[A-Za-z_]\w{2,}")
_CODE_SPAN = re.compile(r"`([^`\n]{1,200})`")
_PATH = re.compile(r"(?<![\w./:-])\.?[\w@-]++(?:[./]++[\w@-]++)++")
_FOLDERS_AND_ESCAPES = re.compile(r"(?<![\w.-])[\w.-]*+/[\w./-]*|\\")
_COMPOUND = re.compile(r"[A-Za-z0-9]_[A-Za-z]|[a-z][A-Z]")
# So many folders have a file of this name that the name alone means none of them.
_USUAL_NAME = re.compile(r"(?:__\w+__|index|main|mod|lib|utils?|types|models|schemas|service)\.\w+")
_DEFINITION = re.compile(
    r"(?m)^[ \t]*+(?:[a-z]++(?:\(\w+\))? ){0,4}"
    r"(?:def|class|function|func(?: \([^()\n]*\))?|fun|fn|struct|enum|trait|interface|type|record)"
    r" (\w+)"
    r"|^(?:(?:export|pub|const|let|var|static) )*(\w+) *[:=]"
    r"|^[ \t]*+(?:public|private|protected|internal) [^=(\n]*?(\w+)[(<]"
)


class Names(NamedTuple):
    """The code that a decision names."""

    paths: list[str]
    symbols: list[str]  # These count in the file that defines them.
    chosen: list[str]  # These are in the choice itself, and count in a file that uses them too.


def named_code(snapshot: Snapshot) -> list[tuple[Page, Names]]:
    """Returns each accepted decision, with the code that it names."""
    decisions = snapshot.pages("decision", only_open=True, status="accepted")
    return [(page, Names(*names)) for page, names in page_memos(snapshot, _names, decisions)]


def decisions_naming(snapshot: Snapshot, path: str) -> list[Page]:
    """Returns those that name the path, then a symbol that it defines, then one that it uses."""
    named = named_code(snapshot)
    source = _source(snapshot, path) if any(names.symbols for _, names in named) else ""
    used = set(_WORD.findall(source))
    defined = {"".join(groups) for groups in _DEFINITION.findall(source)}
    by_path = (page for page, names in named if _is_about(page, names, path))
    by_definition = (page for page, names in named if defined.intersection(names.symbols))
    by_use = (page for page, names in named if used.intersection(names.chosen))
    return list({page.path: page for page in (*by_path, *by_definition, *by_use)}.values())


def _is_about(decision: Page, names: Names, path: str) -> bool:
    """A named path may be the end of the file's path, or the folder that the file is in."""
    scope = map(Anchor.parse, list_of(decision, "applies_to"))
    folder = path.rpartition("/")[0]
    return any(anchor.covers(path) or anchor.lies_in(path) for anchor in scope) or any(
        f"/{path}".endswith(f"/{named}") or named == folder for named in names.paths
    )


def _names(decision: Page, document: "Document") -> Names:
    from hub.markdown.outline import part

    text = document.own_text
    choice = " ".join([decision.title, part(document, "Decision"), part(document, "Never")])
    paths = {path for path in _PATH.findall(text) if not _USUAL_NAME.fullmatch(path)}
    text, choice = (_FOLDERS_AND_ESCAPES.sub("", words) for words in (text, choice))
    # A plain word such as `main` is defined in too many files, unless it is written as a call.
    spans = (span for span in _CODE_SPAN.findall(text) if not (span.isalpha() and span.islower()))
    whole_spans = (span.removesuffix("()") for span in spans)
    symbols = {*filter(_WORD.fullmatch, whole_spans), *_compounds(text)}
    return Names(sorted(paths), sorted(symbols), _compounds(" ".join(_CODE_SPAN.findall(choice))))


def _compounds(text: str) -> list[str]:
    """Returns the words that can only be names in code, such as `load_rows` and `RowWriter`."""
    return sorted(set(filter(_COMPOUND.search, _WORD.findall(text))))


def _source(snapshot: Snapshot, path: str) -> str:
    if not snapshot.project_has(path):
        return ""
    try:
        with (snapshot.location.project / path).open(
            encoding="utf-8-sig", errors="replace"
        ) as file:
            return file.read(_LARGEST_SOURCE)
    except OSError:
        return ""
