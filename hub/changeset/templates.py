"""Page bodies, from the Jinja templates that ship with hub or that a hub overrides."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from hub.common.decode import decode_page
from hub.errors import InputError
from hub.resources import shipped
from hub.store.layout import TEMPLATES
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from jinja2 import Template

# Markdown that is already escaped for a page. A template gets only these values.
Parts = Mapping[str, str | list[str]]

_FALLBACK = "page.md.j2"
_USES_TEXT = re.compile(r"\{[{%][^}]*\btext\b")


def render_body(snapshot: Snapshot, type: str, parts: Parts) -> str:
    name, source = template_for(snapshot, type)
    try:
        body = _compiled(source).render(_with_defaults(source, parts))
    except Exception as error:  # A hub's own template can fail in any way.
        line = getattr(error, "lineno", None)
        place = f"{TEMPLATES}/{name}" + (f":{line}" if line else "")
        raise InputError(f"{place}: {error}. Fix the template, or remove it.") from error
    # A hub's own template may have no place for the caller's text, so append that text.
    if (text := parts.get("text")) and not _USES_TEXT.search(source):
        body = f"{body.rstrip()}\n\n{text}"
    return body.strip("\n") + "\n"


def template_for(snapshot: Snapshot, type: str) -> tuple[str, str]:
    """The name and the source of the template for a type."""
    for name in (f"{type}.md.j2", _FALLBACK):
        own = snapshot.read(f"{TEMPLATES}/{name}")
        source = _shipped_template(name) if own is None else decode_page(own, f"{TEMPLATES}/{name}")
        if source is not None:
            return name, source
    raise InputError(f"The template {_FALLBACK} is missing from this install. Reinstall hub.")


@cache
def _shipped_template(name: str) -> str | None:
    path = Path(shipped(TEMPLATES, name))
    return path.read_text("utf-8") if path.is_file() else None


@cache
def _compiled(source: str) -> "Template":
    from jinja2 import StrictUndefined
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    environment = ImmutableSandboxedEnvironment(
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        # Markdown's {#id} must not open a comment.
        comment_start_string="{##",
        comment_end_string="##}",
    )
    environment.intercepted_binops = frozenset({"*", "**"})
    environment.binop_table = dict.fromkeys(environment.intercepted_binops, _refuse_product)
    return environment.from_string(source)


def _refuse_product(left: object, right: object) -> object:
    raise ValueError("a template cannot multiply")


def _with_defaults(source: str, parts: Parts) -> Parts:
    """Add an empty value for each absent part that the template tests with `if`."""
    return dict.fromkeys(re.findall(r"\{%-? *if (\w+)", source), "") | dict(parts)
