"""A folder of architecture decision records, a file each."""

import re
from collections.abc import Iterator, Sequence

from hub.exchange.importer.decision_records import decision_from
from hub.exchange.importer.entry import Entry, Format
from hub.exchange.importer.source import File, Folder
from hub.exchange.importer.whole_files import is_template, leftover

_NOT_A_RECORD = re.compile(r"_?(?:readme|index|toc|summary|_context)", re.IGNORECASE)
_DECISION = re.compile(r"(?im)^(?:#{2,3} +|\*\*)?(?:the )?decision(?: outcome)?\W*$|^\*\*decision")
_STATUS = re.compile(r"(?im)^\W{0,6}status\W*(?::|$)")
_FOLDER_NAME = re.compile(r"\.?(?:adrs?|(?:\w+[-_ ])?decisions?(?:[-_ ](?:records?|log))?)", re.I)
_NUMBERED = re.compile(r"(?:adr[-_ ]?)?\d", re.IGNORECASE)


def is_record(file: File) -> bool:
    return not (_NOT_A_RECORD.fullmatch(file.stem) or is_template(file))


def _claim(folder: Folder) -> list[str]:
    is_named_so = _FOLDER_NAME.fullmatch(folder.root.name) and not folder.is_repository
    everything = folder.all_pages() if is_named_so else []
    names = [path for path in everything or folder.pages if is_record(File(path, b""))]
    marks = (_marks(name, folder.glance(name)) + bool(is_named_so) for name in names)
    if not names or sum(mark >= 2 for mark in marks) * 2 < len(names):
        return []
    if len(names) == 1 and not is_named_so and not _NUMBERED.match(names[0]):
        return []
    return everything or folder.pages


def _marks(name: str, text: str) -> int:
    """Design documents and dated notes each have one of these; a record has two."""
    is_decided = bool(_DECISION.search(text))
    has_status = bool(_STATUS.search(text))
    is_numbered = bool(_NUMBERED.match(name) and (is_decided or re.search(r"(?i)\badr\b", text)))
    return is_decided + has_status + is_numbered


def _read(files: Sequence[File]) -> Iterator[Entry]:
    for file in files:
        entry = decision_from(file) if is_record(file) else leftover(file)
        entry.add("tags", *file.parents)
        yield entry


FORMAT = Format("adr", "a folder of decision records", _claim, _read)
