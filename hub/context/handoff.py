"""Where the work was left off: what is next, and what is in the way."""

from datetime import date

from hub.context.quoting import opening_words, plain, quoted
from hub.context.sections import NOTHING, Importance, Section
from hub.memory.handoff_records import current, is_blocker, is_stale
from hub.store.snapshot import Snapshot

_LONGEST = 240


def handoff_section(snapshot: Snapshot, since: date = date.min) -> Section:
    session = current(snapshot)
    if session is None or not session.is_live or (session.date or str(date.min)) < str(since):
        return NOTHING
    said = {key: opening_words(session.parts.get(key, "")) for key in ("next", "blocker", "goal")}
    if not is_blocker(said["blocker"]):
        del said["blocker"]
    lines = [f"- {key}: {quoted(text, _LONGEST)}" for key, text in said.items() if text]
    age = "stale: over a week old" if is_stale(session, snapshot.today) else ""
    state = ", ".join(filter(None, [plain(session.status, 20), session.date, age]))
    heading = f"Where we left off ({state}; all of it: `hub resume`)"
    if not lines and session.status != "done":
        lines = ["- It names no next step."]
    label = f"handoff ({state})"
    return Section(heading, lines, Importance.NEXT_STEP, "hub resume", essential=2, label=label)
