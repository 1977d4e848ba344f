"""The day on which a file arrived in `inbox/`, if git knows it.

A page is named after its day. Two branches that ingest one committed file on different days
must make the same page and the same raw file, or git could not merge them.
"""

from hub.codebase.git import git
from hub.store.location import Location


def committed_day(location: Location, path: str) -> str:
    """Return the date of the commit that holds this very file, or an empty string."""
    root = location.root
    # For a file that git does not track, `git log` would read the whole history.
    if not (path and git(root, "ls-files", "--", path)):
        return ""
    if git(root, "diff", "--quiet", "--no-ext-diff", "HEAD", "--", path) is None:
        return ""
    return (git(root, "log", "-1", "--format=%as", "--", path) or "").strip()
