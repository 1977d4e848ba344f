"""States each accepted decision in one line, for the context and for the hooks."""

from typing import TYPE_CHECKING, NamedTuple

from hub.codebase.anchors import Anchor
from hub.context.doubt_notes import doubt_notes
from hub.context.quotes import link, opening_of_part, opening_words, quoted
from hub.schema.page import Page, list_of
from hub.store.memos import page_memos
from hub.store.snapshot import Snapshot

if TYPE_CHECKING:
    from hub.markdown.document import Document

_LONGEST_TITLE = 120
_LONGEST_CHOICE = 200
_LONGEST_BAN = 200
_LONGEST_DETAIL = 100
# A first sentence shorter than this, such as "Option B.", rarely states the choice.
_SHORTEST_CHOICE = 60


class Statement(NamedTuple):
    page: Page
    wording: str  # what was chosen, and what is ruled out
    reasons: str

    def line(self, project: str = "") -> str:
        return f"{self.wording} {link(self.page, project)}{self.reasons}"


def accepted(snapshot: Snapshot) -> list[Page]:
    """Returns the decisions in force: those that bind most widely first, and then the newest."""
    return sorted(snapshot.pages("decision", only_open=True, status="accepted"), key=_narrowness)


def statements(snapshot: Snapshot, decisions: list[Page], *, fresh: bool = True) -> list[Statement]:
    doubted = doubt_notes(snapshot, decisions, fresh=fresh)
    return [
        Statement(page, wording + doubted[page.path], reasons)
        for page, (wording, reasons) in page_memos(snapshot, _parts, decisions)
    ]


def _narrowness(decision: Page) -> float:
    """A decision with no scope binds everything. A top folder counts as much as a feature."""
    depths = [Anchor.parse(entry).base.count("/") for entry in list_of(decision, "applies_to")]
    reach = len(list_of(decision, "features")) + sum(1 / (1 + depth) for depth in depths)
    return 1 / reach if reach else 0


def _parts(decision: Page, document: "Document") -> list[str]:
    # With a warm cache, a hook loads no parser and no stemmer.
    from hub.memory.precedents import option_name

    wording = _choice(decision, document)
    if never := opening_of_part(document, "Never"):
        wording += f", never: {quoted(never, _LONGEST_BAN)}"
    details = {
        "Rejected": "; ".join(map(option_name, list_of(decision, "alternatives"))),
        "Why": opening_of_part(document, "Why", "Rationale"),
    }
    reasons = (f" {k}: {quoted(text, _LONGEST_DETAIL)}" for k, text in details.items() if text)
    return [wording, "".join(reasons)]


def _choice(decision: Page, document: "Document") -> str:
    """Quotes the title and the start of the choice, or just one if it has the other's words."""
    from hub.markdown.outline import sections
    from hub.text.words import sentences, terms

    text = opening_of_part(document, "Decision", "Decision Outcome")
    if not text and "source" not in decision.meta:  # A draft opens with hub's own words.
        text = opening_words(sections(document.section(decision.title))[0])
    choice = ""
    for sentence in sentences(text):
        if len(choice) < _SHORTEST_CHOICE:
            choice += f" {sentence}"
    title, choice = quoted(decision.title, _LONGEST_TITLE), quoted(choice, _LONGEST_CHOICE)
    if set(terms(choice)) <= set(terms(title)):
        return title
    return choice if set(terms(title)) <= set(terms(choice)) else f"{title}: {choice}"
