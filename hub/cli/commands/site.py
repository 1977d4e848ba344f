from pathlib import Path

import click

from hub.cli.command import hub_command, location
from hub.cli.options import UserPath
from hub.cli.output import paint, print_json, progress_bar, say, say_busy
from hub.common.phrases import counted


@hub_command("site", group="Connect", example="hub site public", writes=True)
@click.argument("folder", metavar="DIR", type=UserPath(path_type=Path))
@click.option("--include-raw", "raw", is_flag=True, help="Publish raw/ too, with any names in it.")
@click.option(
    "--include-people",
    "people",
    is_flag=True,
    help="Publish people, and every key, log entry and finding in full.",
)
def command(folder: Path, raw: bool, people: bool, dry_run: bool, as_json: bool) -> None:
    """Build a static website from the hub. It works from disk or under any URL."""
    from hub.site.privacy.audience import Audience
    from hub.site.static import check_folder, plan, write_site
    from hub.site.website import Website

    hub = location()
    check_folder(hub, folder)
    say_busy("Reading the hub")
    site = Website(hub, Audience(raw, people))
    steps = plan(site, folder)
    if not dry_run:
        with progress_bar(len(steps.write), "Writing the site") as progress:
            write_site(site, steps, progress)

    pages, files, removed = len(site.contents.pages), len(steps.write), len(steps.remove)
    if as_json:
        counts = {"page_count": pages, "file_count": files, "removed_count": removed}
        print_json({"path": str(steps.folder), **counts})
        return
    wrote = f"{counted(pages, 'page')} ({counted(files, 'file')}) to {folder}"
    say("Would write" if dry_run else "Wrote", paint(wrote))
    if removed:
        say("Would remove" if dry_run else "Removed", counted(removed, "outdated file"))
    options = {"raw/ (--include-raw)": raw, "people (--include-people)": people}
    if left_out := [what for what, included in options.items() if not included]:
        say(paint(f"Left out: {', '.join(left_out)}", dim=True))
    if raw:
        say(paint("Raw files are published whole, with the names and addresses in them.", "yellow"))
    if not people:
        say(paint("A name that hub has no record of stays where a page's text has it.", dim=True))
    if not dry_run:
        say("Open", paint((steps.folder / "index.html").as_uri(), "cyan"))
