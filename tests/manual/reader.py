"""Someone at a shell, who types a page's examples in order."""

import os
import re
import subprocess
from pathlib import Path

from tests.programs import install_program

TOP = Path(__file__).parents[2]

_ISSUE = '{"title": "Export hangs", "body": "It never ends.", "state": "OPEN"}'
# The other programs that the examples call. No browser opens, and GitHub is not asked.
_STAND_INS = {"gh": f"echo '[{_ISSUE}]'", "xdg-open": "true", "open": "true"}

# A command that runs until Ctrl-C is stopped once it has said something.
_PREAMBLE = """\
hub() {
  case $1 in
    serve | watch)
      project-brain-hub "$@" >~/said &
      until [ -s ~/said ]; do kill -0 $!; sleep 0.1; done
      kill $! ;;
    *) project-brain-hub "$@" ;;
  esac
}
"""


def blocks(page):
    """The language and the text of each fenced block."""
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```", (TOP / page).read_text("utf-8"))


def type_in(script, home):
    """Runs it in the working directory, stopping at the first failure. Returns what it printed."""
    path = install_program(home / "bin")
    for name, body in _STAND_INS.items():
        (home / "bin" / name).write_text(f"#!/bin/sh\n{body}\n")
        (home / "bin" / name).chmod(0o755)
    (home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
    done = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", _PREAMBLE + script],
        env=os.environ | {"HOME": str(home), "PATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=300,
    )
    assert done.returncode == 0, f"{script}\n{done.stdout}"
    return done.stdout


def begins_with(printed, shown):
    """In what the manual shows, `…` stands for anything on its line."""
    return re.match(".*".join(map(re.escape, shown.split("…"))), printed) is not None
