"""The merge driver that git runs for each of a hub's files that both sides changed."""

from pathlib import Path

from hub.errors import HubError
from hub.gitmerge.files import merge_file

# The exit code for "merged, with conflict markers". Users' git settings hold this number. On any
# other failure, even if hub is uninstalled, those settings fall back to `git merge-file`.
CONFLICTS_WRITTEN = 70


def main(base: str, ours: str, theirs: str, path: str) -> int:
    """Merge the three files into `ours`, and return the exit code."""
    versions = [Path(file).read_bytes() for file in (base, ours, theirs)]
    try:
        merged, is_clean = merge_file(path, *versions)
    except HubError:
        return 1
    Path(ours).write_bytes(merged)
    return 0 if is_clean else CONFLICTS_WRITTEN
