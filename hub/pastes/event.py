"""The base classes of the events that bring someone's words, and what hub makes of those words."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, ClassVar

from hub.changeset.event import Features, Key, PageEvent
from hub.common.decode import BOM, fold_line_ends
from hub.errors import InputError
from hub.markdown.escape import printable
from hub.pastes.read.records import State

if TYPE_CHECKING:
    from hub.changeset.changeset import Changeset
    from hub.changeset.new_page import Values
    from hub.changeset.templates import Parts

_STARS = ("1", "2", "3", "4", "5")


@dataclass(frozen=True, kw_only=True)
class MaskedEvent(PageEvent):
    """An event that writes to `raw/`, which is permanent. Its writer masks credentials first."""

    keep_secrets: Annotated[bool, Key("Store credentials as they are, unmasked.")] = False

    # Accepted because release 1.0 accepts it: kinds to add to the note on masking.
    masked: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Paste(MaskedEvent):
    """An event that brings someone's words. `pipeline.py` turns it into a page."""

    # The types of page that it can make. A repeat is looked for among them, in this order.
    page_types: ClassVar[tuple[str, ...]]
    # Whether the command reads the files in `inbox/` when it is given no input.
    empties_inbox: ClassVar[bool] = False

    text: Annotated[str, Key("The text, instead of a file or standard input.")]
    features: Features = ()
    author: Annotated[str, Key("Who said it.")] = ""
    rating: Annotated[str, Key("The author's star rating.", choices=_STARS)] = ""
    source: Annotated[str, Key("Where it came from: a URL, or a ticket's id.")] = ""

    # Accepted because release 1.0 accepts them. hub never sets them, and only
    # `Arrival.from_arguments` reads them. A new fact about a paste belongs in `prepared.py`.
    original: bytes | None = field(default=None, repr=False)
    suffix: str = ".txt"
    state: State | None = None
    inbox_file: str = ""
    is_one_of_many: bool = False
    is_a_row: bool = False
    known_as: str = ""

    def understand(self, text: str) -> "Content":
        """Work out from the readable text whatever the caller did not give for the page."""
        raise NotImplementedError

    def add_links(self, changes: "Changeset") -> None:
        """Give the page, new or repeated, the links that only this kind of paste takes."""


@dataclass(frozen=True, kw_only=True)
class Content:
    """What the page of a paste holds, apart from its links to features."""

    type: str
    title: str
    values: "Values"  # the frontmatter that is particular to the type
    inferred: "Values"  # the frontmatter that lists what hub worked out itself
    parts: "Parts"  # for the type's template
    is_sentiment_guessed: bool = False
    is_severity_a_default: bool = False
    why: str = ""  # why the page has this type, if hub chose it


def readable_text(event: Paste) -> str:
    """Return the text with plain line ends and no control characters. The raw file keeps them."""
    text = printable(fold_line_ends(event.text.removeprefix(BOM))).strip()
    if not text or "\0" in event.text:
        raise InputError("The text is empty or binary. Paste words, or name a text file.")
    return text


def with_title(event: Paste, text: str) -> str:
    """Return the text under the title that the caller gave, unless the text contains the title."""
    return text if event.title.strip() in text else f"{event.title}\n\n{text}"


def title_or(event: Paste, headline: str) -> str:
    """Return the title that the caller gave, or else the headline."""
    from hub.pastes.understand.json_title import json_title

    return event.title if event.title.strip() else json_title(event.text) or headline or "Untitled"
