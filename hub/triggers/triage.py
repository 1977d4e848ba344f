from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Event, Features, Key, PageName
from hub.changeset.field_values import find_all, links_to
from hub.common.phrases import joined
from hub.errors import InputError
from hub.markdown.links import wikilink
from hub.markdown.values import Value
from hub.pastes.feature_links import drop_unlinked_topics
from hub.pastes.triage import PASTED_TYPES
from hub.store.snapshot import FEATURE_KEYS, Snapshot


@dataclass(frozen=True, kw_only=True)
class Triage(Event):
    """Say which features a paste concerns. Routing learns from the answer."""

    example = "hub triage 2027-01-15-export-is-slow --feature csv-export"
    group = "Maintain"

    page: PageName
    features: Features = ()
    none: Annotated[bool, Key("It concerns no feature.")] = False


def write(snapshot: Snapshot, event: Triage) -> Changeset:
    page = snapshot.find(event.page)
    if page.type not in PASTED_TYPES:
        raise InputError(
            f"{page.name} is a page of type {page.type}, and triage is for feedback, bugs and "
            f"visions. Use `hub set {page.name} features+=NAME`."
        )
    if event.none and event.features:
        raise InputError("Give features or `none`, not both.")
    features = find_all(snapshot, event.features, "feature")
    if not features and not event.none:
        features = snapshot.targets(page, *FEATURE_KEYS)
        if not features:
            raise InputError(f"{page.name} has no guess to confirm. Give --feature, or --none.")
    # An empty list stays, as the mark that someone has looked and found no feature.
    values: dict[str, Value | None] = {"features": links_to(features), "inferred_features": None}
    if page.status == "new" and "triaged" in snapshot.schema.type(page.type).statuses:
        values["status"] = "triaged"
    names = ", ".join(feature.name for feature in features) or "no feature"
    changes = Changeset(snapshot, page.path, log_title=f"{page.title}: {names}")
    changes.set(page.path, values)
    drop_unlinked_topics(changes, page)
    links = joined([wikilink(feature.name) for feature in features])
    changes.notes.append(f"It concerns {links or 'no feature'}.")
    return changes
