"""Rules about the two layers: each page, and each fact, belongs in one of them."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial

from hub.common.names import fold_name
from hub.findings import WARNING, Fault
from hub.lint.passages import shared_passages
from hub.lint.record import PageFile
from hub.lint.rule import hub_rule, page_rule
from hub.lint.subject import Subject
from hub.markdown.lines import BULLET, LIST_MARKER
from hub.schema.page import Page, is_sealed, layer_of, text_of

# The long patterns are compiled when first used, because every lint imports this file.
_READINESS = r"not[ -]started|in[ -]progress|blocked|ready"
_STATE = rf"(?i)\b(?:{_READINESS}|done|shipped|planned|todo|complete)\b|[✅✓✔❌🚧]"
_TASK = re.compile(rf"\s*{LIST_MARKER}\s+\[[ xX~-]\]")
_ITEM_OR_ROW = re.compile(rf"\s*(?:{LIST_MARKER}\s|\|)")
_STATED_READINESS = (
    r"(?i)\[\[(?P<name>[^\[\]|#\n]+)[^\[\]\n]*\]\]\**(?: feature| readiness)?\s?"
    r"(?:is|are|remains|[:=|—–(-])\s?(?:now |still |currently |not yet |not (?=ready))?"
    rf"(?:{_READINESS})(?=[ \t]*(?:[.,;|)\r\n]|$|for\b))"
)
_CONDITION = r"(?i)\b(?:if|when|once|until|unless|before|after|whether)\b[^.!?]*$"
_DECIDED = (
    rf"(?im)^[ \t]*(?:{BULLET} )?\**decision\**:"
    r"|^#{2,6} (?:design |key |architectur\w+ )?decisions?\b"
    r"|\b(?:we|the team) (?:have |has |had )?(?:decided|chose|chosen|opted|settled on)\b"
    r"|\bit (?:was|has been) decided\b"
)
# Any link will do: a rule that sees one page cannot tell where it leads.
_CITATION = re.compile(r"(?im)\[\[\d{4}-|\b(?:see|in|per) \[\[|\(\[\[|^\W*\[\[")
_PARAGRAPH = re.compile(r"(?:[^\n]*\S[^\n]*(?:\n|\Z))+")
_NEXT_HEADING = re.compile(r"^#{1,2} ", re.MULTILINE)
_RESTATED_SHARE = 0.6
_FEWEST_TERMS = 8


@page_rule("wrong-layer", WARNING)
def wrong_layer(file: PageFile) -> Iterator[Fault]:
    """A page lies in one layer, and its type belongs to the other."""
    page = file.page
    kind = file.schema.types.get(page.type)
    if kind and kind.layer != layer_of(page):
        message = f"{page.type} pages belong in the {kind.layer}, and this is the {layer_of(page)}"
        fix = f"Move it to {kind.place}{'' if kind.is_single else '/'}, or correct its type."
        yield Fault(page.path, file.document.line_of_key("type"), message, fix, kind.place)


@hub_rule("duplicate-truth", WARNING)
def duplicate_truth(hub: Subject) -> Iterator[Fault]:
    """A fact has two homes, one in each layer.

    That is a passage in both, even if lightly reworded; a milestone's own list of feature states;
    readiness in a brain page; a decision buried in a feature; or the architecture restating a
    feature. Views, quotations and the wording of templates do not count.
    """
    copied = set()
    for passage in shared_passages(hub, _wiki_shingles, _brain_shingles):
        there = f"{passage.brain}:{hub.document(passage.brain).line_of(passage.brain_offset)}"
        line = hub.document(passage.wiki).line_of(passage.wiki_offset)
        message = f"about {passage.words} words here also stand in {there}"
        fix = "Keep them on the page that they belong to, and link to it from the other."
        copied.add((passage.brain, passage.wiki))
        yield Fault(passage.wiki, line, message, fix, passage.brain)
    for fault in map(Fault._make, hub.cached("features in the brain", partial(_in_brain, hub))):
        if (fault.path, fault.target) not in copied:
            yield fault


@duplicate_truth.fact
def _wiki_shingles(file: PageFile) -> bytes:
    is_compared = layer_of(file.page) == "wiki" and file.page.type != "handoff"
    return file.shingles.tobytes() if is_compared else b""


@duplicate_truth.fact
def _brain_shingles(file: PageFile) -> bytes:
    return file.shingles.tobytes() if layer_of(file.page) == "brain" else b""


@duplicate_truth.also_on_page
def _buried_decisions(file: PageFile) -> Iterator[Fault]:
    if file.page.type != "feature" or not _may_state_a_decision(file.text):
        return
    message = "a decision is buried in this feature; its home is brain/decisions/"
    fix = f"Record it with `hub decision TITLE --feature {file.page.name}`, and link to it."
    text, done = file.document.assertions, 0
    for found in re.finditer(_DECIDED, text):
        start, end = _passage_of(found)
        passage = text[start:end]
        if found.start() >= done and len(passage.split()) >= 5 and not _CITATION.search(passage):
            done = end
            yield file.fault(found.start(), message, fix, "brain/decisions")


def _may_state_a_decision(text: str) -> bool:
    """A quick test. It skips the view called Decisions, which every feature has."""
    own = re.sub(r"<!-- hub:.*", "", text.replace("## Decisions\n\n<!-- hub:", "<!-- hub:"))
    lowered = own.lower()
    hints = ("decision", "decided", "chose", "opted", "settled on")
    return any(hint in lowered for hint in hints) and bool(re.search(_DECIDED, own))


def _passage_of(found: re.Match[str]) -> tuple[int, int]:
    """Returns the section under a heading, or else the paragraph around the words."""
    text = found.string
    if found[0].startswith("#"):
        start = text.find("\n", found.end()) + 1 or len(text)
        following = _NEXT_HEADING.search(text, start)
        return start, following.start() if following else len(text)
    start = text.rfind("\n\n", 0, found.start()) + 1
    return start, next(_PARAGRAPH.finditer(text, found.start())).end()


def _in_brain(hub: Subject) -> list[Fault]:
    """Returns the places where a brain page says what a feature's page should."""
    features = {_plain(name): f for f in hub.pages("feature") for name in (f.title, f.name)}
    stated = dict(hub.facts(_stated_readiness))
    faults = []
    for page in (page for page in hub.pages() if page.path.startswith("brain/")):
        if "readiness" in page.meta:
            message = "readiness is set in a brain page; its home is each feature's page"
            fix = "Remove the key, and run `hub set FEATURE readiness.MILESTONE=STATE`."
            faults.append(hub.at_key(page, "readiness", message, fix, "wiki/features"))
        checklist = _checklist(hub, page, features) if page.type == "milestone" else []
        faults += checklist
        for name, line in () if checklist else stated.get(page.path, ()):
            if feature := features.get(name):
                message = f"it states a feature's readiness, whose home is {feature.path}"
                fix = "Link to the feature and leave its state out: that will change."
                faults.append(Fault(page.path, line, message, fix, feature.path))
        if page.type == "architecture":
            faults += _restated_features(hub, page)
    return faults


