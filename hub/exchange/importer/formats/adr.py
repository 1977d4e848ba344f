"""A folder of architecture decision records, one per file."""

import re
from collections.abc import Iterator, Sequence

from hub.exchange.importer.decision_records import decision_from
from hub.exchange.importer.entry import Entry, Format
from hub.exchange.importer.file_to_entry import leftover_note
from hub.markdown.other_markups import is_other_markup
from hub.store.source_folder import File, Folder, is_markdown, is_template

_NOT_A_RECORD = re.compile(r"_?(?:readme|index|toc|summary|_context)", re.IGNORECASE)
_DECISION = re.compile(r"(?im)^(?:#{1,3} +|\*\*)?(?:the )?decision(?: outcome)?\W*$|^\*\*decision")
_STATUS = re.compile(r"(?im)^\W{0,6}status\W*(?::|$)")
_FOLDER_NAME = re.compile(r"\.?(?:adrs?|(?:\w+[-_ ])?decisions?(?:[-_ ](?:records?|log))?)", re.I)
_NUMBERED = re.compile(r"(?:adr[-_ ]?)?\d", re.IGNORECASE)


def is_record(file: File) -> bool:
    return not (_NOT_A_RECORD.fullmatch(file.stem) or is_template(file))


def _detect(folder: Folder) -> list[str]:
    name_matches = _FOLDER_NAME.fullmatch(folder.root.name) and not folder.is_repository
    beside = (path.name for path in folder.children if path.is_file())
    pages = [path for path in (folder.walk() if name_matches else beside) if _is_readable(path)]
    names = [path for path in pages if is_record(File(path, b""))]
    signs = (_record_signs(name, folder.head(name)) + bool(name_matches) for name in names)
    if not names or sum(count >= 2 for count in signs) * 2 < len(names):
        return []
    if len(names) == 1 and not name_matches and not _NUMBERED.match(names[0]):
        return []
    return pages


def _is_readable(path: str) -> bool:
    return is_markdown(path) or (is_other_markup(path) and not path.startswith("."))


def _record_signs(name: str, text: str) -> int:
    """How many signs of a record a file shows. A design doc or dated note has one, a record two."""
    is_decided = bool(_DECISION.search(text))
    has_status = bool(_STATUS.search(text))
    is_numbered = bool(_NUMBERED.match(name) and (is_decided or re.search(r"(?i)\badr\b", text)))
    return is_decided + has_status + is_numbered


def _read(files: Sequence[File]) -> Iterator[Entry]:
    for file in files:
        entry = decision_from(file) if is_record(file) else leftover_note(file)
        entry.add("tags", *file.parents)
        yield entry


FORMAT = Format("adr", "a folder of decision records", _detect, _read)
