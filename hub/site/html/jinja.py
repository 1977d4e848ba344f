"""The Jinja environment, which escapes every value, with its filters and cached macros."""

import json
import re
from collections.abc import Callable
from datetime import date
from functools import cache, lru_cache
from typing import Any
from unicodedata import bidirectional

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from hub.common.phrases import counted
from hub.markdown.escape import shorten
from hub.schema.page import date_of, day_of, is_retired, layer_of, list_of, state_of, text_of
from hub.schema.staleness import last_checked
from hub.store.snapshot import FEATURE_KEYS

_TONES = {
    "good": "ready shipped fixed done verified accepted mitigated answered addressed realized"
    " positive current human healthy",
    "busy": "in-progress active triaged rising",
    "wary": "proposed new open medium mixed warning paused stale outdated inferred",
    "bad": "blocked failed high negative",
    "grave": "critical error",
    "past": "superseded rejected deprecated cancelled dropped declined closed wont-fix duplicate"
    " lifted retired",
    "plain": "not-started planned draft low neutral",
}
# The badge style of each status, severity or sentiment. A word that a team adds is "plain".
STATES = {word: tone for tone, words in _TONES.items() for word in words.split()}

_CODE_SPAN = re.compile(r"`([^`]++)`")
_SYMBOLS = {"feature": "Ft", "feedback": "Fb", "open-question": "Qu"}


def symbol(type: str) -> str:
    """Two letters for a page's type, so that types are not told apart by colour alone."""
    return _SYMBOLS.get(type) or type[:2].capitalize()


@lru_cache(maxsize=1 << 12, typed=True)
def with_code(text: str) -> Markup:
    """Plain text, such as a title, as HTML. Text between backticks becomes `<code>`."""
    return Markup(_CODE_SPAN.sub(r"<code>\1</code>", str(escape(text))))


def direction(text: str) -> Markup:
    """The attribute for an element whose first letter is of a right-to-left script, or nothing."""
    kinds = () if text.isascii() else map(bidirectional, text)
    first = next((kind for kind in kinds if kind in ("L", "R", "AL")), "L")
    return Markup("" if first == "L" else ' dir="rtl"')


def long_date(day: date | str) -> str:
    day = date.fromisoformat(day) if isinstance(day, str) else day
    return f"{day.day} {day:%b} {day.year}"


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=PackageLoader("hub.site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    of_pages = (date_of, day_of, last_checked, layer_of, list_of, state_of, text_of)
    filters = (*of_pages, counted, direction, long_date, shorten, symbol, with_code)
    jinja.filters.update({function.__name__: function for function in filters})
    jinja.filters["number"] = "{:,}".format
    jinja.filters["words"] = lambda name: name.replace("-", " ")
    jinja.filters["tone"] = lambda word: STATES.get(word, "plain")
    jinja.globals["cached_macro"] = cached_macro
    jinja.tests["retired"] = is_retired
    jinja.tests["about_features"] = lambda page: any(list_of(page, key) for key in FEATURE_KEYS)
    return jinja


@cache
def macro(name: str) -> Callable[..., Markup]:
    found: Callable[..., Markup] = getattr(environment().get_template("parts.html").module, name)
    return found


@lru_cache(maxsize=1 << 12, typed=True)
def cached_macro(name: str, *plain_values: str | int | date) -> Markup:
    """The output of a macro in parts.html. Most of a large site is such repeated output."""
    return macro(name)(*plain_values)


def data_script(name: str, value: Any) -> bytes:
    """Data for the browser, as a script, because a page opened from disk may not use fetch."""
    text = json.dumps(value, separators=(",", ":"))
    return f"hub.provide({json.dumps(name)}, {text});\n".encode()
