"""This checkout's hub as a real program, for tests that start it the way an agent does."""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

from tests.systems import WINDOWS

CHECKOUT = Path(__file__).parent.parent
_NAMES = ("hub", "project-brain-hub")


def install_program(folder):
    """Writes `hub` and `project-brain-hub` into a folder, and returns a PATH that has it first."""
    folder.mkdir(exist_ok=True)
    if WINDOWS:
        # Only an .exe starts without a shell there. These come from the editable install.
        for name in _NAMES:
            shutil.copy(Path(sysconfig.get_path("scripts"), f"{name}.exe"), folder)
        return f"{folder}{os.pathsep}{os.path.dirname(shutil.which('git'))}"
    for name in _NAMES:
        script = folder / name
        script.write_text(
            f'#!/bin/sh\nPYTHONPATH="{CHECKOUT}" exec "{sys.executable}" -P -m hub "$@"\n'
        )
        script.chmod(0o755)
    return f"{folder}{os.pathsep}{os.defpath}"
