import click

from hub.cli.command import hub_command, location
from hub.cli.options import limit_option
from hub.cli.output import paint, print_json, say, say_more, warn
from hub.markdown.escape import one_line, shorten
from hub.memory.quote import Quote
from hub.memory.recall import VERDICTS, Recollection, gravity
from hub.workspace.hubs import qualified
from hub.workspace.recall import recall_across

# Most pages have no `trust` value, and get no label.
_TRUST = {"human": "from a person", "inferred": "only inferred", "preference": "a preference"}
_COLOURS = dict.fromkeys(("forbidden", "rejected"), "red")
_COLOURS |= dict.fromkeys(("reverted", "failed", "dropped"), "yellow")
# Passages with no verdict only fill the list up to this length.
_MOST_WITH_RELATED = 3


@hub_command("recall", group="Read", example='hub recall "switch to Prisma"')
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@limit_option("matches", for_people=10)
def command(words: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Check whether a plan is forbidden, was rejected or reverted, has failed or is already done.

    It reads the hub, the project's documents and its commits. This is only advice: the exit code
    is 0 whatever is found.
    """
    found = recall_across(location(), " ".join(words))
    if as_json:
        print_json(found.to_json(limit))
        return
    for note in found.pages.notes:
        warn(note)
    verdicts: list[tuple[str, Recollection | Quote]] = [*found.pages.items]
    verdicts += (named for named in found.passages if named[1].verdict)
    verdicts.sort(key=lambda named: _place(named[1]))
    for project, match in verdicts[:limit]:
        if isinstance(match, Quote):
            _print_passage(project, match)
        else:
            _print(project, match)
    say_more(len(verdicts) - limit)
    if found.no_match:
        say(found.no_match)
    related = [named for named in found.passages if not named[1].verdict]
    for project, passage in related[: max(0, min(limit, _MOST_WITH_RELATED) - len(verdicts))]:
        _print_passage(project, passage)


def _place(match: Recollection | Quote) -> tuple[bool, int]:
    """A document's verdict stands among the pages that match closely, by how grave it is."""
    return isinstance(match, Recollection) and gravity(match)[0], VERDICTS.index(match.verdict)


def _print_passage(project: str, found: Quote) -> None:
    label = [paint(f"{project}:", bold=True)] if project else []
    verdict = paint(found.verdict.upper(), _COLOURS.get(found.verdict), bold=True)
    say(
        *label,
        verdict if found.verdict else paint("May be related:", dim=True),
        paint(one_line(found.citation), bold=True),
        *([paint(f"({where})", dim=True)] if (where := found.date or found.heading) else []),
    )
    say(*label, "  >", paint(found.passage if found.verdict else shorten(found.passage, 200)))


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
    if match.doubt:
        say(*label, " ", paint(f"Doubted: {match.doubt}", "yellow"))
