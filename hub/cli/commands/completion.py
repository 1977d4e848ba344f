import click
from click.shell_completion import get_completion_class

from hub.cli.command import hub_command
from hub.cli.output import print_json, say


@hub_command("completion", group="Set up", example='eval "$(hub completion bash)"')
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(ctx: click.Context, shell: str, as_json: bool) -> None:
    """Print a shell script that completes commands, flags and page names."""
    root = ctx.find_root()
    program = root.info_name or "hub"
    completer = get_completion_class(shell)
    assert completer
    variable = f"_{program.replace('-', '_').upper()}_COMPLETE"
    script = completer(root.command, {}, program, variable).source()
    if as_json:
        print_json({"script": script})
    else:
        say(script)
