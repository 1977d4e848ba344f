from dataclasses import asdict
from datetime import date
from typing import Any

import click

from hub.changeset.result import Result
from hub.cli.command import hub_command, location
from hub.cli.options import limit_option
from hub.cli.output import paint, print_json, say, warn
from hub.cli.results import print_changes, print_outcomes
from hub.common.dates import today
from hub.common.phrases import days_from
from hub.errors import StorageError
from hub.markdown.escape import one_line, shorten
from hub.markdown.plain import plain_text
from hub.memory.handoff_records import HEADINGS, Session, current, earlier, is_missing, is_stale
from hub.store.access import reading


@hub_command("resume", group="Read", example="hub resume --tag auth", writes=True)
@click.option("--tag", default="", help="Only earlier handoffs with this tag.")
@limit_option("earlier handoffs", default=3)
def command(tag: str, limit: int, as_json: bool, dry_run: bool) -> None:
    """Print the current handoff, which says where the work stopped, and earlier ones.

    If wiki/handoff.md is missing, it is rebuilt from the newest record, with the status paused.
    """
    rebuilt = _rebuild(dry_run) if reading(location(), is_missing) else []
    now, before = reading(location(), lambda hub: (current(hub), earlier(hub, limit, tag)))
    if as_json:
        changed = [asdict(change) for result in rebuilt for change in result.changed]
        handoff = now and _as_json(now) | {"stale": is_stale(now, today())}
        print_json({"handoff": handoff, "earlier": [*map(_as_json, before)], "changed": changed})
        return
    if now is None:
        say('There is no handoff yet. Leave one with `hub handoff --done "…" --next "…"`.')
        return
    _print_current(now, today())
    if before:
        say(paint("\nEarlier", bold=True))
    for session in before:
        _print_earlier(session)
    if rebuilt:
        say()
        print_outcomes(rebuilt)
        print_changes(rebuilt, dry_run=dry_run, folder=location().folder)


def _rebuild(dry_run: bool) -> list[Result]:
    from hub.dispatch.dispatcher import dispatch
    from hub.triggers.handoff import Handoff

    try:
        return dispatch(location(), [Handoff()], dry_run=dry_run)
    except StorageError as error:
        warn(f"The handoff page could not be rebuilt. {error}")
        return []


def _as_json(session: Session) -> dict[str, Any]:
    facts = {key: getattr(session, key) for key in ("path", "date", "status", "tags", "branch")}
    return facts | {key: session.parts.get(key, "") for key in HEADINGS}


def _facts(session: Session) -> str:
    tags = (f"#{tag}" for tag in session.tags)
    facts = " ".join([session.date, session.status, *tags])
    return one_line(f"{facts}, on the branch {session.branch}" if session.branch else facts)


def _print_current(session: Session, day: date) -> None:
    say(paint("Where we left off", bold=True), paint(f"({_facts(session)})", dim=True))
    if is_stale(session, day):
        left = days_from(day, date.fromisoformat(session.date))
        say(paint(f"It was left {left}: over a week, so it may be stale.", "yellow"))
    for key, text in session.parts.items():
        say(paint(f"\n{HEADINGS[key]}", "cyan"))
        for line in text.split("\n"):
            say(paint(f"  {line}".rstrip()))
    if not session.parts:
        say("It has none of the usual sections. Read it with `hub show handoff`.")


def _print_earlier(session: Session) -> None:
    say(" ", paint(_facts(session), "cyan"), paint(session.path, dim=True))
    for key in ("goal", "done", "next", "blocker"):
        if key in session.parts:
            say(paint(f"    {HEADINGS[key]}: {shorten(plain_text(session.parts[key]), 200)}"))
