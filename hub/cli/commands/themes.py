from collections import defaultdict

import click

from hub.cli.command import complete_pages, hub_command, location
from hub.cli.output import paint, print_json, say
from hub.pages.dates import read_date
from hub.pages.escaping import one_line
from hub.pages.wording import counted
from hub.store.access import reading
from hub.store.snapshot import Snapshot
from hub.views.themes import TREND_DAYS, Theme, themes

_MOST_FEATURES = 12
_MOST_A_FEATURE = 5
_TREND_COLOURS = {"rising": "red", "falling": "green"}


@hub_command("themes", group="Read", example="hub themes --feature csv-export --since 2027-01-01")
@click.option("--feature", shell_complete=complete_pages("feature"), help="Only this feature's.")
@click.option("--since", metavar="DATE", help="Only feedback from this day on.")
def command(feature: str | None, since: str | None, as_json: bool) -> None:
    """Group feedback into recurring themes by feature, with counts, trend and quotations."""
    start = read_date(since).isoformat() if since else ""

    def find(snapshot: Snapshot) -> list[Theme]:
        return themes(snapshot, snapshot.find(feature, "feature") if feature else None, start)

    found = reading(location(), find)
    if as_json:
        print_json({"themes": [_as_json(theme) for theme in found]})
    elif found:
        _print_by_feature(found, whole=bool(feature))
    else:
        say("No theme yet: that takes two pieces of feedback that say the same thing.")


def _print_by_feature(found: list[Theme], whole: bool) -> None:
    groups = defaultdict(list)
    for theme in found:
        feature = theme.feature
        groups[f"{one_line(feature.title)} [[{feature.name}]]" if feature else ""].append(theme)
    headings = [heading for heading in groups if heading][:_MOST_FEATURES]
    shown = 0
    for heading in [*headings, *[""] * ("" in groups)]:
        say(paint(heading or "Matching no feature", bold=True))
        for theme in groups[heading][: None if whole else _MOST_A_FEATURE * (1 if heading else 2)]:
            _print(theme)
            shown += 1
        say("")
    say(
        paint(f"A trend sets the last {TREND_DAYS} days against the {TREND_DAYS} before.", dim=True)
    )
    if shown < len(found):
        say(f"Not shown: {counted(len(found) - shown, 'smaller theme')}. Use --feature or --json.")


def _print(theme: Theme) -> None:
    trend = theme.trend
    if trend in _TREND_COLOURS:
        trend = paint(f"{trend} ({theme.earlier} to {theme.recent})", _TREND_COLOURS[trend])
    feelings = ", ".join(f"{count} {feeling}" for feeling, count in theme.sentiments.items())
    facts = filter(None, (paint(theme.label, "cyan"), trend, feelings and paint(feelings)))
    say(f"{len(theme.pages):>5}", " · ".join(facts))
    for name, passage in theme.quotations[:2]:
        say(paint(f"        “{passage}”"), paint(f"[[{name}]]", dim=True))


def _as_json(theme: Theme) -> dict[str, object]:
    return {
        "label": theme.label,
        "feature": theme.feature.name if theme.feature else None,
        "count": len(theme.pages),
        "trend": theme.trend,
        "recent": theme.recent,
        "earlier": theme.earlier,
        "sentiments": theme.sentiments,
        "quotations": [quotation._asdict() for quotation in theme.quotations],
        "pages": [page.name for page in theme.pages],
    }
