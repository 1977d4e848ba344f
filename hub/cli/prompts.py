"""Asks the user for what a command was not given: its text, or the features of a paste."""

import re
import sys

import click

from hub.changeset.result import Result
from hub.cli.command import location
from hub.cli.output import paint, say, warn
from hub.cli.results import print_changes
from hub.common.decode import MAX_TEXT_BYTES, check_size, decode
from hub.dispatch.dispatcher import dispatch
from hub.errors import InputError, NotFoundError
from hub.pastes.feature_links import plausible
from hub.pastes.triage import PASTED_TYPES
from hub.schema.page import list_of
from hub.triggers.triage import Triage

STANDARD_INPUT = "Standard input"


def at_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def typed_text() -> tuple[str, bytes]:
    """Return the text and its bytes from standard input or, at a terminal, from an editor."""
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


def offer_features(pasted: Result) -> None:
    """After a paste that got no link, let the user pick a feature."""
    page, candidates = pasted.page, plausible(pasted.candidates)
    if not at_terminal() or not page or page.type not in PASTED_TYPES or not candidates:
        return
    if not list_of(page, "features") and not list_of(page, "inferred_features"):
        try:
            if result := ask(page.path, [], candidates, dry_run=False):
                print_changes([result], dry_run=False, folder=location().folder)
        except click.Abort:
            say("")  # The paste is saved, so leaving the question is no failure.


def ask(path: str, guesses: list[str], candidates: list[str], *, dry_run: bool) -> Result | None:
    """Ask about one page and apply the answer. None means skipped; `q` raises click.Abort."""
    options = list(dict.fromkeys([*guesses, *candidates]))
    for number, name in enumerate(options, 1):
        say(f"  {number}", paint(name, bold=True) + (" (guessed)" if name in guesses else ""))
    keep = "y keeps the guess, " if guesses else ""
    question = f"Features (numbers or names, {keep}n none, q quit, Enter skips)"
    while True:
        answer = click.prompt(question, "", show_default=False)
        if answer.strip().lower() == "q":
            raise click.Abort
        try:
            event = _event(path, answer.strip(), guesses, options)
            return dispatch(location(), [event], dry_run=dry_run)[0] if event else None
        except NotFoundError as error:
            warn(str(error), label="Error")


def _event(path: str, answer: str, guesses: list[str], options: list[str]) -> Triage | None:
    if not answer:
        return None
    if answer.lower() == "n":
        return Triage(page=path, none=True)
    if answer.lower() == "y" and guesses:
        return Triage(page=path)
    numbered = {str(number): name for number, name in enumerate(options, 1)}
    choices = re.split(r"[, ]+" if re.fullmatch(r"[\d, ]+", answer) else r", *", answer)
    if strays := [choice for choice in choices if choice.isdecimal() and choice not in numbered]:
        raise NotFoundError(f"There is no number {strays[0]} in the list.")
    features = [numbered.get(choice, choice) for choice in choices if choice]
    return Triage(page=path, features=features) if features else None


class _KeptOnFailure:
    """Saves the typed text to a file if the command fails, since it exists nowhere else."""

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
