"""The name of a new page: readable, safe on every system, and not yet taken."""

import itertools

from hub.changeset.changeset import Changeset
from hub.changeset.event import PageEvent
from hub.common.names import MARK_LENGTH, fold, is_safe_name, slug, stem
from hub.errors import InputError
from hub.schema.fields import DATED_TYPES
from hub.schema.seals import raw_seal
from hub.store.catalog import ALIAS
from hub.store.layout import RESERVED_NAMES

LONGEST_TITLE = 300
LONGEST_DATED_SLUG = 44


def new_name(changes: Changeset, type: str, event: PageEvent, day: str, mark: str) -> str:
    if event.name:
        name = event.name.removesuffix(".md")
        if not is_safe_name(name):
            raise InputError(f"'{name}' cannot be a file's name everywhere. Try '{slug(name)}'.")
        if not is_free(changes, name):
            raise InputError(f"The name '{name}' is taken. Choose another, or leave it out.")
        return name
    base = slug(event.title) or type
    if type in DATED_TYPES:
        short = slug(event.title, LONGEST_DATED_SLUG) or type
        # Where the name does not tell the whole, a mark keeps two branches from minting the same.
        if mark or short != slug(event.title, LONGEST_TITLE):
            short += f"-{mark or raw_seal(event.title.encode())[-MARK_LENGTH:]}"
        base = f"{day}-{short}"
    # A namesake of another type is told apart by the type, one of its own by a number.
    suffix = "2" if changes.snapshot.called(base, ALIAS, type) else type
    stub = base.replace(".", "-") if not is_safe_name(base) else base
    numbered = (f"{stub}-{number}" for number in itertools.count(2))
    names = itertools.chain([base, f"{stub}-{suffix}"], numbered)
    return next(name for name in names if is_safe_name(name) and is_free(changes, name))


def is_free(changes: Changeset, name: str) -> bool:
    """Whether no page, alias or fixed file of the hub has this name, in any case."""
    singles = (kind.place for kind in changes.snapshot.schema.types.values() if kind.is_single)
    pending = (path for path in changes.files if path.endswith(".md"))
    taken = RESERVED_NAMES | {fold(stem(path)) for path in (*singles, *pending)}
    is_reserved = fold(name) in taken or fold(name).startswith(("log.", "index."))
    return not is_reserved and not changes.snapshot.called(name, ALIAS)
