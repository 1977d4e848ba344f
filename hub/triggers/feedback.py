from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Key
from hub.changeset.new_page import bullets, inferred
from hub.markdown.escape import literal
from hub.pastes.event import Paste, readable_text, titled
from hub.pastes.feature_links import link_features, with_title
from hub.pastes.identify import is_repeat
from hub.pastes.save import make_pasted_page, standing
from hub.schema.fields import SENTIMENTS
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Feedback(Paste):
    """Keep what a user said, and link it to the features that it concerns."""

    example = 'hub feedback --text "The export drops the last row." --feature csv-export'

    points: Annotated[Sequence[str], Key("A key point.", flag="point")] = ()
    sentiment: Annotated[str, Key("How the user feels.", choices=SENTIMENTS)] = ""
    implications: Annotated[Sequence[str], Key("What follows for us.", flag="implication")] = ()


def write(snapshot: Snapshot, event: Feedback) -> Changeset:
    from hub.pastes.understand import gist
    from hub.pastes.understand.sentiment import rating_sentiment, sentiment

    changes = Changeset(snapshot)
    text = readable_text(event)
    if is_repeat(changes, "feedback", event):
        return changes
    stated = event.sentiment or (rating_sentiment(int(event.rating)) if event.rating else "")
    feeling = stated or sentiment(with_title(event, text))
    requests = [] if event.implications else gist.requests(text)
    # A request is shown once, as an implication, unless it is all that the text says.
    points = [point for point in gist.key_points(text) if point not in requests] or requests
    links = link_features(changes, event, text)
    make_pasted_page(
        changes,
        "feedback",
        titled(event, gist.headline(text)),
        {"sentiment": feeling, **links.values, **inferred(event, "title", "points", "sentiment")},
        {
            "points": bullets(event.points) or [literal(point) for point in points],
            "implications": bullets(event.implications),
            "requests": [literal(request) for request in requests],
            **links.parts,
        },
    )
    if event.is_one_of_many:
        return changes
    for feature in links.all:
        about = "" if stated else " ".join(links.topics.get(feature.name, ()))
        changes.notes.append(
            standing(snapshot, feature, "feedback", sentiment(about) if about else feeling)
        )
    return changes
