"""What some systems cannot do. A test that needs it is skipped there, with the reason."""

import os
import tempfile
from functools import cache

import pytest

WINDOWS = os.name == "nt"

needs_sh = pytest.mark.skipif(WINDOWS, reason="needs a POSIX shell, and none runs under Wine 8")


@cache
def has_symlinks():
    """Windows needs a privilege to make one. Wine 8 reports success, and makes nothing."""
    with tempfile.TemporaryDirectory() as folder:
        link = os.path.join(folder, "link")
        try:
            os.symlink("target", link)
        except OSError:
            return False
        return os.path.islink(link)
