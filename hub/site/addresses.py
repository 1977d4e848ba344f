"""The site's URLs. An address is a path from the site's root, not yet percent-encoded."""

from functools import lru_cache
from hashlib import sha256

from hub.common.names import is_safe_name, slug
from hub.store.layout import INDEX, RAW, REGISTER, is_log

IMAGE_TYPES = {
    ".avif": "image/avif",
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".webp": "image/webp",
}
_SCREENS = {INDEX: "pages.html", REGISTER: "risks.html"}


def of_file(path: str) -> str:
    if is_image(path):
        return path
    if is_raw(path):
        return f"{path}.html"
    return screen_for(path) or of_page(path)


def of_page(path: str) -> str:
    return f"{path.removesuffix('.md')}.html"


def screen_for(path: str) -> str:
    """The address of the screen that replaces a log, the index or the risk register, or ""."""
    return "activity.html" if is_log(path) else _SCREENS.get(path, "")


def of_type(type: str, status: str = "") -> str:
    return f"types/{_safe(type)}/{_safe(status)}.html" if status else f"types/{_safe(type)}.html"


def of_feedback(feature_path: str, kind: str) -> str:
    """The list of one kind of feedback about a feature. With no path, that about no feature."""
    return f"feedback/{kind}/{of_page(feature_path or 'no-feature')}"


def of_wanted(key: str) -> str:
    return f"wanted/{_safe(key)}.html"


def is_image(path: str) -> bool:
    return path.lower().endswith(tuple(IMAGE_TYPES))


def is_svg(path: str) -> bool:
    return path.lower().endswith(".svg")


def is_raw(path: str) -> bool:
    return path.startswith(f"{RAW}/")


@lru_cache(maxsize=1 << 10)
def _safe(name: str) -> str:
    """The name as a safe file name. A name that had to change gets a hash, so that none clash."""
    plain = slug(name)
    if plain == name and is_safe_name(name) and "." not in name:
        return name
    return f"{plain}_{sha256(name.encode(errors='replace')).hexdigest()[:8]}"
