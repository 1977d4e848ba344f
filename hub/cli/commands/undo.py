from hub.cli.command import hub_command, location
from hub.cli.results import print_result
from hub.dispatch.undo import undo


@hub_command("undo", group="Maintain", example="hub undo --dry-run", writes=True)
def command(as_json: bool, dry_run: bool) -> None:
    """Undo the last write, unless its files have changed since.

    Run it again to go further back, up to 20 writes. The logs keep their entries, and record the
    undo too.
    """
    hub = location()
    print_result(undo(hub, dry_run=dry_run), as_json=as_json, dry_run=dry_run, folder=hub.folder)
