"""The top-level `hub` command: finds subcommands, imports them on demand, and prints errors."""

from contextlib import suppress
from importlib import import_module
from itertools import takewhile
from typing import Any

import click

from hub.cli.command import GROUPS, HubCommand, location
from hub.cli.output import print_json, progress_bar, warn
from hub.cli.overview import FIRST_WEEK
from hub.common.names import did_you_mean
from hub.common.progress import current_bar
from hub.errors import HubError, InputError, SchemaError, StorageError
from hub.resources import modules_in
from hub.schema.model import Trigger
from hub.version import __version__


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        names = {*modules_in("hub.cli.commands"), *modules_in("hub.triggers")}
        with suppress(SchemaError):
            names.update(_custom_triggers())
        return sorted(names)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in modules_in("hub.cli.commands"):
            command: HubCommand = import_module(f"hub.cli.commands.{cmd_name}").command
            return command
        from hub.cli import events

        if cmd_name in modules_in("hub.triggers"):
            return events.trigger_command(cmd_name)
        row = _custom_triggers().get(cmd_name)
        return events.custom_command(row) if row else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        command = self.get_command(ctx, args[0])
        if command is None and not ctx.resilient_parsing:
            ctx.fail(
                f"No such command '{args[0]}'.{did_you_mean(args[0], self.list_commands(ctx))}"
            )
        return args[0], command, args[1:]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, commands in FIRST_WEEK.items():
            with formatter.section(heading):
                formatter.write_dl(list(commands.items()))
        shown = {name for commands in FIRST_WEEK.values() for name in commands}
        with formatter.section("The rest, which `hub --help-all` describes"):
            formatter.write_text(", ".join(n for n in self.list_commands(ctx) if n not in shown))

    def invoke(self, ctx: click.Context) -> Any:
        # Look in the raw arguments, because a usage error must be printed as JSON too.
        as_json = "--json" in takewhile("--".__ne__, ctx.args)
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except click.UsageError as error:
            help = f"`{(error.ctx or ctx).command_path} --help`"
            failure: HubError = InputError(f"{error.format_message()} See {help}.")
        except HubError as error:
            failure = error
        except OSError as error:
            failure = StorageError(f"{error.filename or 'A file'}: {error.strerror}.")
        if as_json:
            print_json(failure.to_json())
        warn(str(failure), label="Error")
        raise SystemExit(2)


def _custom_triggers() -> dict[str, Trigger]:
    """The triggers that this hub's SCHEMA.md adds to the built-in ones."""
    from hub.dispatch.registry import custom_triggers
    from hub.store.access import reading

    try:
        schema = reading(location(), lambda snapshot: snapshot.schema)
    except SchemaError:
        raise
    except HubError:
        return {}
    return {name: schema.triggers[name] for name in custom_triggers(schema)}


def _print_all_commands(ctx: click.Context, _: click.Parameter, is_asked: bool) -> None:
    if not is_asked or ctx.resilient_parsing:
        return
    commands = [app.get_command(ctx, name) for name in app.list_commands(ctx)]
    formatter = ctx.make_formatter()
    for group in GROUPS:
        with formatter.section(group):
            formatter.write_dl(
                (str(command.name), command.get_short_help_str(200))
                for command in commands
                if isinstance(command, HubCommand) and command.group == group
            )
    click.echo(formatter.getvalue(), nl=False)
    ctx.exit()


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Every command takes --json, and its --help shows an example.",
)
@click.option(
    "-C", "folder", metavar="DIR", is_eager=True, help="Use the hub of the project in DIR."
)
@click.option(
    "--help-all",
    is_flag=True,
    expose_value=False,
    callback=_print_all_commands,
    help="Describe every command and exit.",
)
@click.version_option(__version__, message="hub %(version)s")
def app(folder: str | None) -> None:
    """Keep a product's knowledge in its own repo, as markdown, for people and coding agents."""
    current_bar.set(progress_bar)
