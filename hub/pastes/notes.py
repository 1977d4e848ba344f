"""What hub tells the caller about a paste: its kind, earlier pages like it, and its features.

These notes are printed and never stored, because they would go out of date.
"""

from datetime import date

from hub.changeset.changeset import Changeset
from hub.changeset.result import Match
from hub.common.dates import is_far_ahead
from hub.common.names import page_name_of
from hub.common.phrases import counted, days_from, joined, ordinal
from hub.markdown.escape import shorten
from hub.pastes.event import Content
from hub.pastes.feature_links import Links
from hub.pastes.prepared import Prepared
from hub.pastes.save import status_for
from hub.schema.fields import COMPLAINING
from hub.schema.page import Page, day_of, is_retired
from hub.search.similar import similar
from hub.store.snapshot import FEATURE_KEYS, Snapshot

_NOUNS = {"bug": "a bug", "feedback": "feedback", "vision": "a vision"}
_MOST_SIMILAR_NAMED = 3
_SOLVED = ("fixed", "addressed")


def note_repeat(changes: Changeset, paste: Prepared, earlier: Page) -> None:
    """Say that the paste is in the hub already, and warn if that page's status looks wrong."""
    state, warning = paste.arrival.state, ""
    status = status_for(changes.snapshot, earlier.type, state)
    if status and _is_closed(paste) and changes.snapshot.is_open(earlier):
        command = f"hub set {earlier.name} status={status}"
        warning = f" Warning: it is closed in the export, and open here. `{command}` closes it."
    # Every export lists its old rows again, so a row with a state or a date is no regression.
    elif not state and not paste.event.date:
        warning = _regression_warning(earlier)
    changes.similar.append(Match(earlier.name, 1.0))
    changes.notes.append(f"This text is already in the hub, as [[{earlier.name}]].{warning}")


def note_kind(changes: Changeset, content: Content) -> None:
    """Say why the page has its type, if hub chose the type."""
    if content.why:
        changes.notes.append(f"Filed as {_NOUNS[content.type]}, because {content.why}.")
        changes.details["why"] = content.why


def note_doubts(changes: Changeset, paste: Prepared, content: Content) -> None:
    """Say which of the new page's values nothing supports."""
    if is_far_ahead(paste.event.date, changes.snapshot.today):
        changes.notes.append(
            f"Warning: its date, {paste.event.date}, is more than a year from now. "
            "If that is a slip, run `hub undo` and correct it."
        )
    if content.is_severity_a_default:
        note = f"Nothing shows its severity, so it is {content.values['severity']} by default."
        fix = f" `hub set {page_name_of(changes.subject)} severity=…` changes it."
        changes.notes.append(note + ("" if paste.arrival.is_one_of_many else fix))


def note_similar(changes: Changeset, paste: Prepared, content: Content, text: str) -> None:
    """Name the earlier pages that the paste resembles. Nothing is merged."""
    found = similar(changes.snapshot, content.type, content.title, text)
    changes.similar += (Match(one.page.name, one.score) for one in found)
    for page in [one.page for one in found if one.is_close][:_MOST_SIMILAR_NAMED]:
        note = f'Resembles [[{page.name}]]: "{shorten(page.title, 70)}" ({page.status}).'
        changes.notes.append(note + ("" if _is_closed(paste) else _regression_warning(page)))


def note_features(changes: Changeset, paste: Prepared, content: Content, links: Links) -> None:
    """Say for each linked feature how many such reports it has, when it is due, and its bugs."""
    from hub.pastes.understand.sentiment import sentiment

    if paste.arrival.is_one_of_many or content.type == "vision":
        return
    for feature in links.all:
        # One paste may praise one feature and complain of another.
        about = " ".join(links.topics.get(feature.name, ())) if content.is_sentiment_guessed else ""
        feeling = sentiment(about) if about else content.values.get("sentiment")
        is_complaint = feeling in COMPLAINING
        changes.notes.append(_feature_note(changes.snapshot, feature, content.type, is_complaint))


def _is_closed(paste: Prepared) -> bool:
    return paste.arrival.state not in (None, "started")


def _regression_warning(earlier: Page) -> str:
    if earlier.status not in _SOLVED:
        return ""
    return f" Warning: that one is marked {earlier.status}, so this may be a regression."


def _feature_note(snapshot: Snapshot, feature: Page, type: str, is_complaint: bool) -> str:
    """Word the note for one feature. The new page is not in the snapshot yet."""
    if is_retired(feature):
        return f"[[{feature.name}]] is retired, so no view of a milestone will show this."
    fields = {"sentiment": COMPLAINING} if is_complaint else {}
    earlier = snapshot.count_linking_to(feature, *FEATURE_KEYS, type=type, fields=fields)
    noun = "complaint" if is_complaint else "piece of feedback" if type == "feedback" else type
    facts = _deadline(snapshot, feature)
    bugs = snapshot.count_linking_to(feature, *FEATURE_KEYS, type="bug", only_open=True)
    if bugs:
        facts.append(f"has {counted(bugs, 'other open bug' if type == 'bug' else 'open bug')}")
    which = f", which {joined(facts)}" if facts else ""
    return f"This is the {ordinal(earlier + 1)} {noun} about [[{feature.name}]]{which}."


def _deadline(snapshot: Snapshot, feature: Page) -> list[str]:
    """Return a clause on the nearest open milestone that the feature is not ready for, if any."""
    milestones = [
        milestone
        for milestone in snapshot.targets(feature, "readiness")
        if snapshot.is_open(milestone) and snapshot.readiness(feature, milestone) != "ready"
    ]
    if not milestones:
        return []
    nearest = min(milestones, key=lambda milestone: day_of(milestone, "target_date") or date.max)
    day = day_of(nearest, "target_date")
    if day is None:
        return [f"is due in [[{nearest.name}]]"]
    verb = "was" if day < snapshot.today else "is"
    return [f"{verb} due in [[{nearest.name}]] {days_from(snapshot.today, day)}"]
