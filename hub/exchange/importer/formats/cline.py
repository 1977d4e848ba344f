"""A Cline memory bank: six files with fixed names, and any others that a team adds."""

from collections.abc import Iterator, Sequence

from hub.exchange.importer.entry import Entry, Format
from hub.exchange.importer.file_to_entry import entry_from, leftover_note, note_from
from hub.exchange.importer.session_notes import handoff_from
from hub.store.source_folder import File, Folder

_PAGES = {"systempatterns": "architecture", "techcontext": "stack"}
_NOTES = {
    "projectbrief": "project-brief",
    "productcontext": "product-context",
    "progress": "progress",
}
_CORE = ("activecontext", *_PAGES, *_NOTES)


def _role(path: str) -> str:
    return "".join(filter(str.isalpha, path.lower().removesuffix(".md")))


def _detect(folder: Folder) -> list[str]:
    if sum(_role(name) in _CORE for name in folder.pages) < 2:
        return []
    if folder.is_repository:
        return [name for name in folder.pages if _role(name) in _CORE]
    return folder.all_pages()


def _read(files: Sequence[File]) -> Iterator[Entry]:
    for file in files:
        role = _role(file.path)
        if role == "activecontext":
            yield from handoff_from(file, is_current=True)
        elif role in _PAGES:
            yield entry_from(file, _PAGES[role])
        else:
            note = note_from(file, "project") if role in _NOTES else leftover_note(file)
            note.name = _NOTES.get(role, note.name)
            yield note


FORMAT = Format("cline", "a Cline memory bank", _detect, _read)
