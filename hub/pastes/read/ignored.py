"""Says which files of a folder, such as `inbox/`, are nobody's input."""

_NAMES = ("readme.md", "thumbs.db", "desktop.ini", "__macosx")
# Hidden files, and the lock files of Office.
_STARTS = (".", "~$")
# What browsers and editors call a file that they are still working on.
_ENDS = (".part", ".partial", ".crdownload", ".download", ".tmp", ".swp", "~", "#")


def is_input(name: str) -> bool:
    """Say whether a file or a folder of this name is read."""
    name = name.lower()
    return not (name in _NAMES or name.startswith(_STARTS) or name.endswith(_ENDS))
