"""Writes the pages of the manual that come from the code. A test fails when they are stale."""

from pathlib import Path

import click

from hub.changeset.event import PageEvent, parameters
from hub.cli.app import app
from hub.cli.command import GROUPS
from hub.lint.rule import all_rules
from hub.markdown.escape import cell
from hub.pastes.event import Paste
from hub.resources import modules_in

NOTICE = "<!-- Generated from the code by `make docs`. -->"
COMMON_FLAGS = ("--json", "--dry-run")

COMMANDS_INTRO = """\
`hub --help` says which command to use when. `hub COMMAND --help` explains each flag, and shows an
example. Every command takes `--json` ([Scripting](scripting.md) has the keys), and one that writes
takes `--dry-run`, which prints the diff. Text that would run long is cut; `--limit all` shows it.
"""

RULES_INTRO = """\
An error is a broken hub, and makes `hub lint` exit with 1. A warning is advice, and does so only
with `--strict`. The table marks the rules that `hub lint --links` runs, and those that also run on
a folder of markdown that is not a hub. [Lint and the graph](lint.md) says how to switch a rule off.
"""


def commands_page():
    context = click.Context(app, info_name="hub")
    names = sorted({*modules_in("hub.cli.commands"), *modules_in("hub.triggers")})
    commands = [app.get_command(context, name) for name in names]
    of_pages = flags_of(PageEvent)
    of_pastes = [f for f in [*flags_of(Paste), "--column", "--date-order"] if f not in of_pages]
    lines = ["# Commands", "", NOTICE, "", COMMANDS_INTRO]
    lines += [f"*Page* flags: {code(of_pages)}.", "", f"*Paste* flags: {code(of_pastes)}."]
    for group in GROUPS:
        lines += ["", f"## {group}", "", "| command | what it does | flags |", "| --- " * 3 + "|"]
        for command in (command for command in commands if command.group == group):
            usage = " ".join(["hub", command.name, *command.collect_usage_pieces(context)[1:]])
            flags = flag_cell(command, {"page": of_pages, "paste": of_pastes})
            lines.append(f"| `{cell(usage)}` | {cell(command.get_short_help_str(200))} | {flags} |")
    return "\n".join(lines) + "\n"


def flags_of(event):
    return [f"--{p.key.flag or p.name}".replace("_", "-") for p in parameters(event)]


def flag_cell(command, sets):
    """The command's flags. Where it has the last of a shared set, the set's name stands for it."""
    flags = [p.opts[0] for p in command.params if isinstance(p, click.Option) and not p.hidden]
    shared = {name: members for name, members in sets.items() if members[-1] in flags}
    own = [flag for flag in flags if not any(flag in s for s in (COMMON_FLAGS, *shared.values()))]
    return ", ".join(filter(None, [*(f"*{name}*" for name in shared), code(own)]))


def code(flags):
    return f"`{' '.join(flags)}`" if flags else ""


def rules_page():
    lines = ["# Lint rules", "", NOTICE, "", RULES_INTRO]
    lines += ["| rule | level | `--links` | any folder | what it finds |", "| --- " * 5 + "|"]
    for rule in all_rules():
        marks = ["yes" if mark else "" for mark in (rule.needs_only_links, rule.any_folder)]
        cells = [f"`{rule.id}`", rule.level, *marks, cell(" ".join(rule.description.split()))]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


PAGES = {"commands.md": commands_page, "rules.md": rules_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        Path(__file__).with_name(name).write_text(page(), encoding="utf-8", newline="\n")
