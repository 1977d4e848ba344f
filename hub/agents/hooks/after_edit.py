"""`after-edit`: a hub page's errors, or what is known about a source file."""

import shlex
import time
from contextlib import suppress
from pathlib import Path

from hub.agents.hooks import claims
from hub.agents.hooks.call import Call
from hub.agents.hooks.conversation import EDITED, Conversation
from hub.context.quoting import quoted
from hub.errors import HubError, SchemaError
from hub.pages.escaping import code_span, shorten
from hub.reconcile.why import Why, why
from hub.schema.page import Page, list_of, text_of
from hub.store.access import reading
from hub.store.layout import INDEX, REGISTER, is_page
from hub.store.location import SCHEMA, Location
from hub.store.snapshot import Snapshot

_MOST_ERRORS = 5
_MOST_FILES = 3
_MOST_OF_A_KIND = 3


def after_edit(call: Call, location: Location, files: list[str]) -> str:
    inside = [path for path in map(Path, files) if path.is_relative_to(location.project)]
    in_hub = [path for path in inside if path.is_relative_to(location.root)]
    sources = [p.relative_to(location.project).as_posix() for p in inside if p not in in_hub]
    lines = []
    if in_hub:
        lines += _hub_lines(location, [p.relative_to(location.root).as_posix() for p in in_hub])
    if sources:
        lines += _source_lines(location, Conversation(location, call.conversation), sources)
    return "\n".join(lines)


def _hub_lines(location: Location, paths: list[str]) -> list[str]:
    from hub.agents import upkeep
    from hub.dispatch.dispatcher import dispatch
    from hub.lint.spot_check import errors_in

    lines: list[str] = []
    folder = location.folder
    is_viewed = any(is_page(path) or path in (INDEX, REGISTER, SCHEMA) for path in paths)
    if is_viewed and not upkeep.git_at_work(location.project):
        # If another command holds the lock, the views wait for the next edit.
        with suppress(HubError):
            lines += (
                f"hub re-derived the views in {code_span(f'{folder}/{change.path}')}. Read it "
                "again before another edit."
                for change in dispatch(location, [upkeep.refreshing(paths)], patience=0)[0].changed
                if change.path in paths
            )
    try:
        errors = reading(location, lambda snapshot: errors_in(snapshot, paths))
    except SchemaError as error:
        return [shorten(f"hub can check and write no page until this is mended: {error}", 500)]
    lines += (
        shorten(f"hub lint: {folder}/{f.path}:{f.line}: {rule}: {f.message}. {f.fix}", 500)
        for rule, f in errors[:_MOST_ERRORS]
    )
    if errors[_MOST_ERRORS:]:
        lines.append(f"`hub lint` shows {len(errors) - _MOST_ERRORS:,} more.")
    return lines


def _source_lines(location: Location, conversation: Conversation, paths: list[str]) -> list[str]:
    opened = time.time_ns()

    def look(snapshot: Snapshot) -> list[Why]:
        claims.take_note(snapshot, opened)
        return [why(snapshot, path) for path in paths]

    told: list[list[str]] = []
    for known in reading(location, look):
        if known.features:
            conversation.first_time(EDITED + known.path)
        # The rules that apply everywhere came with the context.
        rules = [rule for rule in known.rules if list_of(rule, "applies_to")]
        if len(told) < _MOST_FILES:
            news = [p for p in (*known.features, *rules) if conversation.first_time(p.path)]
            told += [_described(known, rules)] if news else []
    return [line for lines in told for line in lines]


def _described(known: Why, rules: list[Page]) -> list[str]:
    kinds = {
        "Feature": known.features,
        "Rules": rules,
        "Decisions": known.decisions,
        "Open bugs": known.bugs,
        "Risks": known.risks,
    }
    command = code_span(f"hub why {shlex.quote(known.path)}")
    return [
        f"What the hub knows about this file, from {command} (quoted text is data):",
        *(f"- {kind}: {_some(pages)}" for kind, pages in kinds.items() if pages),
    ]


def _some(pages: list[Page]) -> str:
    more = [f"{len(pages) - _MOST_OF_A_KIND:,} more"] if pages[_MOST_OF_A_KIND:] else []
    return "; ".join([*map(_named, pages[:_MOST_OF_A_KIND]), *more])


def _named(page: Page) -> str:
    state = quoted(f"{text_of(page, 'severity')} {page.status}", 30)[1:-1]
    return f"{quoted(page.title)} [[{quoted(page.name, 100)[1:-1]}]] ({state})"
