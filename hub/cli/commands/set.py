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

    KEY+=VALUE adds to a list and KEY-=VALUE removes from it. The first dot in a key names an
    entry, so readiness.v1.2=ready is about the milestone v1.2. A new `type` moves the file too.
    """
    values: dict[str, Value] = {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        if not equals:
            raise InputError(f"'{pair}' is not KEY=VALUE. Put quotes around a value with spaces.")
        value = _value(text)
        if key in values and key.endswith(("+", "-")):
            value = [*_listed(values[key]), *_listed(value)]
        values[key] = value
    run_events([Set(page=page, values=values, unset=unset)], as_json=as_json, dry_run=dry_run)


def _value(text: str) -> Value:
    """Text stays as it is. `[a, b]` and `{a: b}` mean what they would in frontmatter."""
    if text[:1] + text[-1:] not in ("[]", "{}"):
        return text
    parsed = read_frontmatter(f"---\nvalue: {text}\n---\n").root.items
    return parsed[0].value if len(parsed) == 1 else text


def _listed(value: Value) -> list[Value]:
    return value if isinstance(value, list) else [value]
