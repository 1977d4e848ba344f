"""The commands that take pasted text: from files, folders, a pipe, --text, or an editor."""

import glob
import os
import re
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click

from hub.changeset.result import Result
from hub.cli.command import location
from hub.cli.output import print_json, progress_bar, say, warn
from hub.cli.prompts import STANDARD_INPUT, offer_features, typed_text
from hub.cli.results import batch_json, is_urgent, print_changes, print_outcomes
from hub.dispatch.dispatcher import Request, Task, dispatch
from hub.errors import InputError
from hub.pastes.event import Paste
from hub.pastes.read.columns import FIELDS, read_choice
from hub.pastes.read.records import Input, Layout, Record
from hub.pastes.triage import needs_triage
from hub.store.layout import INBOX

_FEWEST_WORDS = 3
_PATH_LIKE = re.compile(r"[/\\]|\.[A-Za-z]\w*$")


class _Pasted(NamedTuple):
    requests: Sequence[Request]
    notes: list[str]
    is_batch: bool


def parameters() -> list[click.Parameter]:
    return [
        click.Argument(
            ["files"], nargs=-1, metavar="[FILE... | TEXT]", type=click.Path(readable=False)
        ),
        click.Option(
            ["--column", "columns"],
            multiple=True,
            metavar="FIELD=NAME",
            help=f"In a table, the column that holds a field: {', '.join(FIELDS)}. Repeatable.",
        ),
        click.Option(
            ["--date-order"],
            type=click.Choice(["dmy", "mdy"]),
            metavar="dmy|mdy",
            help="In a table, how to read a date such as 03/04/2026.",
        ),
    ]


def run(trigger: str, event: type[Paste], as_json: bool, dry_run: bool, **keys: Any) -> None:
    hub = location()  # Before anyone types into an editor.
    requests, notes, is_batch = _pasted(event, keys)
    with progress_bar(len(requests), "Writing") as progress:
        results = dispatch(hub, requests, dry_run=dry_run, progress=progress)
    if as_json:
        print_json(batch_json(trigger, results, notes) if is_batch else results[0].to_json())
        return
    for note in notes:
        warn(note, label="Note")
    if len(results) > 1:
        _print_import(results)
    else:
        print_outcomes(results)
    print_changes(results, dry_run=dry_run, folder=hub.folder)
    if len(results) == 1 and not dry_run:
        offer_features(results[0])


def _print_import(results: list[Result]) -> None:
    # Every export lists its old rows again, so those are only counted.
    new = [result for result in results if _made_a_page(result)]
    print_outcomes([result for result in results if result.changed or is_urgent(result)])
    known = len(results) - len(new)
    say(f"Read {len(results):,}: {len(new):,} new, {known:,} already in the hub.")
    if any(needs_triage(result.page) for result in new if result.page):
        say("`hub triage` settles the features that are guessed or missing.")


def _made_a_page(result: Result) -> bool:
    path = result.page.path if result.page else ""
    return any(change.path == path for change in result.changed)


def _pasted(event: type[Paste], keys: dict[str, Any]) -> _Pasted:
    files = keys.pop("files")
    layout = Layout(tuple(map(read_choice, keys.pop("columns"))), keys.pop("date_order"))
    if keys["text"] is None and len(files) == 1 and _is_a_sentence(files[0]):
        keys["text"], files = files[0], ()
        warn("No file has that name, so it is taken as the text.", label="Note")
    if keys["text"] is not None:
        if files:
            raise InputError("Give files or --text, not both. A title goes after --title.")
        return _Pasted([event.from_keys(keys)], [], is_batch=False)
    from hub.pastes.bulk import prepare_records, write_record

    inputs = _named(files, layout) if files else _unnamed(event, layout)
    pastes, notes = prepare_records(location(), event, keys, inputs)
    tasks = [Task(p.event.trigger, partial(write_record, paste=p), p.event.origin) for p in pastes]
    # A folder or a table is a batch even when it holds one item, so that its JSON has one shape.
    named = {None, *map(_path, files)}
    is_lone_text = len(tasks) == len(inputs) == 1 and inputs[0].path in named
    return _Pasted(tasks, notes, is_batch=not is_lone_text or inputs[0].is_table)


def _named(names: tuple[str, ...], layout: Layout) -> list[Input]:
    from hub.pastes.read.files import read_bytes, read_paths, read_stream

    piped = []
    if "-" in names:
        if sys.stdin.isatty():
            keys = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
            click.echo(f"Paste the text, then press {keys}.", err=True)
        piped = [read_bytes(read_stream(sys.stdin.buffer), STANDARD_INPUT, layout)]
    paths = [path for name in names if name != "-" for path in _matches(name)]
    return piped + read_paths(paths, layout)


def _unnamed(event: type[Paste], layout: Layout) -> list[Input]:
    from hub.pastes.read.files import read_bytes, read_paths, read_stream

    piped = b"" if sys.stdin.isatty() else read_stream(sys.stdin.buffer)
    if event.empties_inbox and not piped:
        inbox = location().path(INBOX)
        waiting = read_paths([inbox], layout) if inbox.is_dir() else []
        if waiting or not sys.stdin.isatty():
            return waiting or [Input([], [f"Nothing was piped in, and {INBOX}/ is empty."])]
    if not sys.stdin.isatty():
        return [read_bytes(piped, STANDARD_INPUT, layout)]
    text, data = typed_text()
    return [Input([Record(text, "", data)])]


def _is_a_sentence(argument: str) -> bool:
    """Say whether an argument is the text itself. A mistyped file name is not."""
    has_words = len(argument.split()) >= _FEWEST_WORDS
    may_be_a_path = _PATH_LIKE.search(argument) and not argument.endswith((".", "!", "?"))
    return has_words and not may_be_a_path and not os.path.lexists(argument)


def _path(name: str) -> Path:
    """Return the path. `inbox/…` means the hub's inbox, unless that path exists here."""
    if os.path.lexists(name):
        return Path(name)
    if Path(name).parts[:1] == (INBOX,):
        return location().root / name
    return Path(os.path.expanduser(name))


def _matches(name: str) -> list[Path]:
    """Return the files that a name such as `*.csv` means: Windows' shells do not expand it."""
    path = _path(name)
    if os.path.lexists(path):
        return [path]
    # As in those shells, square brackets are part of a name.
    pattern = str(path).replace("[", "[[]")
    return [Path(found) for found in sorted(glob.glob(pattern))] or [path]
