"""What SCHEMA.md says: page types, triggers and settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from hub.common.names import did_you_mean, is_within
from hub.errors import InputError
from hub.schema.page import Page, is_retired

FORMAT = 1
LAYERS = ("wiki", "brain")
# The values of the setting `views`: where the files that all branches share are written.
EVERYWHERE, ON_TRUNK = "everywhere", "trunk"


def plain_word(text: str) -> str:
    """A type or status as SCHEMA.md spells it: `In Progress` becomes `in-progress`."""
    return "-".join(text.lower().replace("_", " ").replace("'", "").replace("’", "").split())


@dataclass(frozen=True)
class PageType:
    name: str
    layer: str
    place: str  # relative to the hub: a folder, or the file of a type that has one page
    statuses: Sequence[str]
    closed: Sequence[str]

    @property
    def is_single(self) -> bool:
        return self.place.endswith(".md")

    def status(self, text: str) -> str:
        if plain_word(text) not in self.statuses:
            raise InputError(
                f"'{text}' is not a status of {self.name} pages. Use one of "
                f"{', '.join(self.statuses)}, or add it to the table in SCHEMA.md."
            )
        return plain_word(text)


@dataclass(frozen=True)
class Trigger:
    name: str
    when: str
    writes: str  # a page type, or nothing


@dataclass(frozen=True)
class Settings:
    """The keys of SCHEMA.md's frontmatter. Each is read as the type of its default."""

    format: int = FORMAT
    workflow: str = "openspec"
    openspec: str = "openspec"
    workspace: bool = False
    pinned: Sequence[str] = ()
    archived: Sequence[str] = ()
    hooks_off: Sequence[str] = ()
    lint_ignore: Sequence[str] = ()
    lint_enable: Sequence[str] = ()
    work_days: int = 30
    refresh_days: int = 30
    note_days: int = 180
    page_words: int = 2000
    # A list. None means the usual documents, and an empty list means none at all.
    documents: Sequence[str] | None = None
    views: str = EVERYWHERE
    trunk: str = ""  # Empty if git is to tell.


@dataclass(frozen=True)
class Schema:
    types: Mapping[str, PageType]
    triggers: Mapping[str, Trigger]
    settings: Settings

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            {name: PageType(**fields) for name, fields in data["types"].items()},
            {name: Trigger(**fields) for name, fields in data["triggers"].items()},
            Settings(**data["settings"]),
        )

    def type(self, name: str) -> PageType:
        """Finds a type by its name, or by the name of the trigger that writes it, as `save`."""
        word = plain_word(name)
        if word not in self.types and word in self.triggers:
            word = self.triggers[word].writes
        if word in self.types:
            return self.types[word]
        hint = did_you_mean(name, list(self.types)) or f" It has {', '.join(self.types)}."
        raise InputError(f"SCHEMA.md has no page type '{name}'.{hint}")

    def is_open(self, page: Page) -> bool:
        """A page is open unless it is retired, or its status closes it."""
        known = self.types.get(page.type)
        return not is_retired(page) and not (known and page.status in known.closed)

    def type_at(self, path: str) -> str:
        """The name of the type whose folder holds this path. Empty if there is none."""
        homes = [kind for kind in self.types.values() if is_within(path, kind.place)]
        return max(homes, key=lambda home: len(home.place)).name if homes else ""

    def directive_first(self) -> list[str]:
        """The names of the types: the brain's, and then the wiki's."""
        return sorted(self.types, key=lambda name: self.types[name].layer != "brain")


# For markdown outside a hub.
NO_SCHEMA = Schema({}, {}, Settings())
