from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Key
from hub.changeset.new_page import bullets, inferred
from hub.markdown.escape import literal
from hub.pastes.event import Content, Paste, title_or, with_title
from hub.schema.fields import SENTIMENTS
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Feedback(Paste):
    """Record what a user said, and link it to the features that it concerns."""

    example = 'hub feedback --text "The export drops the last row." --feature csv-export'
    page_types = ("feedback",)

    points: Annotated[Sequence[str], Key("A key point.", flag="point")] = ()
    sentiment: Annotated[str, Key("How the user feels.", choices=SENTIMENTS)] = ""
    implications: Annotated[
        Sequence[str], Key("What it means for the product.", flag="implication")
    ] = ()

    def understand(self, text: str) -> Content:
        from hub.pastes.understand import gist
        from hub.pastes.understand.sentiment import rating_sentiment, sentiment

        given = self.sentiment or (rating_sentiment(int(self.rating)) if self.rating else "")
        requests = [] if self.implications else gist.requests(text)
        # A request is shown once, as an implication, unless it is all that the text says.
        points = [point for point in gist.key_points(text) if point not in requests] or requests
        return Content(
            type="feedback",
            title=title_or(self, gist.headline(text)),
            values={"sentiment": given or sentiment(with_title(self, text))},
            inferred=inferred(self, "title", "points", "sentiment"),
            parts={
                "points": bullets(self.points) or [literal(point) for point in points],
                "implications": bullets(self.implications),
                "requests": [literal(request) for request in requests],
            },
            is_sentiment_guessed=not given,
        )


def write(snapshot: Snapshot, event: Feedback) -> Changeset:
    from hub.pastes.pipeline import write_paste

    return write_paste(snapshot, event)
