"""Finds text that someone typed between a view's markers, on a line of its own or on one of hub's.

A view repeats what pages say. So a word is someone's own if it is about to leave the view, and
neither hub's wording nor the page that its line links to accounts for it.
"""

import re
from functools import cached_property

from hub.common.decode import MAX_TEXT_BYTES, decode_page
from hub.common.names import page_name_of
from hub.errors import InputError
from hub.markdown.escape import shorten, unescaped
from hub.markdown.frontmatter_bounds import frontmatter_bounds
from hub.markdown.lines import BULLET
from hub.markdown.view_markers import without_views
from hub.schema.fields import READINESS, SENTIMENTS
from hub.schema.page import SEVERITIES, Page, text_of
from hub.store.layout import RAW
from hub.store.snapshot import Snapshot
from hub.views.overviews import heading_for
from hub.views.view import describe

# Every word that this or an earlier release writes into a view by itself.
_WORDING = """
    None yet. None recorded yet. No feature is in scope yet. No open risk. Related. A guess.
    The open and the newest. The full list. Rejected options. Source. Status. For. Latest changes.
    Requirements: has no spec at present. Readiness. Severity. Threatens. Last reviewed.
    Folder. Languages. No manifest or source folder found. Code that no feature claims.
    No feature claims any code yet: does. The least used dependencies are left out.
"""
_GENERATED = re.compile(
    rf"{BULLET} (?:\[\[[^\]]*\]\](?:\s+—|$)|`)"  # an item: a link and its description, or a path
    r"|\||## "  # a row or a heading
    r"|[_*]No(?:ne)?\b.*[_*]\s*$"  # the placeholder of an empty view
    r"|The open and the newest\.|.*\slist\]\]"  # the link to a full list
    r"|Source:\s+[`\[]",  # the source of a drafted decision
    re.DOTALL,
)
_ITEM = re.compile(rf"{BULLET} ")
# A line, with the blank and the indented lines below it. A formatter may have wrapped the rest.
_PIECE = re.compile(r"\s*\S.*(?:\n(?:(?!\S)|(?:The )?(?:full )?list\\?\]|\[.*design\.md\)).*)*\n?")
_CONFLICT_MARKER = re.compile(r"(?m)^[<=>|]{7}(?: .*)?$")
_TARGET = re.compile(r"\[\[([^\]|]*)")
# Dates, counts, a word that was cut short, and links to OpenSpec's files.
_NOT_WORDS = re.compile(
    r"\d{4}-\d\d-\d\d|\b\d{1,3}\b|[^\W_]*+…|\[[^\[\]]*\]\([^()]*(?:spec|design)\.md>?\)"
)
# It ends at the cell's end, or at the last details in brackets.
_DESCRIPTION = re.compile(
    r"(?<=\]\])\s+—\s+(?:[^|]*(?=\s\|)|.*?(?=\([^()]*\)(?!\s*\()[^()]*$))", re.S
)
_PATH_OR_LINK = re.compile(r"`[^`]*`|\[\[[^\]]*\]\]")
_LINKS_FIRST = re.compile(rf"(?:{BULLET} \[\[|\|)")
_MOST_QUOTED = 1000


def warning(path: str, view: str, typed: str) -> str:
    return (
        f"Warning: the view '{view}' in {path} had words that come from no page, and they were "
        f'overwritten: "{shorten(typed, _MOST_QUOTED)}" If they are your own words, `hub undo` '
        "brings them back, to be moved outside the markers."
    )


def lines_with_other_words(shown: str, content: str) -> str:
    """For a view of the project's files, whose past no page holds: the lines that lose a word.

    Paths, diagrams and links to pages come and go with the code, and are left out.
    """
    known = _words(f"{content} {_WORDING}")
    lines = re.sub(r"(?s)```mermaid.*?```", "", shown).split("\n")
    return " ".join(line for line in lines if _words(_PATH_OR_LINK.sub(" ", line)) - known)


