"""This checkout's hub as a real program, for tests that start it the way an agent does."""

import os
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent


def install_program(folder):
    """Writes `hub` and `project-brain-hub` into a folder, and returns a PATH that has it first."""
    folder.mkdir(exist_ok=True)
    for name in ("hub", "project-brain-hub"):
        script = folder / name
        script.write_text(
            f'#!/bin/sh\nPYTHONPATH="{CHECKOUT}" exec "{sys.executable}" -P -m hub "$@"\n'
        )
        script.chmod(0o755)
    return f"{folder}{os.pathsep}{os.defpath}"
