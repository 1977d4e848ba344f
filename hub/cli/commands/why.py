from dataclasses import asdict

import click

from hub.cli.command import hub_command, location
from hub.cli.options import limit_option
from hub.cli.output import paint, print_json, say, say_more
from hub.markdown.escape import shorten
from hub.reconcile.why import project_path, why
from hub.schema.page import Page, text_of
from hub.store.access import reading

_HEADINGS = {
    "features": "Features",
    "rules": "Rules",
    "decisions": "Decisions",
    "bugs": "Open bugs",
    "risks": "Risks",
}


@hub_command("why", group="Read", example="hub why src/export.py")
@click.argument("path", type=click.Path(readable=False))
@limit_option("pages of each kind", for_people=12)
def command(path: str, limit: int, as_json: bool) -> None:
    """Show the features, decisions, rules, open bugs and risks behind a source file or folder."""
    hub = location()
    found = reading(hub, lambda snapshot: why(snapshot, project_path(hub.project, path)))
    sections: dict[str, list[Page]] = {key: getattr(found, key) for key in _HEADINGS}
    if as_json:
        lists = {key: [*map(asdict, pages[:limit])] for key, pages in sections.items()}
        print_json({"path": found.path, **lists})
        return
    shown = found.path or "."
    if not found.features:
        absent = "" if (hub.project / shown).exists() else ", which does not exist"
        say(paint(f"No feature claims {shown}{absent}."))
        if not absent:
            say(paint(f"To add it to a feature: hub set FEATURE code+={shown}", dim=True))
    for key, pages in sections.items():
        _section(_HEADINGS[key], pages, limit)


def _section(heading: str, pages: list[Page], limit: int) -> None:
    if pages:
        say(paint(heading, bold=True))
    for page in pages[:limit]:
        is_guess = "inferred_features" in page.meta and "features" not in page.meta
        state = [text_of(page, "severity"), page.status, "a guess" if is_guess else ""]
        say(
            paint(f"  [[{page.name}]]", "cyan"),
            paint(shorten(text_of(page, "summary") or page.title, 100)),
            paint(f"({', '.join(filter(None, state))})", dim=True),
        )
    say_more(len(pages) - limit, indent="  ")
