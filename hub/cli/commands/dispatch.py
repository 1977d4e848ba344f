import json
import sys

import click

from hub.cli.command import hub_command, location
from hub.cli.options import UserPath
from hub.cli.output import print_json, progress_bar, warn
from hub.common.decode import MAX_IMPORT_BYTES, decode
from hub.dispatch import dispatcher
from hub.errors import HubError, InputError

_EXAMPLE = """echo '{"trigger": "bug", "text": "Export crashes."}' | hub dispatch"""


@hub_command("dispatch", group="Triggers", example=_EXAMPLE, writes=True)
@click.argument("file", default="-", type=UserPath(allow_dash=True, dir_okay=False, exists=True))
@click.option("--try-each", is_flag=True, help="Check each event separately, and write nothing.")
def command(file: str, try_each: bool, as_json: bool, dry_run: bool) -> None:
    """Run JSON Lines events as one transaction, and print one JSON result per line.

    An event's "trigger" names a command. Its other keys are that command's flags, in the plural
    if a flag repeats. Each event sees the earlier ones. If one fails, nothing is written.
    """
    hub = location()
    with click.open_file(file, "rb") as stream:
        data = stream.read(MAX_IMPORT_BYTES + 1)
    if len(data) > MAX_IMPORT_BYTES:
        raise InputError("The input is larger than the limit of 200 MB. Split it into batches.")
    lines = enumerate(decode(data, "The input").split("\n"), 1)
    requests = [_request(number, line) for number, line in lines if line.strip()]
    if try_each:
        outcomes = dispatcher.try_each(hub, requests)
    else:
        with progress_bar(len(requests), "Writing") as progress:
            outcomes = [*dispatcher.dispatch(hub, requests, dry_run=dry_run, progress=progress)]
    for outcome in outcomes:
        if isinstance(outcome, HubError):
            warn(str(outcome), label="Error")
        print_json(outcome.to_json())
    if any(isinstance(outcome, HubError) for outcome in outcomes):
        sys.exit(2)


def _request(number: int, line: str) -> dispatcher.Line:
    try:
        # Keep numbers as text: the milestone 1.10 is not 1.1.
        return dispatcher.Line(json.loads(line, parse_float=str, parse_int=str), f"line {number}")
    except (json.JSONDecodeError, RecursionError) as error:
        cause = error.msg if isinstance(error, json.JSONDecodeError) else "nested too deeply"
        raise InputError(
            f"line {number} is not JSON ({cause}). Put each event on its own line."
        ) from None
