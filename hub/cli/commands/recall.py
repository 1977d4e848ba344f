import click

from hub.cli.command import hub_command, location
from hub.cli.options import limit_option
from hub.cli.output import paint, print_json, say, say_more, warn
from hub.markdown.escape import one_line, shorten
from hub.memory.recall import Recollection
from hub.workspace.hubs import qualified
from hub.workspace.queries import recall_across

# Most pages have no `trust` value, and get no label.
_TRUST = {"human": "from a person", "inferred": "only inferred", "preference": "a preference"}
_COLOURS = {"forbidden": "red", "rejected": "red", "failed": "yellow", "dropped": "yellow"}


@hub_command("recall", group="Read", example='hub recall "switch to Prisma"')
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@limit_option("matches", for_people=10)
def command(words: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Check whether a plan is forbidden, was rejected, has failed or is already done.

    This is only advice: the exit code is 0 whatever is found.
    """
    found = recall_across(location(), " ".join(words))
    if as_json:
        print_json(found.to_json("matches", limit))
        return
    for note in found.notes:
        warn(note)
    for project, match in found.items[:limit]:
        _print(project, match)
    say_more(len(found.items) - limit)
    if not found.items:
        say("No rule, decision or earlier work names this. `hub search` looks in every page.")


def _print(project: str, match: Recollection) -> None:
    label = [paint(f"{project}:", bold=True)] if project else []
    is_the_page = shorten(match.subject, 100) == shorten(match.title, 100)
    trust = _TRUST.get(match.trust)
    facts = ", ".join(filter(None, [match.type, match.status, match.date, trust]))
    say(
        *label,
        paint(match.verdict.upper(), _COLOURS.get(match.verdict, "cyan"), bold=True),
        paint(shorten(match.subject.rstrip("."), 100), bold=True),
        *([] if is_the_page else [paint(f"· see {shorten(match.title, 100)}")]),
        paint(one_line(f"({facts}) [[{qualified(project, match.name)}]]"), dim=True),
    )
    stale = [paint("It may be stale: check that it still holds.", "yellow")] if match.stale else []
    say(*label, " ", paint(match.reason), *stale)
