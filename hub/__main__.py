"""The entry point of the `hub` command."""

import gc
import io
import os
import sys


def main() -> None:
    if sys.getfilesystemencoding() == "ascii" and not sys.flags.utf8_mode:
        # In an ASCII locale, Python cannot open a page that has an accent in its name.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])

    # Output is the same bytes on every system, and a character must never crash a command.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    if _is_input_nul():
        sys.stdin = io.TextIOWrapper(io.BytesIO())

    if os.name == "nt":
        # Otherwise Windows would start a `git.exe` in the project before the one on PATH.
        os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"

    # Collect garbage rarely: a large hub is millions of small objects, nearly all still in use.
    gc.set_threshold(500_000, 20, 20)

    if _is_hook(sys.argv[1:]):
        from hub.agents.hooks.process import run_and_exit

        run_and_exit(sys.argv[1:])

    from hub.cli.app import app

    name = "hub" if sys.argv[0].endswith("__main__.py") else None
    try:
        # On Windows, click would replace `$NAME`, `%NAME%`, `~` and `*` in the user's text.
        app(prog_name=name, windows_expand_args=False)
    finally:
        gc.freeze()  # Skips the garbage collection at exit.


def _is_input_nul() -> bool:
    """Windows calls its null device a terminal, so hub would open an editor and wait for nobody."""
    # A real console is not read through FileIO there.
    is_file = isinstance(getattr(getattr(sys.stdin, "buffer", None), "raw", None), io.FileIO)
    return os.name == "nt" and is_file and sys.stdin.isatty()


def _is_hook(arguments: list[str]) -> bool:
    """Hooks bypass click: it is slow to import, and its exit code 2 would block the agent."""
    command = arguments[2:] if arguments[:1] == ["-C"] else arguments
    return command[:1] == ["hook"] and not {"-h", "--help"}.intersection(command)


if __name__ == "__main__":
    main()
