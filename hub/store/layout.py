"""The names of the files and folders in a hub, and which files are pages."""

import re

from hub.common.decode import MAX_TEXT_BYTES
from hub.schema.model import LAYERS
from hub.store.location import PRIVATE, SCHEMA, Location

INDEX = "index.md"
REGISTER = "brain/risks.md"
REDACTIONS = "wiki/redactions.txt"
PENDING_FOLDER = "wiki/pending"  # what branches leave for the trunk
LISTS = "lists"
RAW = "raw"
INBOX = "inbox"
TEMPLATES = "templates"
JOURNAL = f"{PRIVATE}/journal"
OPEN_COMMIT = f"{JOURNAL}/pending"  # how to reverse the commit that is under way
RESERVED_NAMES = frozenset({"index", "log", "schema", "readme", "risks"})
LOG_ENTRY_ID = re.compile(r"<!-- *(\w+) *-->$")  # ends the heading of a log's entry

_PLACES = ("wiki", "brain", RAW, INBOX, LISTS, TEMPLATES, INDEX, SCHEMA)


def is_log(path: str) -> bool:
    layer, _, name = path.partition("/")
    return layer in LAYERS and name.startswith("log.") and name.endswith(".md") and "/" not in name


def is_generated(path: str) -> bool:
    """Whether hub maintains the file itself: a log, the index, the risk register or a full list."""
    return path in (INDEX, REGISTER) or path.startswith(f"{LISTS}/") or is_log(path)


def is_page(path: str) -> bool:
    return (
        path.startswith(("wiki/", "brain/"))
        and path.endswith(".md")
        and not path.endswith("/README.md")
        and path != REGISTER
        and not is_log(path)
    )


def hub_places(location: Location) -> list[str]:
    """The hub's own files and folders, from the top of the project."""
    return [f"{location.folder}/{place}".removeprefix("./") for place in _PLACES]


def is_hub_file(location: Location, path: str) -> bool:
    """Whether a path of the project is the hub's. Its folder may hold other documents too."""
    inside = path.removeprefix(f"{location.folder}/")
    is_own = inside.partition("/")[0] in (*_PLACES, PRIVATE, ".gitattributes")
    return is_own and (inside != path or location.folder == ".")


def read_file(location: Location, path: str) -> bytes | None:
    """Returns a file's bytes. A page over the size limit is read only one byte past the limit."""
    return location.read(path, MAX_TEXT_BYTES + 1 if is_page(path) else -1)
