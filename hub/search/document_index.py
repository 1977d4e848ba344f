"""Keeps the index of the project's documents and commit messages up to date."""

import zlib
from collections.abc import Iterable

from hub.codebase.document_commits import commit_ids, history_version
from hub.codebase.documents import COMMIT, ProjectDocument, documents_among, project_files
from hub.common.progress import progress
from hub.search.index import Entry, Index
from hub.search.sections import Block, Section
from hub.store.document_sources import Place, Source, Sources, file_stamp
from hub.store.layout import hub_places
from hub.store.snapshot import Snapshot
from hub.store.stamps import UNSETTLED
from hub.store.workspaces import find_projects

# Each batch is one transaction, so an interrupted run keeps its work.
_BATCH_SIZE = 200


def project_documents(snapshot: Snapshot) -> list[ProjectDocument]:
    """The documents that the hub's settings choose."""
    globs = snapshot.schema.settings.documents
    return documents_among(snapshot.location.project, _files(snapshot), globs)


def reads_documents(snapshot: Snapshot) -> bool:
    """Whether any document or commit is read. `documents: []` turns both off."""
    globs = snapshot.schema.settings.documents
    return globs is None or bool(globs)


def index_of(sources: Sources) -> Index:
    return Index(sources.cache, "documents", "sections")


def update(snapshot: Snapshot, sources: Sources) -> None:
    """Reads the files and commits that are new or changed, and forgets those that are gone."""
    project = snapshot.location.project
    files, gone = _changed_files(snapshot, sources)
    version = history_version(project) if reads_documents(snapshot) else ""
    commits: list[str] = []
    if is_moved := sources.cache.recall("history") != version:
        current, known = commit_ids(project) if version else [], set(sources.of_kind(COMMIT))
        commits = [commit for commit in current if commit not in known]
        gone += known.difference(current)
    if gone:
        _store(sources, [], gone)
    if files or commits:
        _read(snapshot, sources, files, commits)
    if is_moved:
        sources.cache.keep("history", version)


def _files(snapshot: Snapshot) -> list[str]:
    """The project's files, without the hub's own and those of a workspace's projects."""
    location, settings = snapshot.location, snapshot.schema.settings
    outside = hub_places(location)
    if settings.workspace:
        projects = (one.location.project for one in find_projects(location, settings))
        outside += (folder.relative_to(location.project).as_posix() for folder in projects)
    return project_files(location.project, outside) if reads_documents(snapshot) else []


def _changed_files(snapshot: Snapshot, sources: Sources) -> tuple[list[Source], list[str]]:
    """The files to read, and the names of those to forget."""
    project, globs = snapshot.location.project, snapshot.schema.settings.documents
    files = _files(snapshot)
    # Telling documents from other files takes longer than a query, so the list is kept.
    rules = [project / path for path in files if path.endswith(".gitattributes")]
    inputs = ascii((files, globs, [file.read_bytes() for file in rules if file.is_file()]))
    listed = sources.cache.remember(
        "listed", str(zlib.crc32(inputs.encode())), lambda: documents_among(project, files, globs)
    )
    current = [
        Source(path, kind, is_archived, original, stamp)
        for path, kind, is_archived, original in listed
        if (stamp := file_stamp(project, path)) is not None
    ]
    known = sources.except_kind(COMMIT)
    changed = [file for file in current if file.stamp == UNSETTLED or file not in known]
    return changed, list({file.name for file in known} - {file.name for file in current})


def _read(snapshot: Snapshot, sources: Sources, files: list[Source], commits: list[str]) -> None:
    from hub.search.document_reader import Reader

    reader = Reader(snapshot.location.project, sources.redactions)
    with progress(len(files) + len(commits), "Reading documents and commits") as advance:
        for at in range(0, len(files), _BATCH_SIZE):
            _store(sources, reader.files(files[at : at + _BATCH_SIZE]))
            advance(min(at + _BATCH_SIZE, len(files)))
        for at in range(0, len(commits), _BATCH_SIZE):
            _store(sources, reader.commits(commits[at : at + _BATCH_SIZE]))
            advance(len(files) + min(at + _BATCH_SIZE, len(commits)))


def _store(
    sources: Sources, read: Iterable[tuple[Source, list[Section]]], gone: Iterable[str] = ()
) -> None:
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
