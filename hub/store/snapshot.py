"""The hub as one command sees it: its files, and named queries over the catalog of pages.

`type` is one type or several, and "" means any. `queries.py` lists the filters and orders.
"""

import json
import os
import re
import sys
from collections.abc import Callable, Mapping
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, Unpack

from hub.common.decode import decode_page
from hub.common.names import MARK_LENGTH, did_you_mean, fold_name, slug, title_key
from hub.errors import NotFoundError
from hub.markdown.links import target_of
from hub.schema.model import ON_TRUNK, Schema
from hub.schema.page import Page, list_of, readiness_of, text_of
from hub.store.cache import Cache
from hub.store.catalog import ALIAS, NAME, TITLE, link_key
from hub.store.layout import read_file
from hub.store.location import Location
from hub.store.pending import Pending
from hub.store.queries import ORDERS, TAGS, Filters, Names, Order, condition, json_path

if TYPE_CHECKING:
    from hub.markdown.document import Document

T = TypeVar("T")

FEATURE_KEYS = ("features", "inferred_features")

_SUMMARY = """iif(
    instr(meta, '"summary"') AND json_type(meta, '$.summary') = 'text'
        AND json_extract(meta, '$.summary') != '',
    json_extract(meta, '$.summary'), title)"""
_DATE = "????-??-??"
_MARK = "[0-9a-f]" * MARK_LENGTH