class TypedText:
    """Looks at the views of the page `host`, in the file `path`: the page or one of its lists."""

    def __init__(self, snapshot: Snapshot, host: str, path: str) -> None:
        self._snapshot, self._host, self._path = snapshot, host, path

    def find(self, shown: str, content: str, *, has_plain_items: bool = False) -> str:
        """Return the lines of a view that hub cannot have written. `content` should replace it."""
        wanted, lines = set(content.split("\n")), shown.split("\n")
        leaving = [number for number, line in enumerate(lines) if line not in wanted]
        if not leaving:
            return ""
        # A full list may have 100,000 lines, of which a write changes one.
        shown = "\n".join(lines[max(0, leaving[0] - 1) : leaving[-1] + 1])
        typed: list[str] = []
        is_typed = False
        # From the bottom up, because a heading belongs to whoever wrote what is under it.
        for piece in reversed(_PIECE.findall(_CONFLICT_MARKER.sub("", shown))):
            line = piece.strip()
            is_over_typed = is_typed and line.startswith("## ")
            is_typed = line not in wanted and (
                is_over_typed or not self._is_by_hub(unescaped(line), has_plain_items)
            )
            if is_typed:
                typed.append(piece)
        return "".join(reversed(typed)).strip()

    def _is_by_hub(self, line: str, has_plain_items: bool) -> bool:
        if not (_GENERATED.match(line) or (has_plain_items and _ITEM.match(line))):
            return False
        if page_name_of(self._host) in self._snapshot.pending.names and not _LINKS_FIRST.match(
            line
        ):
            # It repeats the host's own frontmatter, which a branch has changed since.
            line = _PATH_OR_LINK.sub(" ", line)
        if not (rest := self._foreign_words(line)) or not (link := _TARGET.search(line)):
            return not rest
        # A page that was merged into another is still the one that its line describes.
        pages = self._snapshot.answering_to(link[1])
        page = next((page for page in pages if page.name == link[1]), next(iter(pages), None))
        if page is None or self._may_have_changed_unseen(page, line):
            return not self._foreign_words(_DESCRIPTION.sub(" ", line, 1))
        raw = text_of(page, "raw")
        paths = [page.path, *([raw] if raw.startswith(f"{RAW}/") else [])]
        said = " ".join(without_views(text) for path in paths for text in self._versions(path))
        return rest <= _words(f"{describe(page)} {said}")

    def _foreign_words(self, line: str) -> set[str]:
        # A row may link to several pages. A second link in an item is the writer's.
        return _words(_TARGET.sub(" ", line, count=0 if line[0] == "|" else 1)) - self._known

    def _may_have_changed_unseen(self, page: Page, line: str) -> bool:
        """Whether the page moved, or was edited after the view, so that its old title is lost."""
        if unescaped(describe(page)) in line:
            return False
        if page.name in self._snapshot.pending.names:
            return True
        root = self._snapshot.location.root
        try:
            return (root / page.path).stat().st_mtime_ns >= (root / self._path).stat().st_mtime_ns
        except OSError:
            return True

    @cached_property
    def _known(self) -> set[str]:
        """hub's own words, the schema's, and those in the frontmatter above the view."""
        snapshot = self._snapshot
        texts = [_WORDING, *SEVERITIES, *SENTIMENTS, *READINESS]
        for name, kind in snapshot.schema.types.items():
            texts += [name, heading_for(snapshot, name), *kind.statuses]
        texts += (text[: frontmatter_bounds(text).body] for text in self._versions(self._host))
        return _words(" ".join(texts))

    def _versions(self, path: str) -> list[str]:
        """A file's text on disk, and as this write leaves it."""
        versions = {self._snapshot.location.read(path, MAX_TEXT_BYTES), self._snapshot.peek(path)}
        try:
            return [decode_page(data, path) for data in versions if data]
        except InputError:
            return []


def _words(text: str) -> set[str]:
    return set(
        re.findall(r"[^\W_]+|[☀-➿\U0001f300-\U0001faff?!]", _NOT_WORDS.sub(" ", text).casefold())
    )
