from dataclasses import asdict

import click

from hub.cli.command import hub_command, location
from hub.cli.output import paint, print_json, say, warn
from hub.pages.escaping import one_line, shorten
from hub.search.recall import Recollection
from hub.workspace.recalling import recall_across
from hub.workspace.spanning import qualified

_MOST_SHOWN = 10
_COLOURS = {"forbidden": "red", "rejected": "red", "failed": "yellow", "dropped": "yellow"}


@hub_command("recall", group="Read", example='hub recall "switch to Prisma"')
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
def command(words: tuple[str, ...], as_json: bool) -> None:
    """Before doing something, see if it is forbidden, was rejected, failed or is already done.

    It only advises, and exits with 0 whatever it finds.
    """
    found = recall_across(location(), " ".join(words), warn)
    if as_json:
        print_json({"matches": [asdict(m) | ({"project": p} if p else {}) for p, m in found]})
        return
    for project, match in found[:_MOST_SHOWN]:
        _print(project, match)
    if more := found[_MOST_SHOWN:]:
        say(f"… and {len(more):,} more. --json prints them all.")
    if not found:
        say("No rule, decision or earlier work names this. `hub search` looks in every page.")


def _print(project: str, match: Recollection) -> None:
    label = [paint(f"{project}:", bold=True)] if project else []
    facts = ", ".join(filter(None, [match.type, match.status, match.date, f"trust {match.trust}"]))
    say(
        *label,
        paint(match.verdict.upper(), _COLOURS.get(match.verdict, "cyan"), bold=True),
        paint(shorten(match.title, 100), bold=True),
        paint(one_line(f"({facts}) [[{qualified(project, match.name)}]]"), dim=True),
    )
    stale = [paint("It may be stale: check that it still holds.", "yellow")] if match.stale else []
    say(*label, " ", paint(match.reason), *stale)
