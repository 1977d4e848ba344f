from collections import defaultdict

import click

from hub.cli.command import complete_pages, hub_command, location
from hub.cli.options import limit_option
from hub.cli.output import paint, print_json, say, say_more
from hub.common.dates import read_date
from hub.markdown.escape import one_line
from hub.pastes.themes.report import Theme, themes
from hub.pastes.themes.trends import PERIOD_DAYS
from hub.schema.page import Page
from hub.store.access import reading
from hub.store.snapshot import Snapshot

_MOST_QUOTED = 2
_TREND_COLOURS = {"rising": "red", "falling": "green"}


@hub_command("themes", group="Read", example="hub themes --feature csv-export --since 2027-01-01")
@click.option(
    "--feature",
    metavar="PAGE",
    shell_complete=complete_pages("feature"),
    help="Only feedback on this feature.",
)
@click.option("--since", metavar="DATE", help="Only feedback from this date on.")
@limit_option("themes, largest first", for_people=20)
def command(feature: str | None, since: str | None, limit: int, as_json: bool) -> None:
    """Group feedback into recurring themes by feature, with counts, trend and quotations."""
    start = read_date(since).isoformat() if since else ""

    def find(snapshot: Snapshot) -> list[Theme]:
        return themes(snapshot, snapshot.find(feature, "feature") if feature else None, start)

    found = reading(location(), find)
    if as_json:
        print_json({"count": len(found), "themes": [_as_json(theme) for theme in found[:limit]]})
        return
    _print_by_feature(found[:limit])
    say_more(len(found) - limit)
    if not found and since:
        say(f"No theme in the feedback from {start} on. Try an earlier --since.")
    elif not found:
        say("No theme yet: that takes two pieces of feedback that make the same point.")


def _print_by_feature(found: list[Theme]) -> None:
    groups = defaultdict(list)
    for theme in sorted(found, key=lambda theme: theme.feature is None):
        groups[_heading(theme.feature)].append(theme)
    for place, (heading, group) in enumerate(groups.items()):
        say(paint(f"\n{heading}" if place else heading, bold=True))
        for theme in group:
            _print(theme)


def _heading(feature: Page | None) -> str:
    return f"{one_line(feature.title)} [[{feature.name}]]" if feature else "Matching no feature"


def _print(theme: Theme) -> None:
    feelings = ", ".join(f"{count} {feeling}" for feeling, count in theme.sentiments.items())
    facts = (paint(theme.label, "cyan"), _trend(theme), feelings and paint(feelings))
    say(f"{len(theme.pages):>5}", " · ".join(filter(None, facts)))
    for name, passage in theme.quotations[:_MOST_QUOTED]:
        say(paint(f"        “{passage}”"), paint(f"[[{name}]]", dim=True))


def _trend(theme: Theme) -> str:
    trend = theme.trend
    lately = f"{trend.recent or 'none'} in the last {PERIOD_DAYS} days"
    if not trend.verdict or trend.verdict == "quiet":
        return lately if trend.recent < len(theme.pages) else ""
    if trend.counts[2:]:
        figures = f"{', '.join(map(str, trend.counts))} per {PERIOD_DAYS} days, up to today"
    else:
        figures = f"{lately}, {trend.earlier or 'none'} in the {PERIOD_DAYS} before"
    return paint(f"{trend.verdict}: {figures}", _TREND_COLOURS.get(trend.verdict))


def _as_json(theme: Theme) -> dict[str, object]:
    return {
        "label": theme.label,
        "feature": theme.feature.name if theme.feature else None,
        "count": len(theme.pages),
        "trend": theme.trend.verdict,
        "recent": theme.trend.recent,
        "earlier": theme.trend.earlier,
        "counts": theme.trend.counts,
        "sentiments": theme.sentiments,
        "quotations": [quotation._asdict() for quotation in theme.quotations],
        "names": [page.name for page in theme.pages],
    }
