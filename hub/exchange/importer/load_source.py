"""Reads a found source into files and entries, without its secrets and personal notes."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hub.common.decode import decode_exactly, decode_noted
from hub.common.phrases import counted, some_of
from hub.errors import InputError
from hub.exchange.importer.entry import Entry
from hub.exchange.importer.find_sources import FoundSource
from hub.exchange.importer.formats.claude import INDEX
from hub.exchange.importer.formats.wiki import is_raw_source
from hub.markdown.outline import says_something
from hub.pastes.mask import mask_text
from hub.store.source_folder import File, is_markdown

_MEDIA = re.compile(r"(?i)\.(?:png|jpe?g|gif|svg|webp|pdf|mp4|drawio|excalidraw)$")
# Many sources have such a folder name, so the label includes the folders above it.
_COMMON_NAME = re.compile(
    r"(?i)\..*|docs?|wiki|brain|memory(?:-bank)?|adrs?|decisions|architecture"
)


@dataclass
class Source:
    found: FoundSource
    label: str  # its path from the top of the project, or the end of its path if it lies outside
    files: list[File] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    withheld: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    mixes_projects: bool = False
    # What to add to the lists in the frontmatter of SCHEMA.md.
    settings: dict[str, list[str]] = field(default_factory=dict)

    def origin(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(self.label, path))


def load(found: FoundSource, project: Path, *, personal: bool, keep_secrets: bool) -> Source:
    source = Source(found, _label(found.folder.root, project))
    files = [found.folder.read(path) for path in found.pages]
    if not personal:
        files = _without_personal(source, files)
    source.notes += [n for f in files for n in decode_noted(f.data, source.origin(f.path))[1]]
    attachments = _attachments(source, files, project)
    if unread := [file.path for file in attachments if not _is_expected(found, file.path)]:
        source.notes.append(f"Copied to raw/imports/, but not read: {some_of(unread, 12)}.")
    if not keep_secrets:
        files, attachments = ([_masked(source, f) for f in kind] for kind in (files, attachments))
    source.files = [*files, *attachments]
    entries = found.format.read([file for file in files if file.document.text.strip()])
    source.entries = [e for e in entries if not e.is_leftover or says_something(e.body)]
    source.mixes_projects = len({entry.project for entry in source.entries} - {""}) > 1
    _date_from_files(source)
    return source


def _label(root: Path, project: Path) -> str:
    """The source's name on pages. Never an absolute path, which would publish a home folder."""
    if root.is_relative_to(project):
        return root.relative_to(project).as_posix()
    upwards = (root, *root.parents)
    top = next(folder for folder in upwards if not _COMMON_NAME.fullmatch(folder.name))
    # Claude names a project's folder after its whole path.
    name = top.name.rpartition("-")[2] if top.name.startswith("-") else top.name
    return posixpath.normpath(posixpath.join(name, root.relative_to(top).as_posix()))


def _without_personal(source: Source, files: list[File]) -> list[File]:
    """The files without Claude's notes about the user, and without their lines in the index."""
    if source.found.format.name != "claude-memory":
        return files
    entries = source.found.format.read(files)
    source.withheld = [entry.source for entry in entries if entry.values.get("kind") == "user"]
    if not source.withheld:
        return files
    source.notes.append(
        f"Left out {counted(len(source.withheld), 'personal note')}, because a hub is shared: "
        f"{', '.join(source.withheld)}. --personal brings them in."
    )
    names = "|".join(re.escape(path.removesuffix(".md")) for path in source.withheld)
    mention = re.compile(rf"(?<![\w-])(?:{names})(?:\.md|\]\])")

    def unlisted(index: File) -> File:
        text, encoding = decode_exactly(index.data, index.path)
        lines = (line for line in text.splitlines(keepends=True) if not mention.search(line))
        return File(index.path, "".join(lines).encode(encoding))

    kept = (file for file in files if file.path not in source.withheld)
    return [unlisted(file) if file.path == INDEX else file for file in kept]


def _attachments(source: Source, pages: Sequence[File], project: Path) -> list[File]:
    """The media that pages link to, and the other files beside pages below a project's root."""
    folder, name = source.found.folder, source.found.format.name
    linked = {posixpath.basename(link.target) for page in pages for link in page.document.links}
    is_top = folder.root == project or folder.is_repository or name == "three-files"
    page_folders = {posixpath.dirname(page.path) for page in pages} - ({""} if is_top else set())
    # Claude's folder may hold backups, which still have the lines that were left out.
    if source.found.is_one_file or name == "claude-memory":
        page_folders = set()
    attachments = []
    read = {page.path for page in pages}
    others = (path for path in folder.walk() if not is_markdown(path) and path not in read)
    for path in others:
        is_shown = _MEDIA.search(path) and posixpath.basename(path) in linked
        if (
            is_shown
            or posixpath.dirname(path) in page_folders
            or (name == "wiki" and is_raw_source(path))
        ):
            try:
                attachments.append(folder.read(path))
            except InputError as error:
                source.notes.append(f"Not copied: {error}")
    return attachments


def _is_expected(found: FoundSource, path: str) -> bool:
    """Whether nobody would look for a page made of this file."""
    return bool(_MEDIA.search(path)) or (found.format.name == "wiki" and is_raw_source(path))


def _masked(source: Source, file: File) -> File:
    masked, _, kinds = mask_text(file.data, "")
    if not kinds:
        return file
    source.notes.append(
        f"Masked in {source.origin(file.path)}: {', '.join(kinds)}. The original still holds it. "
        "--keep-secrets turns this off."
    )
    return File(file.path, masked)


def _date_from_files(source: Source) -> None:
    """Give each entry that has no date the dates of its file."""
    undated = [entry for entry in source.entries if not (entry.created or entry.updated)]
    days = source.found.folder.days_changed({entry.source for entry in undated})
    for entry in undated:
        if known := days.get(entry.source):
            entry.updated = max(known)
            if entry.type in ("decision", "rule", "open-question"):
                entry.created = min(known)
                entry.add("inferred", "created")
