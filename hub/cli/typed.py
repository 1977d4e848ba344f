"""Text that a command was not given: it is piped in, or typed into an editor."""

import sys

import click

from hub.cli.output import warn
from hub.common.decode import MAX_TEXT_BYTES, check_size, decode
from hub.errors import InputError

STANDARD_INPUT = "Standard input"


def typed_text() -> tuple[str, bytes]:
    """The text, and its bytes, from standard input; at a terminal, from an editor."""
    if not sys.stdin.isatty():
        data = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
        check_size(len(data), STANDARD_INPUT)
        text = decode(data, STANDARD_INPUT)
        if not text.strip():
            raise InputError(f"{STANDARD_INPUT} is empty. Pipe the text in, or use --text.")
        return text, data
    click.echo("Opening your editor. Paste the text there, save, and close it.", err=True)
    text = click.edit(extension=".md") or ""
    if not text.strip():
        raise InputError("The editor was left empty. Type the text there, or give it with --text.")
    click.get_current_context().with_resource(_KeptOnFailure(text))
    return text, text.encode()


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
