"""Reads the names that a text gives in code spans, links and shell blocks."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from hub.codebase.anchors import Anchor
from hub.markdown.document import Document

Kind = Literal["path", "link", "symbol", "flag", "task"]  # A setting is a symbol.

_FENCE = re.compile(r"\s*(?:`{3,}|~{3,})[ \t]*([\w-]*)[^`\n]*\n")
_SHELLS = frozenset(
    {"sh", "bash", "zsh", "fish", "shell", "powershell", "pwsh", "ps1", "bat", "cmd"}
)
_TRANSCRIPTS = frozenset({"console", "shell-session", "terminal", "text", ""})
_PATH = re.compile(r"[\w@./\\][\w@.\[\]()*{},+/\\-]{1,200}(?::\d+(?:[-:]\d+)?|#L[\dL-]+)?")
_EXTENSION = re.compile(r"\.[a-z][a-z0-9]{0,9}$")
_WORD = r"[A-Za-z_]\w*+(?:-\w++)*+"
# `Store.save`, `@cached`, `$TIMEOUT`, `save(path)`, `List<Row>`, `retries: 3`, `class Store`.
_SYMBOL = re.compile(
    rf"(?a)(?:(?:class|def|fn|func|function|interface|struct|type|enum|new|await) )?"
    rf"[@$.\[]?\{{?({_WORD}(?:(?:\.|::|#|->){_WORD})*+)(?:[}}\]!?]?|[(<\[].*| ?=.*|:(?: .*)?)"
)
_MCP_SERVER = re.compile(r"^mcp__[\w-]+?__")  # An agent puts this before the name of a tool.
_FLAG = re.compile(r"(?a)--[a-z][a-z0-9]+(?:-[a-z0-9]+)*(?=$|=)")
# Their flags are not the project's, unless they only start one of its programs.
_COMMON_TOOL = re.compile(
    r"(?:sudo )?(?:git|gh|docker|podman|kubectl|helm|curl|wget|grep|rg|npm|npx|pnpm|yarn|bun|pip"
    r"|uv|cargo|go|dotnet|mvn|gradle|brew|apt|apt-get|aws|gcloud|az|terraform) (?!run )"
)
_VARIABLE = re.compile(r"(?a)(?:^|\$\{?)([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)\b")
# A script's own variable: it is computed, or it is set and then read.
_COMPUTED = re.compile(r"(?am)^[ \t]*+(?:local )?([A-Z][A-Z0-9_]++)=\"?\$\(")
_SET = re.compile(r"(?am)^[ \t]*+(?:local )?([A-Z][A-Z0-9_]++)=")
_READ = re.compile(r"(?a)\$\{?([A-Z][A-Z0-9_]+)")
_WRITTEN = re.compile(r"[ \t]>[ \t]*+([\w./-]++)")  # A file that a command of the text creates.
_TASK = re.compile(
    r"(?a)(?:^|[;&|] *)(?:\w+=\S* )*"
    r"(?:make|just|task|rake|poe|yarn(?: run)?|pnpm(?: run)?|(?:npm|bun|mise|pdm) run|deno task)"
    r" +([a-z][\w:.-]*+)(?![=/<{*])"
)


class Mention(NamedTuple):
    name: str
    kind: Kind
    line: int
    start: int  # Where its code span, link or line of shell starts in the text.
    is_banned: bool = False  # The text tells its reader not to use it.

    @property
    def is_path(self) -> bool:
        return self.kind in ("path", "link")


def mentions(document: Document) -> list[Mention]:
    """Every name in the document's own text, in order, whatever the text says of it."""
    text = document.own_text
    found: list[tuple[int, str, Kind]] = []
    created: set[str] = set()
    for start, end in document.structure.code:
        if fence := _FENCE.match(text, start, end):
            for at, command in _commands(text, fence, end):
                found += ((at, *name) for name in _in_command(command))
                created.update(_WRITTEN.findall(command))
        elif text.startswith("`", start):
            found += ((start, *name) for name in _in_span(text[start:end].strip("` ")))
    for link in document.links:
        if link.kind == "markdown" and link.target and not link.in_view:
            found.append((link.start, link.target, "link"))
    local = {*_COMPUTED.findall(text), *set(_SET.findall(text)).intersection(_READ.findall(text))}
    return [
        Mention(name, kind, document.line_of(at), at)
        for at, name, kind in sorted(found)
        if name not in local and name not in created
    ]


def _commands(text: str, fence: re.Match[str], end: int) -> Iterator[tuple[int, str]]:
    """The commands of a shell block. In a transcript, output is not a command."""
    language = fence[1].lower()
    if language not in _SHELLS | _TRANSCRIPTS:
        return
    for line in re.compile(r"\S.*").finditer(text, fence.end(), end):
        command = re.sub(r"(?:^|\s)#.*", "", line[0]).strip()
        is_typed = command.startswith(("$ ", "./")) or _TASK.match(command)
        if language in _SHELLS or is_typed:
            yield line.start(), command.removeprefix("$ ")


def _in_span(code: str) -> Iterator[tuple[str, Kind]]:
    path, _, inside = code.partition("::")
    if is_path := _is_path(path):
        yield path, "path"
        # `config.timeout` may be a file or a setting, and history tells which.
        code = inside or ("" if "/" in path else code)
    if symbol := _SYMBOL.fullmatch(code):
        words = re.findall(_WORD, _MCP_SERVER.sub("", symbol[1]))
        # In `old_name.py`, the first part is no symbol.
        words = words[1:] if is_path and not inside else words
        yield from ((word, "symbol") for word in words if len(word) > 3)
    elif not is_path:
        yield from _in_command(code)


def _in_command(command: str) -> Iterator[tuple[str, Kind]]:
    yield from ((task, "task") for task in _TASK.findall(command))
    for word in command.split():
        word = word.strip("\"'[];,")
        if flag := _FLAG.match(word):
            if not _COMMON_TOOL.match(command):
                yield flag[0], "flag"
        elif _is_path(path := word.partition("::")[0].removesuffix("/...")):
            yield path, "path"
        else:
            yield from ((name, "symbol") for name in _VARIABLE.findall(word))


def _is_path(text: str) -> bool:
    if not _PATH.fullmatch(text) or text.startswith("//"):
        return False
    if text.startswith("/") and not _EXTENSION.search(text):  # A route, a mount or a command.
        return False
    path = Anchor.parse(text).path
    return bool(path.strip(".*/")) and (
        "/" in text or "\\" in text or bool(_EXTENSION.search(path))
    )
