from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Key
from hub.changeset.new_page import bullets, inferred
from hub.markdown.escape import prose, quotation
from hub.pastes.event import Paste, readable_text, titled
from hub.pastes.feature_links import link_features
from hub.pastes.identify import is_repeat
from hub.pastes.save import make_pasted_page
from hub.store.snapshot import Snapshot

_LONGEST_QUOTED_WHOLE = 2000


@dataclass(frozen=True, kw_only=True)
class Vision(Paste):
    """Keep a product direction: the idea, the motivation and the trade-offs."""

    example = 'hub vision --text "Every report should work offline." --motivation "Field teams"'

    motivation: Annotated[str, Key("Why it is worth going there.")] = ""
    tradeoffs: Annotated[Sequence[str], Key("What it would cost.", flag="tradeoff")] = ()


def write(snapshot: Snapshot, event: Vision) -> Changeset:
    from hub.pastes.understand import gist

    changes = Changeset(snapshot)
    text = readable_text(event)
    if is_repeat(changes, "vision", event):
        return changes
    idea = text if len(text) <= _LONGEST_QUOTED_WHOLE else "\n\n".join(gist.key_points(text))
    links = link_features(changes, event, text)
    make_pasted_page(
        changes,
        "vision",
        titled(event, gist.headline(text)),
        {**links.values, **inferred(event, "title")},
        {
            "text": quotation(idea),
            "motivation": prose(event.motivation),
            "tradeoffs": bullets(event.tradeoffs),
        },
    )
    return changes
