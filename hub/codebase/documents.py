"""Lists the project's own documents, and tells from each one's path what kind it is."""

import functools
import os
import re
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hub.codebase import file_kinds
from hub.codebase.anchors import Anchor
from hub.codebase.git import git, run_git

COMMIT = "commit"

# The first pattern that matches the path, in lower case, gives the kind. The rest are guides.
_KINDS = {
    "skill": r"^/skills/|/skill\.md$|/\.[\w-]+/(?:skills|prompts|commands|agents)/",
    "agent": r"/(?:agents?|claude|gemini|conventions)\.md$|/\.\w+rules\b|copilot.instructions"
    r"|/\.(?:claude|cursor|agent\w*|windsurf|kiro|github)/(?:rules|instructions|conventions|steering)/"
    r"|/\.agent.instructions/",
    "contributing": r"/(?:contributing|hacking|pull_request_template|principles)\b|_policy\.\w+$",
    "changelog": r"(?:^/(?:changes|history|news)|/(?:change.?log|whats.?new|release.?notes))"
    r"(?:\.[\w.-]+)?$|/(?:\.changeset|changelogs?|release.?notes)/",
    "readme": r"/readme(?:\.[\w.-]+)?$",
    "tasks": r"/(?:tasks|todo)\.\w+$",
    "decision": r"/(?:adrs?|decisions|decision.records)/|/adr.?\d[^/]*$|/decisions\.\w+$",
    "proposal": r"/proposal\.\w+$",
    "design": r"/(?:designs?|architecture|arch|rfcs?|proposals)/|\b(?:design|architecture)\.\w+$",
    "spec": r"/(?:specs?|specifications?|requirements|prds?)(?:/|\.\w+$)",
}
_PROSE = re.compile(
    r"\.(?:md|mdx|mdc|markdown|rst|adoc)$|/docs?/.*(?<!requirements)\.txt$|/\.\w+rules$"
    r"|/(?:readme|contributing|hacking|changelog|changes|news)(?:\.txt)?$"
)
_BOILERPLATE = re.compile(
    r"/(?:licen[cs]es?|copying|notices?|third.?party[\w-]*|issue_template|llms(?:-\w+)?)[./]"
)
_AGENT_FOLDERS = (".agents", ".claude", ".cursor", ".github")
_UNCITABLE = re.compile(r"[\x00-\x1f\ud800-\udfff]")
_ARCHIVED = re.compile(r"/_?(?:archived?|attic|deprecated|obsolete|superseded|versioned_docs)/")
# Without a region, only codes that are not also common names of folders or file types.
_CODE = (
    r"[a-z]{2}[-_](?:[a-z]{2}|hans|hant)"
    r"|ar|bn|cn|da|de|en|es|fa|fi|fr|he|hi|hu|id|it|ja|jp|ko|kr|nb|nl|no|pl|pt|ro|ru|sv|th|tr|tw"
    r"|uk|vi|zh"
)
_LANGUAGE = re.compile(rf"(?<=/)(?:{_CODE})/|[._-](?:{_CODE})(?=\.\w+$)", re.IGNORECASE)


class ProjectDocument(NamedTuple):
    path: str  # From the top of the project.
    kind: str  # A key of `_KINDS`, or "guide".
    is_archived: bool
    original: str  # The document that it translates, or else its own path.


def list_documents(
    project: Path, globs: Sequence[str] | None = None, outside: Sequence[str] = ()
) -> list[ProjectDocument]:
    """The tracked documents, by path. No document is opened.

    `globs` is the setting `documents`. `outside` are files and folders to leave out.
    """
    return documents_among(project, project_files(project, outside), globs)


def project_files(project: Path, outside: Sequence[str]) -> list[str]:
    """The files that git tracks. If it tracks none, those on disk that it does not ignore."""
    left_out = tuple(f"{place}/" for place in outside)
    listed = git(project, "ls-files", "-z")
    if listed == "":
        listed = git(project, "ls-files", "-z", "--others", "--exclude-standard")
    files = listed.split("\0")[:-1] if listed else _walk(project, left_out)
    return [path for path in files if not f"{path}/".startswith(left_out)]


def documents_among(
    project: Path, files: Sequence[str], globs: Sequence[str] | None
) -> list[ProjectDocument]:
    if globs is not None and not globs:
        return []
    paths = [path for path in files if not _UNCITABLE.search(path)]
    usual = set(filter(_is_document, paths))
    usual.difference_update(_marked_as_foreign(project, sorted(usual)))
    for glob in globs or ():
        covered = filter(Anchor.parse(glob.removeprefix("!")).covers, paths)
        usual = usual.difference(covered) if glob.startswith("!") else usual.union(covered)
    originals = _originals(usual)
    return [
        ProjectDocument(path, kind_of(path), _is_archived(path), originals.get(path, path))
        for path in sorted(usual)
    ]


def kind_of(path: str) -> str:
    lowered = f"/{path.lower()}"
    return next((kind for kind, pattern in _kinds() if pattern.search(lowered)), "guide")


@functools.cache
def _kinds() -> list[tuple[str, re.Pattern[str]]]:
    return [(kind, re.compile(pattern)) for kind, pattern in _KINDS.items()]


def _walk(project: Path, left_out: tuple[str, ...]) -> Iterator[str]:
    for folder, subfolders, names in os.walk(project):
        here = f"{Path(folder).relative_to(project).as_posix()}/".removeprefix("./")
        subfolders[:] = [
            name
            for name in sorted(subfolders)
            if (name in _AGENT_FOLDERS or not file_kinds.is_foreign_folder(name))
            and not f"{here}{name}/".startswith(left_out)
        ]
        yield from (here + name for name in sorted(names))


def _is_archived(path: str) -> bool:
    return bool(_ARCHIVED.search(f"/{path.lower()}"))


def _is_document(path: str) -> bool:
    lowered = f"/{path.lower()}"
    if not _PROSE.search(lowered) or _BOILERPLATE.search(lowered):
        return False
    return not (file_kinds.is_generated(path) or file_kinds.is_borrowed_or_sample(path))


def _marked_as_foreign(project: Path, paths: list[str]) -> Iterator[str]:
    """The paths that `.gitattributes` calls generated or vendored."""
    asked = ("check-attr", "-z", "--stdin", "linguist-generated", "linguist-vendored")
    try:
        fields = run_git(project, *asked, stdin="\0".join(paths)).stdout.decode().split("\0")
    except OSError:  # There is no git.
        fields = []
    states = zip(fields[::3], fields[2::3], strict=False)
    return (path for path, state in states if state in ("set", "true"))


def _originals(paths: set[str]) -> dict[str, str]:
    """Maps each translation to the same path without its language code, or with `en`."""
    return {
        path: original
        for path in paths
        if _LANGUAGE.search(f"/{path}") and (original := _original(path, paths))
    }


def _original(path: str, paths: Container[str]) -> str | None:
    for found in _LANGUAGE.finditer(whole := f"/{path}"):
        english = "en/" if found[0].endswith("/") else f"{found[0][0]}en"
        for code in ("", english):
            if (other := f"{whole[: found.start()]}{code}{whole[found.end() :]}"[1:]) in paths:
                return other
    return None
