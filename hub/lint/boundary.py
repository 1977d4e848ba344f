"""Facts that stand in the wrong layer in other words than their home's."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from hub.common.names import fold
from hub.findings import Fault
from hub.lint.subject import PageText, Subject
from hub.schema.page import Page, is_sealed, layer_of, text_of

_READINESS = r"not[ -]started|in[ -]progress|blocked|ready"
_STATE = re.compile(rf"\b(?:{_READINESS}|done|shipped|planned|todo|complete)\b|[✅✓✔❌🚧]", re.I)
_TASK = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+\[[ xX~-]\]")
_ITEM_OR_ROW = re.compile(r"\s*(?:[-*+]\s|\d+[.)]\s|\|)")
_STATED_READINESS = re.compile(
    r"\[\[(?P<name>[^\[\]|#\n]+)[^\[\]\n]*\]\]\**(?: feature| readiness)?\s?"
    r"(?:is|are|remains|[:=|—–(-])\s?(?:now |still |currently |not yet |not (?=ready))?"
    rf"(?:{_READINESS})(?=[ \t]*(?:[.,;|)\r\n]|$|for\b))",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"\b(?:if|when|once|until|unless|before|after|whether)\b[^.!?]*$", re.I)
_DECIDED = re.compile(
    r"^[ \t]*(?:[-*+] )?\**decision\**:|^#{2,6} (?:design |key |architectur\w+ )?decisions?\b"
    r"|\b(?:we|the team) (?:have |has |had )?(?:decided|chose|chosen|opted|settled on)\b"
    r"|\bit (?:was|has been) decided\b",
    re.IGNORECASE | re.MULTILINE,
)
# Any link will do: a rule that sees one page cannot tell where it leads.
_CITATION = re.compile(r"(?im)\[\[\d{4}-|\b(?:see|in|per) \[\[|\(\[\[|^\W*\[\[")
_PARAGRAPH = re.compile(r"(?:[^\n]*\S[^\n]*(?:\n|\Z))+")
_NEXT_HEADING = re.compile(r"^#{1,2} ", re.MULTILINE)
_RESTATED_SHARE = 0.6
_FEWEST_TERMS = 8


def buried_decisions(source: PageText) -> Iterator[Fault]:
    if source.page.type != "feature" or not _may_state_a_decision(source.text):
        return
    message = "a decision is buried in this feature; its home is brain/decisions/"
    fix = f"Record it with `hub decision TITLE --feature {source.page.name}`, and link to it."
    text, done = source.document.assertions, 0
    for found in _DECIDED.finditer(text):
        start, end = _passage_of(found)
        passage = text[start:end]
        if found.start() >= done and len(passage.split()) >= 5 and not _CITATION.search(passage):
            done = end
            yield source.fault(found.start(), message, fix, "brain/decisions")


def _may_state_a_decision(text: str) -> bool:
    """A quick look, which spares most features the parse. All have a view called Decisions."""
    own = re.sub(r"<!-- hub:.*", "", text.replace("## Decisions\n\n<!-- hub:", "<!-- hub:"))
    lowered = own.lower()
    hints = ("decision", "decided", "chose", "opted", "settled on")
    return any(hint in lowered for hint in hints) and bool(_DECIDED.search(own))


def _passage_of(found: re.Match[str]) -> tuple[int, int]:
    """The section under a heading, or else the paragraph around the words."""
    text = found.string
    if found[0].startswith("#"):
        start = text.find("\n", found.end()) + 1 or len(text)
        following = _NEXT_HEADING.search(text, start)
        return start, following.start() if following else len(text)
    start = text.rfind("\n\n", 0, found.start()) + 1
    return start, next(_PARAGRAPH.finditer(text, found.start())).end()


class BrainPages:
    """The checks on what brain pages say about features."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject

    def faults(self) -> Iterator[Fault]:
        for page in self._subject.pages():
            if layer_of(page) != "brain":
                continue
            if "readiness" in page.meta:
                message = "readiness is set in a brain page; its home is each feature's page"
                fix = "Remove the key, and run `hub set FEATURE readiness.MILESTONE=STATE`."
                yield self._subject.at_key(page, "readiness", message, fix, "wiki/features")
            # A sealed decision tells how things stood on its day.
            if not is_sealed(page):
                yield from self._checklist(page) or self._readiness_in_prose(page)
            if page.type == "architecture":
                yield from self._restated_features(page)

    @cached_property
    def _features(self) -> dict[str, Page]:
        return {
            _plain(name): feature
            for feature in self._subject.pages("feature")
            for name in (feature.title, feature.name)
        }

    def _checklist(self, page: Page) -> list[Fault]:
        if page.type != "milestone":
            return []
        lines = self._subject.document(page.path).assertions.split("\n")
        listed = [
            (number, feature)
            for number, line in enumerate(lines, 1)
            if _ITEM_OR_ROW.match(line) and (feature := self._feature_with_a_state(line))
        ]
        if not listed:
            return []
        line, feature = listed[0]
        home = feature.path
        message = f"the milestone keeps its own list of feature states, such as that of {home}"
        fix = f"Remove it: the scope is a view. Use `hub set FEATURE readiness.{page.name}=STATE`."
        return [Fault(page.path, line, message, fix, home)]

    def _feature_with_a_state(self, line: str) -> Page | None:
        task = _TASK.match(line)
        parts = re.split(r"\[\[|\]\]|[|:—–(),]| - | is ", line[task.end() :] if task else line)
        features = (self._features.get(_plain(part)) for part in parts)
        has_state = task or any(_STATE.fullmatch(part.strip(" *_.\r\ufe0f")) for part in parts)
        return next(filter(None, features), None) if has_state else None

    def _readiness_in_prose(self, page: Page) -> list[Fault]:
        if not self._links_to_a_feature(page):
            return []
        if not _STATED_READINESS.search(self._subject.text(page.path)):
            return []
        document, faults = self._subject.document(page.path), []
        for found in _STATED_READINESS.finditer(document.assertions):
            feature = self._features.get(_plain(found["name"]))
            before = document.assertions[max(0, found.start() - 200) : found.start()]
            if feature and not _CONDITION.search(before.rpartition("\n\n")[2]):
                message = f"it states a feature's readiness, whose home is {feature.path}"
                fix = "Link to the feature and leave its state out: that will change."
                line = document.line_of(found.start())
                faults.append(Fault(page.path, line, message, fix, feature.path))
        return faults

    def _links_to_a_feature(self, page: Page) -> bool:
        own = (k for k in self._subject.web.links[page.path] if not k.key and not k.in_view)
        return any(_plain(link.target) in self._features for link in own)

    def _restated_features(self, page: Page) -> Iterator[Fault]:
        """A paragraph that has most of the words of a feature's purpose, in any order."""
        document = self._subject.document(page.path)
        paragraphs = [p for p in _PARAGRAPH.finditer(document.assertions) if len(p[0].split()) > 8]
        if not paragraphs:
            return
        from hub.text.words import terms

        said = [(paragraph.start(), set(terms(paragraph[0]))) for paragraph in paragraphs]
        for feature in self._subject.pages("feature"):
            purpose = _purpose(self._subject, feature)
            wanted = set(terms(purpose)) - set(terms(feature.title))
            enough = _RESTATED_SHARE * len(wanted)
            starts = [start for start, words in said if len(wanted & words) >= enough]
            if starts and len(wanted) >= _FEWEST_TERMS:
                message = f"it restates what {feature.path} says"
                fix = f"Link to [[{feature.name}]], and say here only how it fits the system."
                yield Fault(page.path, document.line_of(starts[0]), message, fix, feature.path)


def _purpose(subject: Subject, feature: Page) -> str:
    document = subject.document(feature.path)
    purpose = document.section("What it should do") or document.section(feature.title)
    return purpose or text_of(feature, "summary")


@lru_cache(1 << 14)
def _plain(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(name)))
