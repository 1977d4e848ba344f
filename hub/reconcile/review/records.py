"""The decision records and agents' rule files, outside any hub, that govern some changed files."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from hub.codebase.anchors import Anchor
from hub.codebase.documents import kind_of
from hub.errors import InputError
from hub.markdown.document import Document
from hub.reconcile.drift.claims import claims
from hub.reconcile.drift.documents import is_in_force
from hub.reconcile.review.bearings import Bearing, covered_by, statement
from hub.schema.fields import read_field

_KINDS = {"agent": "rules", "decision": "decisions"}
# As hub, Claude Code, Cursor, Copilot and archgate write a scope.
_SCOPE_KEYS = ("applies_to", "paths", "globs", "applyTo", "files")
_FOR_ITS_FOLDER = ("AGENTS.md", "CLAUDE.md", "GEMINI.md")


def record_bearings(
    texts: Mapping[str, str], changed: Sequence[str]
) -> Iterator[tuple[str, Bearing]]:
    """Yield each with its kind. `texts` are the project's documents, by path."""
    for path, text in texts.items():
        if kind := _KINDS.get(kind_of(path)):
            document = Document(text, path)
            others = [file for file in changed if file != path]
            files = _governed(document, kind, others)
            if files and is_in_force(document):
                title = document.title or str(
                    document.values.get("title") or posixpath.basename(path)
                )
                yield (
                    kind,
                    Bearing(file=path, title=title, statement=statement(document), files=files),
                )


def _governed(document: Document, kind: str, changed: Sequence[str]) -> list[str]:
    """An agent file at the top governs everything, which is no news, so it is left out."""
    if scope := _scope(document):
        return covered_by(scope, changed)
    if kind == "decisions":
        return _named(document, changed)
    folder, name = posixpath.split(document.path)
    return covered_by([folder], changed) if folder and name in _FOR_ITS_FOLDER else []


def _scope(document: Document) -> list[str]:
    scope = []
    for key in _SCOPE_KEYS:
        with suppress(InputError):
            scope += read_field("applies_to", document.values.get(key, ""))
    return scope


def _named(document: Document, changed: Sequence[str]) -> list[str]:
    """The files that it names by a path of two parts or more, or by their own folder."""
    endings = {file: "/".join(file.split("/")[-2:]) for file in changed}
    folders = {file: posixpath.dirname(file) for file in changed if file.count("/") > 1}
    if not any(name in document.text for name in {*endings.values(), *folders.values()}):
        return []  # This spares most records a parse.
    paths = {Anchor.parse(one.name).path for one in claims(document) if one.is_path}
    deep = tuple("/" + path.replace("../", "") for path in paths if "/" in path)
    return [file for file in changed if f"/{file}".endswith(deep) or folders.get(file) in paths]
