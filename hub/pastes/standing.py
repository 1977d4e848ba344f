"""Where a feature stands, in a sentence. It is printed and never stored, since it would rot."""

from datetime import date

from hub.common.phrases import counted, days_from, joined, ordinal
from hub.schema.page import Page, day_of, is_retired
from hub.store.snapshot import FEATURE_KEYS, Snapshot


def standing(snapshot: Snapshot, feature: Page, type: str, sentiment: str = "") -> str:
    """How a page of this type, not yet in the snapshot, adds to what is known of a feature."""
    if is_retired(feature):
        return f"[[{feature.name}]] is retired, so no view of a milestone will show this."
    is_complaint = sentiment in ("negative", "mixed")
    where = "json_extract(meta, '$.sentiment') IN ('negative', 'mixed')" if is_complaint else "1"
    earlier = snapshot.count_linking_to(feature, *FEATURE_KEYS, type=type, where=where)
    noun = "complaint" if is_complaint else "piece of feedback" if type == "feedback" else type
    facts = _deadline(snapshot, feature)
    bugs = snapshot.count_linking_to(feature, *FEATURE_KEYS, type="bug", where="open")
    if bugs:
        facts.append(f"has {counted(bugs, 'other open bug' if type == 'bug' else 'open bug')}")
    which = f", which {joined(facts)}" if facts else ""
    return f"This is the {ordinal(earlier + 1)} {noun} about [[{feature.name}]]{which}."


def _deadline(snapshot: Snapshot, feature: Page) -> list[str]:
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
