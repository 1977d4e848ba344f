"""Where pasted text comes from: files, standard input, --text, or an editor at a terminal."""

import sys
from dataclasses import replace
from typing import Any, BinaryIO

import click

from hub.cli.output import warn
from hub.errors import InputError
from hub.pages.decoding import MAX_TEXT_BYTES, check_size, decode
from hub.writing.event import Event
from hub.writing.pastes import Paste


def parameters() -> list[click.Parameter]:
    return [
        click.Argument(["files"], nargs=-1, metavar="[FILE]...", type=click.Path(readable=False))
    ]


def paste_events(event: type[Paste], keys: dict[str, Any]) -> list[Event]:
    files = keys.pop("files")
    if keys["text"] is not None:
        if files:
            raise InputError("Give files or --text, not both.")
        return [event.from_keys(keys)]
    pastes = [(*_file_text(name), name) for name in files] or [(*typed_text(), "")]
    return [
        replace(event.from_keys(keys | {"text": text}), original=data, origin=name)
        for text, data, name in pastes
    ]


def typed_text() -> tuple[str, bytes]:
    """The text, and its bytes, from standard input; at a terminal, from an editor."""
    if not sys.stdin.isatty():
        return _read(sys.stdin.buffer, "Standard input")
    text = click.edit(extension=".md") or ""
    if not text.strip():
        raise InputError("The editor was left empty. Type the text there, or give it with --text.")
    click.get_current_context().with_resource(_KeptOnFailure(text))
    return text, text.encode()


def _file_text(name: str) -> tuple[str, bytes]:
    if name == "-":
        return _read(sys.stdin.buffer, "Standard input")
    try:
        with open(name, "rb") as file:
            return _read(file, name)
    except OSError as error:
        hint = " To paste the words themselves, use --text." if " " in name else ""
        raise InputError(f"Cannot read {name[:200]}: {error.strerror}.{hint}") from None


def _read(stream: BinaryIO, source: str) -> tuple[str, bytes]:
    data = stream.read(MAX_TEXT_BYTES + 1)
    check_size(len(data), source)
    text = decode(data, source)
    if not text.strip():
        raise InputError(f"{source} is empty. Name a file, pipe the text in, or use --text.")
    return text, data


class _KeptOnFailure:
    """What someone typed exists nowhere else, so a command that fails saves it."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __enter__(self) -> None:
        pass

    def __exit__(self, failure: object, *_: object) -> None:
        if failure:
            import tempfile

            with tempfile.NamedTemporaryFile(prefix="hub-", suffix=".txt", delete=False) as file:
                file.write(self._text.encode())
            warn(f"What you typed is kept in {file.name}.")
