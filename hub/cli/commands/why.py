from dataclasses import asdict

import click

from hub.cli.command import hub_command, location
from hub.cli.output import paint, print_json, say
from hub.pages.escaping import shorten
from hub.reconcile.why import project_path, why
from hub.schema.page import Page, text_of
from hub.store.access import reading

_MOST_LISTED = 12


@hub_command("why", group="Read", example="hub why src/export.py")
@click.argument("path", type=click.Path(readable=False))
def command(path: str, as_json: bool) -> None:
    """Show a file's or folder's features, and their decisions, rules, open bugs and risks."""
    hub = location()
    found = reading(hub, lambda snapshot: why(snapshot, project_path(hub.project, path)))
    if as_json:
        print_json(asdict(found))
        return
    shown = found.path or "."
    if not found.features:
        absent = "" if (hub.project / shown).exists() else ", which does not exist"
        say(paint(f"No feature claims {shown}{absent}."))
        if not absent:
            say(paint(f"If one should: hub set FEATURE code+={shown}", dim=True))
    _section("Features", found.features)
    _section("Rules", found.rules)
    _section("Decisions", found.decisions)
    _section("Open bugs", found.bugs)
    _section("Risks", found.risks)


def _section(heading: str, pages: list[Page]) -> None:
    if pages:
        say(paint(heading, bold=True))
    for page in pages[:_MOST_LISTED]:
        is_guess = "inferred_features" in page.meta and "features" not in page.meta
        state = [text_of(page, "severity"), page.status, "a guess" if is_guess else ""]
        say(
            paint(f"  [[{page.name}]]", "cyan"),
            paint(shorten(text_of(page, "summary") or page.title, 100)),
            paint(f"({', '.join(filter(None, state))})", dim=True),
        )
    if pages[_MOST_LISTED:]:
        say(f"  … and {len(pages) - _MOST_LISTED:,} more. --json prints them all.")
