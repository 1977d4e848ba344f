"""The values that carry hub's own facts about a paste from one step of the pipeline to the next."""

from dataclasses import dataclass, field, fields
from typing import Self

from hub.pastes.event import Paste
from hub.pastes.read.records import State


@dataclass(frozen=True, kw_only=True)
class Arrival:
    """How a paste reached hub. The defaults describe text that was given directly."""

    # The bytes of the file or row that the text came from, and the suffix for their raw file.
    original: bytes | None = field(default=None, repr=False)
    suffix: str = ".txt"
    # How the item was closed in the tracker that it came from, or that work on it began.
    state: State | None = None
    # The file in `inbox/` that moves to `raw/` with this paste.
    inbox_file: str = ""
    # An import leaves out the notes that would be the same for every row.
    is_one_of_many: bool = False
    # A row of a table. The next import may read other columns of the same row.
    is_a_row: bool = False
    # The path of the page that an import with other columns made from this row.
    known_as: str = ""
    # When its file was committed to `inbox/`. That is its date, unless it gives another.
    day: str = ""
    # The credentials found in its file so far, with their kinds. The file's rows share this.
    secrets: dict[str, str] = field(default_factory=dict, repr=False, compare=False)

    @classmethod
    def from_arguments(cls, event: Paste) -> Self:
        """Take the arguments of these names, which a Python program may give to an event."""
        names = (member.name for member in fields(cls) if hasattr(event, member.name))
        return cls(**{name: getattr(event, name) for name in names})


@dataclass(frozen=True)
class Prepared:
    """A paste that has been read, masked and fingerprinted."""

    event: Paste
    arrival: Arrival
    raw: bytes = field(repr=False)  # what its file in `raw/` holds
    fingerprint: str
    masked: tuple[str, ...] = ()  # the kinds of credential that were masked
