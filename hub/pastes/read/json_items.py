"""Finds the items of an export in a JSON value, at any depth."""

import functools
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from hub.pastes.read.columns import field_for, find_columns, has_words
from hub.pastes.read.exports import UNKNOWN, export_with
from hub.pastes.read.flatten import CONNECTIONS, Path, flatten
from hub.pastes.read.records import Layout
from hub.pastes.read.rich_text import Node
from hub.text.words import word_set

LOG_KEYS = word_set("level stack error exception stacktrace")
# A list of this name holds the items, even if it is empty or hub knows none of their keys.
_ITEM_LISTS = word_set("""
    items issues tickets reviews messages conversations responses results records rows values data
    nodes edges entry feedback
""")
# A list of this name belongs to the item that it is in.
_PARTS_OF_AN_ITEM = word_set("comments replies labels tags attachments subtasks history events")
_SAMPLE = 20
_FEWEST_FIELDS_ALONE = 3


class Found(NamedTuple):
    items: list[Any]
    # The paths of what else has words, and is not read.
    others: list[str]


class _Shape(NamedTuple):
    """What the keys of some objects say about them. It is false unless they are like items."""

    is_known: bool  # as a tool's export
    words: str  # the key of their text, or else of their title
    fields: int

    def __bool__(self) -> bool:
        return self.is_known or bool(self.words)


class _Group(NamedTuple):
    """A list of objects, or one object, that may be the items."""

    path: Path
    items: list[Any]
    shape: _Shape
    is_a_list: bool


def items_in(whole: Node, layout: Layout) -> Found | None:
    """Return the items that a document wraps, or the document itself if it is an item."""
    own = _shape([{key: value for key, value in whole.items() if value}], layout)
    groups = _groups_in(whole, own, (), layout)
    if not LOG_KEYS.isdisjoint(key.lower() for key, value in whole.items() if value):
        groups = [group for group in groups if group.shape and len(group.path) == 1]
    # One object counts if it is much like an item, or if others are like it, as in a map by id.
    alike = Counter(group.shape for group in groups)
    groups = [g for g in groups if g.is_a_list or _is_telling(g.shape) or alike[g.shape] > 1]
    if not groups:
        return Found([whole], []) if own else None
    found = _best_of(groups)
    return Found(found.items, [*filter(None, [own.words]), *found.others])


def items_of_a_page(value: Node, layout: Layout) -> Found | None:
    """Return the items of one of several values, if it is a page of results and not an item."""
    keys = _shape_of(tuple((key,) for key in value), layout)
    if keys and (keys.fields > 1 or not isinstance(value.get(keys.words), list)):
        return None
    groups = _groups_in(value, _shape([value], layout), (), layout)
    lists = [group for group in groups if group.is_a_list and group.items]
    return _best_of(lists) if lists else None


def _best_of(groups: list[_Group]) -> Found:
    """Take the likeliest group, and those like it: the open issues and the closed ones."""
    best = max(
        groups, key=lambda group: (group.shape.is_known, bool(group.shape), len(group.items))
    )
    items, others = [], []
    for group in groups:
        if group is best or (group.shape and group.shape[:2] == best.shape[:2]):
            items += group.items
        elif group.shape:
            others.append(".".join(group.path))
    return Found(items, others)


def _groups_in(value: Node, own: _Shape, path: Path, layout: Layout) -> list[_Group]:
    """Return the groups below an object, apart from those that are parts of it as an item."""
    if own.is_known:
        return []
    groups = [group for key in value for group in _groups_at(value[key], (*path, key), layout)]
    if not own:
        return groups

    def is_listed(group: _Group) -> bool:
        keys = [key for key in group.path[len(path) :] if key not in CONNECTIONS]
        is_direct = len(keys) <= 1 and not any(_is_a_part(key, own) for key in keys)
        return group.shape.is_known or (group.is_a_list and bool(group.shape) and is_direct)

    # A feed has a title of its own, and still only lists the items.
    return list(filter(is_listed, groups))


def _groups_at(value: Any, path: Path, layout: Layout) -> Iterator[_Group]:
    if isinstance(value, dict):
        shape = _shape([value], layout)
        inner = _groups_in(value, shape, path, layout)
        yield from inner or ([_Group(path, [value], shape, is_a_list=False)] if shape else [])
    elif isinstance(value, list):
        objects = [element for element in value if isinstance(element, dict)]
        shape = _shape(objects[:_SAMPLE], layout)
        below = (
            [] if shape else [g for one in objects for g in _groups_in(one, shape, path, layout)]
        )
        inner = [group for group in below if group.is_a_list and group.shape]
        # Each element may hold its words one level down, as a search engine's hits do.
        shape = next((group.shape for group in below if not group.is_a_list), shape)
        is_named_so = path[-1] in _ITEM_LISTS and len(objects) == len(value)
        yield from inner or ([_Group(path, value, shape, True)] if shape or is_named_so else [])


def _shape(objects: list[Node], layout: Layout) -> _Shape:
    paths: dict[Path, None] = {}
    for one in objects:
        # A list of objects gives its key a cell, but is not the text of the object that it is in.
        lists = {(key,) for key, part in one.items() if _holds_objects(part)}
        paths |= {path: None for path in flatten(_sample(one)).cells if path not in lists}
    return _shape_of(tuple(paths), layout)


@functools.lru_cache(maxsize=1000)
def _shape_of(paths: tuple[Path, ...], layout: Layout) -> _Shape:
    names = {".".join(path): path for path in paths}
    chosen = {name for _, name in layout.columns}
    header = [name for name, path in names.items() if len(path) == 1 or name in chosen]
    columns = find_columns(header, layout)
    words = header[(columns.get("text") or columns["title"])[0]] if has_words(columns) else ""
    return _Shape(export_with(tuple(names)) is not UNKNOWN, words, len(columns))


def _is_a_part(key: str, owner: _Shape) -> bool:
    """Say whether the list under this key belongs to an object, as its comments do."""
    has_only_a_title = field_for(owner.words) == "title"
    is_a_field = bool(field_for(key)) and not (has_only_a_title and key in _ITEM_LISTS)
    return is_a_field or key in _PARTS_OF_AN_ITEM


def _is_telling(shape: _Shape) -> bool:
    return shape.is_known or shape.fields >= _FEWEST_FIELDS_ALONE


def _holds_objects(value: Any) -> bool:
    if isinstance(value, dict):
        return any(_holds_objects(value.get(key)) for key in CONNECTIONS)
    return isinstance(value, list) and any(isinstance(element, dict) for element in value[:1])


def _sample(value: Any) -> Any:
    """Shorten the lists in a value, which may hold a whole export."""
    if isinstance(value, dict):
        return {key: _sample(part) for key, part in value.items()}
    return list(map(_sample, value[:2])) if isinstance(value, list) else value
