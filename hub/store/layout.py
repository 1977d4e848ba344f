"""What lies where in a hub's folder."""

from hub.common.decode import MAX_TEXT_BYTES
from hub.schema.model import LAYERS
from hub.store.location import PRIVATE, Location

INDEX = "index.md"
REGISTER = "brain/risks.md"
REDACTIONS = "wiki/redactions.txt"
LISTS = "lists"
RAW = "raw"
INBOX = "inbox"
TEMPLATES = "templates"
JOURNAL = f"{PRIVATE}/journal"
PENDING = f"{JOURNAL}/pending"
RESERVED_NAMES = frozenset({"index", "log", "schema", "readme", "risks"})


def is_log(path: str) -> bool:
    layer, _, name = path.partition("/")
    return layer in LAYERS and name.startswith("log.") and name.endswith(".md") and "/" not in name


def is_generated(path: str) -> bool:
    """The files other than pages that hub itself keeps up: logs, overviews and full lists."""
    return path in (INDEX, REGISTER) or path.startswith(f"{LISTS}/") or is_log(path)


def is_page(path: str) -> bool:
    return (
        path.startswith(("wiki/", "brain/"))
        and path.endswith(".md")
        and not path.endswith("/README.md")
        and path != REGISTER
        and not is_log(path)
    )


def read_file(location: Location, path: str) -> bytes | None:
    """Of a page past the limit, only enough is read to tell that it is."""
    return location.read(path, MAX_TEXT_BYTES + 1 if is_page(path) else -1)
