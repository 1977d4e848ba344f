import click

from hub.cli.command import complete_pages, hub_command
from hub.cli.events import run_events
from hub.errors import InputError
from hub.markdown.frontmatter import read_frontmatter
from hub.markdown.values import Value
from hub.triggers.set import Set


@hub_command("set", group=Set.group, example=Set.example, writes=True)
@click.argument("page", shell_complete=complete_pages())
@click.argument("pairs", nargs=-1, metavar="KEY=VALUE...")
@click.option("--unset", multiple=True, metavar="KEY", help="A key to remove. Repeatable.")
def command(
    page: str, pairs: tuple[str, ...], unset: tuple[str, ...], as_json: bool, dry_run: bool
) -> None:
    """Change a page's frontmatter. Values are checked against SCHEMA.md.

    KEY+=VALUE adds to a list and KEY-=VALUE removes from it. The first dot in a key selects an
    entry of a mapping: readiness.v1.2=ready sets the entry v1.2. Changing `type` moves the file.
    """
    values: dict[str, Value] = {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        if not equals:
            raise InputError(f"'{pair}' is not KEY=VALUE. Put quotes around a value with spaces.")
        value = _value(text)
        if key in values and key.endswith(("+", "-")):
            value = [*_as_list(values[key]), *_as_list(value)]
        values[key] = value
    run_events([Set(page=page, values=values, unset=unset)], as_json=as_json, dry_run=dry_run)


def _value(text: str) -> Value:
    """Parses `[a, b]` and `{a: b}` as in frontmatter. Any other value stays text."""
    if text[:1] + text[-1:] not in ("[]", "{}"):
        return text
    parsed = read_frontmatter(f"---\nvalue: {text}\n---\n").root.items
    return parsed[0].value if len(parsed) == 1 else text


def _as_list(value: Value) -> list[Value]:
    return value if isinstance(value, list) else [value]
