import sys

import click

from hub.cli.command import hub_command, location
from hub.cli.prompts import STANDARD_INPUT
from hub.cli.results import print_result
from hub.common.decode import decode
from hub.dispatch.redact import redact


@hub_command(
    "redact", group="Maintain", example='hub redact "555 0100 7731" --dry-run', writes=True
)
@click.argument("text", required=False)
def command(text: str | None, as_json: bool, dry_run: bool) -> None:
    """Remove a text from the raw files, pages, page names, logs and cache.

    Without TEXT, it is read from standard input, which keeps it out of the shell's history. Seals
    are updated, and earlier writes can no longer be undone. Git's history still has the text.
    """
    hub = location()
    if text is None:
        at_terminal = sys.stdin.isatty()
        text = click.prompt("Text", hide_input=True) if at_terminal else _piped()
    result = redact(hub, text, dry_run=dry_run)
    print_result(result, as_json=as_json, dry_run=dry_run, folder=hub.folder)


def _piped() -> str:
    # Read as a paste is: in the system's own encoding, a name with an accent would not be found.
    return decode(sys.stdin.buffer.read(100_000), STANDARD_INPUT).replace("\r\n", "\n")
