"""Keeps the index of the project's documents and commit messages up to date."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from hub.codebase.document_commits import commit_ids, history_version, read_messages
from hub.codebase.documents import COMMIT, ProjectDocument, list_documents
from hub.common.decode import MAX_TEXT_BYTES, decode
from hub.common.progress import progress
from hub.errors import HubError
from hub.markdown.escape import one_line
from hub.markdown.frontmatter_bounds import frontmatter_bounds
from hub.markdown.structure import blank
from hub.search.index import Entry, Index
from hub.search.sections import Block, Section, masked, sections_of
from hub.store import layout
from hub.store.document_sources import Place, Source, Sources, file_stamp
from hub.store.location import SCHEMA
from hub.store.snapshot import Snapshot
from hub.store.stamps import UNSETTLED
from hub.store.workspaces import find_projects

_HUB_PLACES = (
    *("wiki", "brain", layout.RAW, layout.INBOX, layout.LISTS, layout.TEMPLATES),
    *(layout.INDEX, SCHEMA),
)
# Each batch is one transaction, so an interrupted run keeps its work.
_BATCH_SIZE = 200
_GENERATED = re.compile(
    r"generated\b.*\bdo(?: not|n't) (?:edit|modify)|do not edit\b.*generated|@generated"
    r"|<!--\s*(?:this file is )?auto-?generated (?:by|from|file)|<!-- Written by `hub install`",
    re.IGNORECASE,
)
_POINTER = re.compile(r"<!-- hub:pointer\b.*?<!-- hub:end-pointer -->", re.DOTALL)
_HEADER_LENGTH = 300

_Read = tuple[Source, list[Section]]


def project_documents(snapshot: Snapshot) -> list[ProjectDocument]:
    """The documents that the settings choose. A workspace leaves out those of its projects."""
    location, settings = snapshot.location, snapshot.schema.settings
    outside = [f"{location.folder}/{place}".removeprefix("./") for place in _HUB_PLACES]
    if settings.workspace:
        projects = (one.location.project for one in find_projects(location, settings))
        outside += (folder.relative_to(location.project).as_posix() for folder in projects)
    # The folder of a workspace may hold many clones, which take too long to walk.
    return list_documents(
        location.project, settings.documents, outside, needs_git=settings.workspace
    )


def index_of(sources: Sources) -> Index:
    return Index(sources.cache, "documents", "sections")


def update(snapshot: Snapshot, sources: Sources) -> None:
    """Reads the files and commits that are new or changed, and forgets those that are gone."""
    project = snapshot.location.project
    files, gone = _changed_files(snapshot, sources)
    version = "" if _is_off(snapshot) else history_version(project)
    commits: list[str] = []
    if is_moved := sources.cache.recall("history") != version:
        current, known = commit_ids(project) if version else [], set(sources.of_kind(COMMIT))
        commits = [commit for commit in current if commit not in known]
        gone += known.difference(current)
    if not (files or gone or is_moved):
        return
    _store(sources, [], gone)
    with progress(len(files) + len(commits), "Reading documents and commits") as advance:
        for at in range(0, len(files), _BATCH_SIZE):
            batch = files[at : at + _BATCH_SIZE]
            _store(sources, ((file, _file_sections(project, file.name)) for file in batch))
            advance(at + len(batch))
        for at in range(0, len(commits), _BATCH_SIZE):
            ids = commits[at : at + _BATCH_SIZE]
            _store(sources, _read_commits(project, ids))
            advance(len(files) + at + len(ids))
    sources.cache.keep("history", version)


def _is_off(snapshot: Snapshot) -> bool:
    globs = snapshot.schema.settings.documents
    return globs is not None and not globs


def _changed_files(snapshot: Snapshot, sources: Sources) -> tuple[list[Source], list[str]]:
    """The files to read, and the names of those to forget."""
    project, known = snapshot.location.project, sources.except_kind(COMMIT)
    current = [
        Source(*document, stamp)
        for document in project_documents(snapshot)
        if (stamp := file_stamp(project, document.path)) is not None
    ]
    changed = [file for file in current if file.stamp == UNSETTLED or file not in known]
    return changed, list({file.name for file in known} - {file.name for file in current})


def _file_sections(project: Path, path: str) -> list[Section]:
    """None if the file is not text, is too large, or says at its top that a tool wrote it."""
    file = project / path
    try:
        if file.stat().st_size > MAX_TEXT_BYTES or not file.resolve().is_relative_to(project):
            return []
        text = decode(file.read_bytes(), path)
    except (OSError, HubError):
        return []
    top = frontmatter_bounds(text).body
    if _GENERATED.search(text, top, top + _HEADER_LENGTH):
        return []
    return sections_of(blank(text, [found.span() for found in _POINTER.finditer(text)]))


def _read_commits(project: Path, ids: list[str]) -> Iterator[_Read]:
    for commit, date, subject, body in read_messages(project, ids):
        subject = one_line(masked(subject))
        parts = [Section((subject, *part.headings), part.passages) for part in sections_of(body)]
        if subject and not parts:
            parts = [Section((subject,), [Block(1, "")])]
        yield Source(commit, COMMIT, False, commit, date=date), parts


def _store(sources: Sources, read: Iterable[_Read], gone: Iterable[str] = ()) -> None:
    entries: dict[str, Entry] = {}
    with sources.cache.updating():
        sources.remove(gone)
        for source, sections in read:
            places = list(map(_place, sections))
            keys = sources.replace(source, places)
            entries.update(zip(keys, (_entry(source, s) for s in sections), strict=True))
        index_of(sources).catch_up(entries.__getitem__)


def _place(section: Section) -> Place:
    return Place(section.headings, [(line, len(text)) for line, text in section.blocks])


def read_section(sources: Sources, entry: int) -> tuple[Source, Section]:
    """An indexed section, put together again from its place and its passages."""
    source, place = sources.section(entry)
    text, blocks, start = " ".join(index_of(sources).text(entry)[1]), [], 0
    for line, length in place.blocks:
        blocks.append(Block(line, text[start : start + length]))
        start += length + 1
    return source, Section(tuple(place.headings), blocks)


def _entry(source: Source, section: Section) -> Entry:
    *above, title = section.headings or [""]
    name = "" if source.kind == COMMIT else " ".join(source.name.rpartition(".")[0].split("/")[-2:])
    return Entry(title, " ".join([name, *above]), [text for _, text in section.passages])
