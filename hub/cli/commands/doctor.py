import sys
from dataclasses import asdict

from hub.agents.install.doctor import NOTE, OK, PROBLEM, run_checks
from hub.cli.command import hub_command, location
from hub.cli.output import paint, print_json, say
from hub.common.phrases import counted

_COLOURS = {OK: "green", NOTE: "yellow", PROBLEM: "red"}


@hub_command("doctor", group="Set up", example="hub doctor")
def command(as_json: bool) -> None:
    """Check that what `hub install` set up works. Exits with 1 on a problem."""
    checks = []
    for check in run_checks(location()):
        checks.append(check)
        if not as_json:
            status = paint(check.status.ljust(len(PROBLEM)), _COLOURS[check.status])
            say(status, paint(f"{check.client} {check.piece}:", bold=True), paint(check.message))
    problems = sum(check.status == PROBLEM for check in checks)
    if as_json:
        print_json({"checks": [asdict(check) for check in checks]})
    else:
        say(f"{counted(problems, 'problem') if problems else 'No problems'}.")
    if problems:
        sys.exit(1)
