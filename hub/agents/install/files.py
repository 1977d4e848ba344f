"""Pieces go into a project's files: all of them, or, if one file is unfit, none."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from hub.agents.install.pieces import Piece, UnfitError
from hub.errors import ConflictError, HubError, StorageError
from hub.markdown.document import Document
from hub.store.edits import Edit, write_atomically
from hub.store.location import Location

BACKUPS = "backups"


def text_of(top: Path, path: str) -> str:
    return _document(top, path).text


def adding(top: Path, pieces: Sequence[Piece]) -> list[Edit]:
    return _edits(top, pieces, _added)


def removing(hub: Location, pieces: Sequence[Piece]) -> list[Edit]:
    return [_as_it_was(hub, edit, pieces) for edit in _edits(hub.project, pieces[::-1], _removed)]


def back_up(hub: Location, edits: Sequence[Edit]) -> None:
    """Into `.hub/`, which git ignores: settings can hold keys."""
    for edit in edits:
        if edit.before is not None:
            backup = _backup_of(hub, edit)
            hub.private(BACKUPS).mkdir(mode=0o700, exist_ok=True)
            write_atomically(backup, edit.before)


def write(top: Path, edits: Sequence[Edit]) -> None:
    for done, edit in enumerate(edits):
        try:
            _put(top, edit.path, edit.after)
        except OSError as error:
            for earlier in edits[:done]:
                _put(top, earlier.path, earlier.before)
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
        except UnfitError as error:
            raise ConflictError(
                f"Cannot merge with {path}: {error}. Mend it, then run the command again."
            ) from None
        if text != document.text:
            after = Document(text, path, document.encoding).to_bytes()
            edits.append(Edit(path, Location(top, top).read(path), after or None))
    return edits


def _added(text: str, pieces: Sequence[Piece]) -> str:
    for piece in pieces:
        text = piece.added(text)
    return text


def _removed(text: str, pieces: Sequence[Piece]) -> str:
    for piece in pieces:
        text = piece.removed(text)
    return text


def _as_it_was(hub: Location, edit: Edit, pieces: Sequence[Piece]) -> Edit:
    """If nothing but the install has touched a file, its backup is the exact way back.

    It alone knows of an empty list that was there before, or of a missing last newline.
    """
    own = [piece for piece in pieces if piece.path == edit.path]
    with suppress(HubError, OSError, UnfitError):
        backup = _backup_of(hub, edit).read_bytes()
        old = Document.read(backup, edit.path).text
        if _removed(old, own) == old and _added(old, own) == text_of(hub.project, edit.path):
            return Edit(edit.path, edit.before, backup)
    return edit


def _backup_of(hub: Location, edit: Edit) -> Path:
    return hub.private(f"{BACKUPS}/{edit.path}.bak")


def _document(top: Path, path: str) -> Document:
    return Document.read(Location(top, top).read(path) or b"", path)


def _put(top: Path, path: str, data: bytes | None) -> None:
    write_atomically(Location(top, top).path(path), data)
    if data is None:
        with suppress(OSError):
            for folder in Path(path).parents[:-1]:
                (top / folder).rmdir()