def _checklist(hub: Subject, milestone: Page, features: dict[str, Page]) -> list[Fault]:
    """Returns a fault at the first item or row that gives a feature's state, if there is one."""
    for number, line in enumerate(hub.document(milestone.path).assertions.split("\n"), 1):
        if _ITEM_OR_ROW.match(line) and (feature := _feature_with_a_state(line, features)):
            home, key = feature.path, f"readiness.{milestone.name}"
            message = f"the milestone keeps its own list of feature states, such as that of {home}"
            fix = f"Remove it: the scope is a view. Use `hub set FEATURE {key}=STATE`."
            return [Fault(milestone.path, number, message, fix, home)]
    return []


def _feature_with_a_state(line: str, features: dict[str, Page]) -> Page | None:
    task = _TASK.match(line)
    parts = re.split(r"\[\[|\]\]|[|:—–(),]| - | is ", line[task.end() :] if task else line)
    named = (features.get(_plain(part)) for part in parts)
    has_state = task or any(re.fullmatch(_STATE, part.strip(" *_.\r\ufe0f")) for part in parts)
    return next(filter(None, named), None) if has_state else None


@duplicate_truth.fact
def _stated_readiness(file: PageFile) -> list[tuple[str, int]]:
    """Returns each linked name whose readiness a brain page states, with the line."""
    # A sealed decision tells how things stood on its day.
    if layer_of(file.page) != "brain" or is_sealed(file.page):
        return []
    if not re.search(_STATED_READINESS, file.text):
        return []
    text, stated = file.document.assertions, []
    for found in re.finditer(_STATED_READINESS, text):
        before = text[max(0, found.start() - 200) : found.start()]
        if not re.search(_CONDITION, before.rpartition("\n\n")[2]):
            stated.append((_plain(found["name"]), file.document.line_of(found.start())))
    return stated


def _restated_features(hub: Subject, page: Page) -> Iterator[Fault]:
    """Finds paragraphs that have most of the words of a feature's purpose, in any order."""
    document = hub.document(page.path)
    paragraphs = [p for p in _PARAGRAPH.finditer(document.assertions) if len(p[0].split()) > 8]
    if not paragraphs:
        return
    from hub.text.words import terms

    said = [(paragraph.start(), set(terms(paragraph[0]))) for paragraph in paragraphs]
    purposes = dict(hub.facts(_purpose))
    for feature in hub.pages("feature"):
        wanted = set(terms(purposes.get(feature.path, ""))) - set(terms(feature.title))
        enough = _RESTATED_SHARE * len(wanted)
        starts = [start for start, words in said if len(wanted & words) >= enough]
        if starts and len(wanted) >= _FEWEST_TERMS:
            message = f"it restates what {feature.path} says"
            fix = f"Link to [[{feature.name}]], and say here only how it fits the system."
            yield Fault(page.path, document.line_of(starts[0]), message, fix, feature.path)


@duplicate_truth.fact
def _purpose(file: PageFile) -> str:
    if file.page.type != "feature":
        return ""
    purpose = file.document.section("What it should do") or file.document.section(file.page.title)
    return purpose or text_of(file.page, "summary")


@lru_cache(1 << 14)
def _plain(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold_name(name)))
