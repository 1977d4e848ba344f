import inspect
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from hub.changeset.event import parameters
from hub.cli.command import HubCommand, location
from hub.cli.events import click_parameter
from hub.cli.output import progress_bar
from hub.cli.results import print_result
from hub.dispatch.dispatcher import dispatch
from hub.triggers.archive import Archive


def _run(as_json: bool, dry_run: bool, **keys: Any) -> None:
    hub = location()
    with ExitStack() as stack:
        bars: list[Callable[[int], None]] = []

        def show(done: int, total: int) -> None:
            # Only the writer knows the total, so the bar opens on its first report.
            if not bars:
                bars.append(stack.enter_context(progress_bar(total, "Reconciling")))
            bars[0](done)

        event = replace(Archive.from_keys(keys), on_progress=show)
        (result,) = dispatch(hub, [event], dry_run=dry_run)
    print_result(result, as_json=as_json, dry_run=dry_run, folder=hub.folder)


command = HubCommand(
    "archive",
    callback=_run,
    params=[click_parameter(parameter) for parameter in parameters(Archive)],
    help=inspect.getdoc(Archive),
    group=Archive.group,
    example=Archive.example,
    writes=True,
)
