"""A page lies in one layer, and its type belongs to the other."""

from collections.abc import Iterator

from hub.findings import WARNING, Fault
from hub.lint.rule import Rule
from hub.lint.subject import PageText
from hub.schema.page import layer_of


def check(source: PageText) -> Iterator[Fault]:
    page = source.page
    kind = source.snapshot.schema.types.get(page.type)
    if kind and kind.layer != layer_of(page):
        message = f"{page.type} pages belong in the {kind.layer}, and this is the {layer_of(page)}"
        fix = f"Move it to {kind.place}{'' if kind.is_single else '/'}, or correct its type."
        yield Fault(page.path, source.document.line_of_key("type"), message, fix, kind.place)


RULE = Rule("wrong-layer", WARNING, on_page=check)
