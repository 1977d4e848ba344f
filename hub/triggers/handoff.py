from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.edit_page import as_list_or_prose, fit_in_section
from hub.changeset.event import Key
from hub.codebase.trunk import current_branch
from hub.common.phrases import joined
from hub.errors import InputError
from hub.markdown.escape import code_span, prose, shorten
from hub.memory import handoff_page
from hub.memory.handoff_records import HEADINGS, Session, current, is_blocker, read_session
from hub.pastes.event import MaskedEvent
from hub.pastes.mask import mask_event, note_masking
from hub.store.snapshot import Snapshot

_LASTING = ("blocker", "guardrails", "deferred")


@dataclass(frozen=True, kw_only=True)
class Handoff(MaskedEvent):
    """Say where the work stands, for whoever comes next. It replaces the last handoff."""

    example = 'hub handoff --done "The refresh endpoint" --next "Silent refresh in the client"'

    goal: Annotated[str, Key("What the work is for.")] = ""
    done: Annotated[Sequence[str], Key("What was finished.")] = ()
    next: Annotated[Sequence[str], Key("A next step, clear to a newcomer.")] = ()
    blocker: Annotated[str, Key("What blocks the work.")] = ""
    files: Annotated[Sequence[str], Key("A file that is being worked on.", flag="file")] = ()
    verification: Annotated[str, Key("What was run, and how it went.")] = ""
    guardrails: Annotated[Sequence[str], Key("What to leave alone.", flag="guardrail")] = ()
    deferred: Annotated[Sequence[str], Key("What was set aside, and why.")] = ()


def write(snapshot: Snapshot, event: Handoff) -> Changeset:
    event, masked = (event, ()) if event.keep_secrets else mask_event(event)
    changes, parts = Changeset(snapshot), _parts(event)
    if not parts:
        if handoff_page.rebuild_handoff(changes):
            return changes
        raise InputError("A handoff needs something to say, such as --done, --next or --blocker.")
    # A handoff made now is the latest, even where the date is still behind the last writer's.
    is_now = event.date in ("", str(snapshot.today))
    event = replace(event, status=_status(snapshot, event), date=event.date or str(snapshot.today))
    if event.date > str(snapshot.today):
        raise InputError(f"A handoff cannot be dated {event.date}, which is after today.")
    branch = current_branch(snapshot.location.project) if snapshot.is_off_trunk else ""
    record, page, last = (
        handoff_page.render_record(event, parts, branch),
        handoff_page.page_of(snapshot),
        current(snapshot),
    )
    changes.log_title = shorten(event.title or event.goal or " ".join(event.done or event.next), 90)
    if page and last and replace(read_session("", record), path=last.path) == last:
        changes.subject = page.path
        return changes
    is_newest = is_now or last is None or last.date <= event.date
    if page and is_newest:
        handoff_page.keep_edits(changes, page)
    path = handoff_page.new_record_path(changes, date.fromisoformat(event.date), is_now=is_now)
    changes.files[path], changes.details["record"] = record, path
    note_masking(changes, masked)
    if is_newest:
        handoff_page.show_record(changes, path, record, event)
        changes.notes += _not_carried_over(last, parts)
    else:
        changes.notes.append("A later handoff is current, so this one is only recorded.")
    return changes


def _parts(event: Handoff) -> dict[str, str]:
    texts = {key: prose(getattr(event, key)) for key in ("goal", "blocker", "verification")}
    texts |= {
        k: as_list_or_prose(getattr(event, k)) for k in ("done", "next", "guardrails", "deferred")
    }
    texts["files"] = "\n".join(f"- {code_span(path)}" for path in event.files)
    return {
        key: fit_in_section(texts[key], HEADINGS.values()) for key in HEADINGS if texts[key].strip()
    }


def _status(snapshot: Snapshot, event: Handoff) -> str:
    kind = snapshot.schema.type("handoff")
    if event.status:
        return kind.status(event.status)
    is_blocked = is_blocker(event.blocker) and "blocked" in kind.statuses
    return "blocked" if is_blocked else kind.statuses[0]


def _not_carried_over(last: Session | None, parts: dict[str, str]) -> list[str]:
    earlier = last.parts if last else {}
    gone = [key for key in _LASTING if key not in parts and is_blocker(earlier.get(key, ""))]
    return [f"Not carried over from the last handoff: {joined(gone)}."] if gone else []
