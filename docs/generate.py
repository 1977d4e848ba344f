"""Writes the pages of the manual that come from the code. A test fails when they are stale."""

import inspect
from pathlib import Path

import click

from hub.changeset.event import PageEvent, parameters
from hub.cli.app import app
from hub.cli.command import GROUPS
from hub.cli.overview import FIRST_WEEK
from hub.lint.rule import all_rules
from hub.markdown.escape import cell
from hub.pastes.event import Paste
from hub.resources import modules_in

NOTICE = "<!-- Generated from the code by `make docs`. -->"
COMMON_FLAGS = ("--json", "--dry-run")

COMMANDS_INTRO = """\
Every command takes `--json`, and then prints one object; a failure has the key `error`. Every
command that writes takes `--dry-run`, which prints the diff. Wherever a command takes a page, its
name, title, alias or path will do. Text that would run long is cut, and `--limit all` shows the
rest. [Scripting](scripting.md) has the exit codes and the JSON.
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
    shared = flags_of(PageEvent)
    pasting = [*flags_of(Paste), "--column", "--date-order"]
    lines = ["# Commands", "", NOTICE, "", COMMANDS_INTRO]
    lines += ["| for the first week | use it for |", "| --- | --- |"]
    for uses in FIRST_WEEK.values():
        lines += [f"| `hub {name}` | {use} |" for name, use in uses.items()]
    lines += ["", "These flags belong to every trigger that makes a page:", ""]
    vision = app.get_command(context, "vision")
    lines += flag_table(vision, context, lambda flag: flag in shared)
    lines += ["", "These belong to `feedback`, `bug`, `vision` and `ingest` too:", ""]
    lines += flag_table(vision, context, lambda flag: flag in pasting and flag not in shared)
    for group in GROUPS:
        lines += ["", f"## {group}"]
        for command in (command for command in commands if command.group == group):
            own = [option.opts[0] for option in command.params]
            hidden = [*COMMON_FLAGS]
            hidden += shared if "--review-by" in own else []
            hidden += pasting if "--column" in own else []
            usage = command.collect_usage_pieces(context)[1:]
            lines += ["", f"### `{' '.join(['hub', command.name, *usage])}`", ""]
            lines += [inspect.cleandoc(command.help), "", "```sh", command.example, "```"]
            if table := flag_table(command, context, lambda flag, h=hidden: flag not in h):
                lines += ["", *table]
    return "\n".join(lines) + "\n"


def flags_of(event):
    return [f"--{p.key.flag or p.name}".replace("_", "-") for p in parameters(event)]


def flag_table(command, context, is_wanted):
    options = (p for p in command.params if isinstance(p, click.Option) and is_wanted(p.opts[0]))
    records = filter(None, (option.get_help_record(context) for option in options))
    rows = [f"| `{cell(flag)}` | {cell(text)} |" for flag, text in records]
    return ["| flag | meaning |", "| --- | --- |", *rows] if rows else []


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
