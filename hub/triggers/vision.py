from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.event import Key
from hub.changeset.new_page import bullets, inferred
from hub.markdown.escape import prose, quotation
from hub.pastes.event import Content, Paste, title_or
from hub.store.snapshot import Snapshot

_LONGEST_QUOTED_WHOLE = 2000


@dataclass(frozen=True, kw_only=True)
class Vision(Paste):
    """Record a product direction: the idea, the motivation and the trade-offs."""

    example = 'hub vision --text "Every report should work offline." --motivation "Field teams"'
    page_types = ("vision",)

    motivation: Annotated[str, Key("Why the direction is worth taking.")] = ""
    tradeoffs: Annotated[Sequence[str], Key("What it would cost.", flag="tradeoff")] = ()

    def understand(self, text: str) -> Content:
        from hub.pastes.understand import gist
        from hub.pastes.understand.prose import message_body

        is_short = len(text) <= _LONGEST_QUOTED_WHOLE
        idea = message_body(text) if is_short else "\n\n".join(gist.key_points(text))
        return Content(
            type="vision",
            title=title_or(self, gist.headline(text)),
            values={},
            inferred=inferred(self, "title"),
            parts={
                "text": quotation(idea),
                "motivation": prose(self.motivation),
                "tradeoffs": bullets(self.tradeoffs),
            },
        )


def write(snapshot: Snapshot, event: Vision) -> Changeset:
    from hub.pastes.pipeline import write_paste

    return write_paste(snapshot, event)
