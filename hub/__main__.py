"""The `hub` command."""

import io
import sys


def main() -> None:
    # Pages are UTF-8 whatever the console is, and a character must never crash a command.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")

    from hub.cli.app import app

    app(prog_name="hub" if sys.argv[0].endswith("__main__.py") else None)


if __name__ == "__main__":
    main()