class Snapshot:
    def __init__(
        self, location: Location, schema: Schema, cache: Cache, today: date, pending: Pending
    ) -> None:
        self.location = location
        self.schema = schema
        self.cache = cache
        self.today = today
        self.pending = pending
        # Each project file that `project_has` was asked about, and whether it exists.
        self.project_files: dict[str, bool] = {}
        self._project_facts: dict[str, Any] = {}

    @cached_property
    def is_off_trunk(self) -> bool:
        """Whether a write here must leave alone the files that all branches share."""
        if self.schema.settings.views != ON_TRUNK:
            return False
        from hub.codebase.trunk import is_on_trunk

        return not is_on_trunk(self.location.project, self.schema.settings.trunk)

    def read(self, path: str) -> bytes | None:
        """A file's bytes, with what branches have left pending for it."""
        return self.pending.applied(path, self.stored(path))

    def stored(self, path: str) -> bytes | None:
        """A file's bytes alone."""
        return read_file(self.location, path)

    def peek(self, path: str) -> bytes | None:
        """Like `read`, but a draft neither keeps the bytes nor checks them when it commits."""
        return self.read(path)

    def text(self, path: str) -> str:
        """Returns a file's text with LF line ends, or "" if there is no such file."""
        return decode_page(self.read(path) or b"", path)

    def project_has(self, path: str) -> bool:
        exists = ".." not in path.split("/") and os.path.isfile(f"{self.location.project}/{path}")
        self.project_files[path] = exists
        return exists

    def once(self, name: str, read: Callable[[], T]) -> T:
        """Reads a fact about the project's own files once. No command of hub's changes those."""
        if name not in self._project_facts:
            self._project_facts[name] = read()
        fact: T = self._project_facts[name]
        return fact

    def project_is_as(self, files: Mapping[str, bool]) -> bool:
        """Whether each file of an earlier `project_files` still exists, or is still missing."""
        return all(self.project_has(path) == existed for path, existed in files.items())

    def document(self, path: str) -> "Document":
        from hub.markdown.document import Document

        data = self.read(path)
        if data is None:
            raise NotFoundError(f"{path} is gone. Run the command again.")
        return Document.read(data, path)

    def pages(
        self,
        type: Names = "",
        *,
        order: Order = "newest",
        limit: int | None = None,
        **filters: Unpack[Filters],
    ) -> list[Page]:
        """Returns the pages of a type that pass the filters."""
        rows = self._rows("name, path, type, status, title, meta", type, filters, order, limit)
        # One parse for all rows is several times faster than one each.
        metas = json.loads(f"[{','.join([row[5] for row in rows])}]") if rows else []
        return [
            Page(name, path, kind, status, title, meta)
            for (name, path, kind, status, title, _), meta in zip(rows, metas, strict=True)
        ]

    def count(self, type: Names = "", **filters: Unpack[Filters]) -> int:
        return int(self._rows("count(*)", type, filters)[0][0])

    def paths(self, type: Names = "", **filters: Unpack[Filters]) -> set[str]:
        """Returns only the pages' paths, which is much faster than `pages`."""
        return {path for (path,) in self._rows("path", type, filters)}

    def values(self, key: str, type: Names = "", **filters: Unpack[Filters]) -> dict[str, Any]:
        """Returns the value of one frontmatter key by path, for the pages that have the key."""
        value = f"json_quote(json_extract(meta, '{json_path(key)}'))"
        rows = self._rows(f"path, {value}", type, {**filters, "has_key": key})
        values = json.loads(f"[{','.join([value for _, value in rows])}]")
        return {path: value for (path, _), value in zip(rows, values, strict=True)}

    def summaries(
        self, type: Names, order: Order, **filters: Unpack[Filters]
    ) -> list[tuple[str, str, str]]:
        """Returns each page's name, summary (or else title) and status, without making a `Page`."""
        return self._rows(f"name, {_SUMMARY}, status", type, filters, order)

    def last_updated(self, type: Names = "", **filters: Unpack[Filters]) -> str:
        """Returns the latest `last_updated` among the pages, or "" if none has the key."""
        return str(
            self._rows("max(json_extract(meta, '$.last_updated'))", type, filters)[0][0] or ""
        )

    def tags(self) -> list[str]:
        """Returns every tag in the hub, in each spelling that it has."""
        query = f"SELECT DISTINCT tag.value FROM pages, {TAGS} WHERE tag.type = 'text'"
        return [tag for (tag,) in self.cache.db.execute(query)]

    def digests(self) -> dict[str, bytes]:
        """Returns the digest of each page's bytes, by path."""
        return dict(self.cache.db.execute("SELECT path, digest FROM files"))

    def revision(self, type: Names = "", **filters: Unpack[Filters]) -> str:
        """Returns a string that changes whenever a matching page is edited, added or removed."""
        # An edit gives a page a new id, higher than any before.
        return str(self._rows("count(*), max(id)", type, filters)[0])

    def at(self, path: str) -> Page | None:
        return next(iter(self.pages(path=path)), None)

    def is_open(self, page: Page) -> bool:
        return self.schema.is_open(page)

    def linked(self, target: str) -> Page | None:
        """The page that a link leads to, by its name or else an alias."""
        found = self.called(link_key(target_of(target)), ALIAS)
        return found[0] if found else None

    def called(self, name: str, loosest: int = TITLE, type: str = "") -> list[Page]:
        """The pages with this name; failing that, this alias; failing that, this title."""
        for rank in range(NAME, loosest + 1):
            if found := self.pages(type, called=(fold_name(name), rank), order="path"):
                return found
        return []

    def answering_to(self, name: str, type: str = "") -> list[Page]:
        """Every page with this name, alias or title."""
        return self.pages(type, called=(fold_name(name), None), order="path")

    def named_after(self, title: str, type: str = "") -> list[Page]:
        """The pages whose name or alias this title would make, unless its symbols differ."""
        name = slug(title)
        named = self.called(name, ALIAS, type)
        numbered = self._named_like([f"{name}-[0-9]*"], type) if named else []
        same = [page for page in named + numbered if title_key(page.title) == title_key(title)]
        if same and same[0] not in named:
            return same[:1]
        return [page for page in named if not _differs_by_symbols(page.title, title)]

    def find(self, reference: str, type: str = "") -> Page:
        """The page that someone means by a name, alias, title, link or path.

        A dated page is also found by the first words after the date, or by its mark (hex suffix).
        """
        wanted = target_of(reference)
        found = (
            self.called(wanted, TITLE, type)
            or [p for p in self.called(link_key(wanted), NAME, type) if _is_at(p, wanted)]
            or self.pages(type, path=reference)
            or self.named_after(wanted, type)
            or self._dated(wanted, type)
        )
        if len(found) == 1:
            return found[0]
        if found:
            paths = ", ".join(page.path for page in found[:5])
            raise NotFoundError(f"'{reference}' fits several pages: {paths}. Give the path.")
        if type and (others := self.called(wanted)):
            raise NotFoundError(f"'{reference}' is a page of type {others[0].type}, not {type}.")
        raise NotFoundError(
            f"There is no {type or 'page'} '{reference}'.{self._hint(wanted, type)}"
        )

    def targets(self, page: Page, *keys: str) -> list[Page]:
        """The existing pages that these frontmatter keys of a page link to."""
        found = (self.linked(target) for key in keys for target in _targets_under(page, key))
        return list({target.path: target for target in found if target}.values())

    def linking_to(
        self, page: Page, *keys: str, type: str = "", **filters: Unpack[Filters]
    ) -> list[Page]:
        """The pages that link here from these keys, or from anywhere but a view. Newest first."""
        filters["links_to"] = (self.link_keys(page), keys)
        return self.pages(type, **filters)

    def count_linking_to(
        self, page: Page, *keys: str, type: str = "", **filters: Unpack[Filters]
    ) -> int:
        filters["links_to"] = (self.link_keys(page), keys)
        return self.count(type, **filters)

    def readiness(self, feature: Page, milestone: Page) -> str:
        """A feature's readiness for a milestone. Empty if it is not in its scope."""
        names = self.link_keys(milestone)
        states = readiness_of(feature).items()
        return next((state for name, state in states if link_key(name) in names), "")

    def link_keys(self, page: Page) -> list[str]:
        """Returns the keys that link to a page: its name, and aliases that name no other page."""
        aliases = [fold_name(alias) for alias in list_of(page, "aliases")]
        return [fold_name(page.name), *(alias for alias in aliases if not self.called(alias, NAME))]

    def _rows(
        self,
        columns: str,
        type: Names,
        filters: Filters,
        order: Order | None = None,
        limit: int | None = None,
    ) -> list[Any]:
        sql, parameters = condition(type, filters)
        query = f"SELECT {columns} FROM pages WHERE {sql}"
        if order:
            query += f" ORDER BY {ORDERS[order]}"
        if limit is not None:
            query += f" LIMIT {min(limit, sys.maxsize)}"
        return self.cache.db.execute(query, parameters).fetchall()

    def _hint(self, missing: str, type: str) -> str:
        if self.schema.settings.workspace and re.fullmatch(r"\S+:\S+", missing):
            return " For a project's page, run `hub -C PROJECT` with its name alone."
        rows = self._rows("name", type, {})
        if near := did_you_mean(missing, sorted(name for (name,) in rows)):
            return near
        if type in ("feature", "milestone"):
            return f" Declare it with `hub {type} TITLE`."
        return " `hub list` shows them all."

    def _dated(self, wanted: str, type: str) -> list[Page]:
        """Returns the pages named `DATE-some-words-MARK` that this part of a name identifies."""
        name = slug(wanted)
        whole = [f"{_DATE}-{name}", f"{_DATE}-{name}-{_MARK}"]
        # One word alone is too likely to be meant as another page's whole name.
        start = [f"{_DATE}-{name}-*"] if "-" in name else []
        mark = [f"{_DATE}-*-{name}"] if re.fullmatch(_MARK, name) else []
        if found := self._named_like(whole, type):
            return [page for page in found if not _differs_by_symbols(page.title, wanted)]
        # The last word of a title, such as "2024" or "feed", only looks like a mark.
        marked = (p for p in self._named_like(mark, type) if name not in slug(p.title).split("-"))
        found = [*self._named_like(start, type), *marked]
        # If another page's name contains it too, the user may mean that page. Do not guess.
        return found if found and self._named_like([f"*{name}*"], type) == found else []

    def _named_like(self, globs: list[str], type: str) -> list[Page]:
        return self.pages(type, name_like=globs, order="path") if globs else []


def _targets_under(page: Page, key: str) -> list[str]:
    if key == "readiness":
        return list(readiness_of(page))
    return list_of(page, key) or [text_of(page, key)]


def _differs_by_symbols(title: str, wanted: str) -> bool:
    """Whether two titles make one name and say two things. Words alone may stand for either."""
    has_symbols = not all(part.isalnum() for part in title_key(wanted))
    return has_symbols and slug(title) == slug(wanted) and title_key(title) != title_key(wanted)


def _is_at(page: Page, path: str) -> bool:
    mine, given = (fold_name(f"/{p.removesuffix('.md')}") for p in (page.path, path))
    return mine.endswith(given) or given.endswith(mine)
