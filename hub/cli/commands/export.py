import os
from pathlib import Path

import click

from hub.cli.command import hub_command, location
from hub.cli.options import UserPath, number_option
from hub.cli.output import print_json
from hub.cli.results import print_result
from hub.errors import InputError
from hub.markdown.escape import printable

_DEFAULT_TOKENS = 50_000


@hub_command("export", group="Connect", example="hub export --max-tokens 8000", writes=True)
@click.option(
    "--out",
    "-o",
    type=UserPath(path_type=Path),
    help="Where to write. Default: the project's top folder.",
)
@click.option("--stdout", is_flag=True, help="Print the export instead of writing it.")
@click.option(
    "--project",
    "projects",
    multiple=True,
    metavar="NAME",
    help="In a workspace, only this project. Repeatable.",
)
@number_option(
    "--max-tokens", f"Size limit, at 4 bytes per token. Default: {_DEFAULT_TOKENS:,}.", least=100
)
@click.option(
    "--include-infra", is_flag=True, help="Do not mask addresses, ports, hosts and paths."
)
@click.option(
    "--as",
    "form",
    type=click.Choice(["three-files"]),
    metavar="three-files",
    help="Write DECISIONS.md, CONTEXT.md and STACK.md instead.",
)
def command(
    out: Path | None,
    stdout: bool,
    projects: tuple[str, ...],
    max_tokens: int | None,
    include_infra: bool,
    form: str | None,
    as_json: bool,
    dry_run: bool,
) -> None:
    """Export the hub as one file, for a chat assistant that cannot read the repository.

    hub-export.md lists every page, then gives their text, most important first. Secrets are always
    masked. A file that someone has written or edited is never replaced.
    """
    from hub.exchange.exporter import run_export

    hub = location()
    is_on_this_drive = hub.project.drive == Path.cwd().drive
    top = Path(os.path.relpath(hub.project)) if is_on_this_drive else hub.project
    if form:
        if stdout or max_tokens:
            raise InputError(
                "The three files have their own budgets. Drop --stdout and --max-tokens."
            )
        result = run_export.write_three_files(
            hub, projects, out or top, include_infra=include_infra, dry_run=dry_run
        )
        print_result(result, as_json=as_json, dry_run=dry_run)
        return
    made = run_export.make_bundle(
        hub, projects, max_tokens or _DEFAULT_TOKENS, include_infra=include_infra
    )
    if not (stdout or out == Path("-")):
        result = run_export.write_bundle(made, out or top, dry_run=dry_run)
        print_result(result, as_json=as_json, dry_run=dry_run)
    elif as_json:
        print_json(run_export.bundle_json(made))
    else:
        click.echo(printable(made.text), nl=False)
