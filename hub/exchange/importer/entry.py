"""What a reader of another format makes: a page to be, before it has a name in the hub."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from hub.exchange.importer.source import File, Folder
from hub.markdown.values import Value


@dataclass
class Entry:
    type: str
    title: str
    body: str  # markdown, with the source's own links
    source: str  # the path of the file that it came from
    status: str = ""  # ours; empty means the type's first
    created: str = ""
    updated: str = ""
    name: str = ""  # by default, made from the title
    aliases: list[str] = field(default_factory=list)
    values: dict[str, Value] = field(default_factory=dict)  # the rest of its frontmatter
    # A path, name or number, as the source spells it.
    supersedes: list[str] = field(default_factory=list)
    superseded_by: str = ""
    is_whole_file: bool = False  # if so, links to its file lead here
    is_leftover: bool = False  # a note only because hub has no better place
    project: str = ""  # in a source that holds several
    tier: str = ""  # on a project's own note: hot or archived

    def add(self, key: str, *items: str) -> None:
        """Adds to a list in its frontmatter."""
        present = self.values.get(key, [])
        known = present if isinstance(present, list) else [present]
        self.values[key] = [*known, *(i for i in dict.fromkeys(items) if i and i not in known)]


@dataclass(frozen=True)
class Format:
    name: str
    label: str
    # The markdown files of a folder that are in this format. None if it is not.
    claim: Callable[[Folder], Sequence[str]]
    read: Callable[[Sequence[File]], Iterable[Entry]]
