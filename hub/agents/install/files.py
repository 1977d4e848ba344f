"""Plans, backs up and writes the file edits of an install. If one file fails, none is changed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from hub.agents.install.pieces import CannotMergeError, Piece
from hub.errors import ConflictError, HubError, StorageError
from hub.markdown.document import Document
from hub.store.edits import Edit, write_atomically
from hub.store.location import Location

BACKUPS = "backups"


def read_text(top: Path, path: str) -> str:
    return _document(top, path).text


def plan_install(top: Path, pieces: Sequence[Piece]) -> list[Edit]:
    return _edits(top, pieces, _add_all)


def plan_removal(top: Path, pieces: Sequence[Piece]) -> list[Edit]:
    return _edits(top, pieces[::-1], _remove_all)


def plan_uninstall(hub: Location, pieces: Sequence[Piece]) -> list[Edit]:
    return [_prefer_backup(hub, edit, pieces) for edit in plan_removal(hub.project, pieces)]


def back_up(hub: Location, edits: Sequence[Edit]) -> None:
    """Copies the old files into `.hub/`, which git ignores, because settings can hold secrets."""
    for edit in edits:
        if edit.before is not None:
            backup = _backup_path(hub, edit)
            hub.private(BACKUPS).mkdir(mode=0o700, exist_ok=True)
            write_atomically(backup, edit.before)


def write(top: Path, edits: Sequence[Edit]) -> None:
    for done, edit in enumerate(edits):
        try:
            _write_or_delete(top, edit.path, edit.after)
        except OSError as error:
            for earlier in edits[:done]:
                _write_or_delete(top, earlier.path, earlier.before)
            raise StorageError(
                f"Cannot write {edit.path}: {error.strerror}. Nothing was changed."
            ) from error


def _edits(
    top: Path, pieces: Sequence[Piece], change: Callable[[str, Sequence[Piece]], str]
) -> list[Edit]:
    edits = []
    for path in dict.fromkeys(piece.path for piece in pieces):
        document = _document(top, path)
        try:
            text = change(document.text, [piece for piece in pieces if piece.path == path])
        except CannotMergeError as error:
            raise ConflictError(
                f"Cannot merge with {path}: {error}. Fix the file, then run the command again."
            ) from None
        if text != document.text:
            after = Document(text, path, document.encoding).to_bytes()
            edits.append(Edit(path, Location(top, top).read(path), after or None))
    return edits


def _add_all(text: str, pieces: Sequence[Piece]) -> str:
    for piece in pieces:
        text = piece.add_to(text)
    return text


def _remove_all(text: str, pieces: Sequence[Piece]) -> str:
    for piece in pieces:
        text = piece.remove_from(text)
    return text


def _prefer_backup(hub: Location, edit: Edit, pieces: Sequence[Piece]) -> Edit:
    """Restores the backup instead, if only the install has changed the file since.

    That is exact: it also brings back an empty list, or a last line that had no newline.
    """
    own = [piece for piece in pieces if piece.path == edit.path]
    with suppress(HubError, OSError, CannotMergeError):
        backup = _backup_path(hub, edit).read_bytes()
        old = Document.read(backup, edit.path).text
        if _remove_all(old, own) == old and _add_all(old, own) == read_text(hub.project, edit.path):
            return Edit(edit.path, edit.before, backup)
    return edit


def _backup_path(hub: Location, edit: Edit) -> Path:
    return hub.private(f"{BACKUPS}/{edit.path}.bak")


def _document(top: Path, path: str) -> Document:
    return Document.read(Location(top, top).read(path) or b"", path)


def _write_or_delete(top: Path, path: str, data: bytes | None) -> None:
    write_atomically(Location(top, top).path(path), data)
    if data is None:
        with suppress(OSError):
            for folder in Path(path).parents[:-1]:
                (top / folder).rmdir()
