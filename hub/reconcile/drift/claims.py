"""Tells a claim about today's code from a mention of the past, a plan or an example."""

import bisect
import re
from collections.abc import Iterator

from hub.markdown.document import Document
from hub.markdown.lines import LIST_MARKER
from hub.markdown.structure import Span, blank
from hub.reconcile.drift.documents import is_decision_record
from hub.reconcile.drift.mentions import Mention, mentions


def _any_of(words: str, others: str = "") -> re.Pattern[str]:
    """`others` are in scripts that put no space between words."""
    either = "|".join(" ".join(word.split()) for word in words.split(","))
    return re.compile(rf"(?i)(?<![\w-])(?:{either})(?![\w-])" + (others and f"|{others}"))


# One of these, anywhere in a sentence, makes all its names no claim. "Is removed by" tells what
# the code does, and "was removed" tells what happened to it.
_SENTENCE = _any_of(
    """was, were, had, formerly, former, previously, originally, no longer,
    used to (?:be|have|live),
    (?<!is )(?<!are )(?<!be )(?:removed|deleted|dropped|renamed|replaced|moved|migrated|archived),
    retired, superseded, gone, merged into, folded into, obsolete, historical(?:ly)?,
    (?:does|do) not exist, will (?:be )?(?:add|creat|mov|remov|replac|renam|delet|drop|becom)\\w*,
    planned, plans? to, proposed, to be (?:added|created|written|removed), todo, not yet,
    hypothetical, imagine, suppose""",
    "删|退役|下架|作废|移除|废弃|重命名|改名|曾经|不再|取代|归档|计划|削除|廃止",
)
# One of these covers the names that follow it in the sentence.
_BEFORE = _any_of("old, instead of, rather than, replaces, replacing, supersedes", "旧")
_EXAMPLE = _any_of("e\\.g\\.?, for example, for instance, examples?, such as, say", "例如|比如")
# A decision that does away with a name is not wrong, anywhere in its text, once the name is gone.
_RIDDANCE = _any_of(
    "(?:remov|delet|retir|replac|renam|mov|eliminat|migrat)(?:es?|ed|ing), drops?, currently, today"
)
_REMOVING = _any_of("(?:remov|delet|retir|replac|eliminat|migrat|deprecat)\\w*", "删|移除|退役")
# "No `x`", "does not keep an `x`", "files like `x`".
_NEGATION = re.compile(
    r"(?i)\b(?:(?:no|not|without|like)(?: (?:an?|the|more))?"
    r"|(?:not|never)(?:\W+\w+)?\s+(?:an?|any))[\s*_]*$"
)
_BAN = re.compile(r"(?i)\b(?:never|not|don['’]t|avoid|ban(?:ned)?|forbidden)\b[^.;|]*$")
# "Check whether the token was renewed" tells of no past.
_CONDITION = re.compile(r"(?i)\b(?:if|whether|unless)\b[^,]*")
# "If `a.py` exists": the text knows that the file may be missing, wherever it names it.
_MAY_BE_MISSING = re.compile(r"(?i)\b(?:if|whether|unless) `([^`\n]+)` (?:already )?exists\b")
_HEADING = _any_of(
    """change ?log, history, historical, release notes, what changed, migrat\\w+ (?:from|guide),
    ^\\W*before(?:\\W*$|(?=:)), removed, renamed, retired, deprecated, superseded, rejected,
    alternatives?, options considered, considered options, future, roadmap, planned, plan,
    proposed, proposals?, next steps, to-?do, ^\\W*v?\\d+\\.\\d+\\.\\d+""",
    "历史|变更记录|备选",
)
_EXAMPLES_HEADING = _any_of("^\\W*(?:\\w+ )?examples?\\W*$, ^example", "示例")
# What a decision record found, and the work that it listed, are over once it is carried out.
_BACKGROUND = _any_of(
    """^\\W*(?:context|background|problem|motivation), implementation (?:approach|steps|order),
    (?:affected|changed|modified) files, files (?:affected|changed|modified|to \\w+)""",
    "背景",
)
_DECISION = _any_of("^\\W*decision(?: outcome)?\\W*$", "决策|决定")
_ITEM = rf"[ \t]*+{LIST_MARKER}[ \t]"
_BLOCK_START = re.compile(rf"\n(?=[ \t\r]*\n|{_ITEM}|[ \t]*[|#])")
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)[.!?;][*_)]*\s|[。;]")
_TASK_BOX = re.compile(rf"\s*+{_ITEM}\[([ xX])\]")
_STRUCK = re.compile(r"~~[^~\n]+~~")


def claims(document: Document, *, examples: bool = False) -> list[Mention]:
    """The names that the document presents as part of today's code.

    With `examples`, those in examples and in finished tasks count too. That suits a review, where
    the work has just taken away the real thing that they point to.
    """
    found = mentions(document)
    if not found:
        return []
    structure = document.structure
    prose = blank(document.own_text, [*structure.code, *structure.comments])
    aside = [*_aside_sections(document, examples), *structure.comments, *_quotations(document)]
    aside += (struck.span() for struck in _STRUCK.finditer(prose))
    aside += _aside_sentences(document, prose, [m.start for m in found], examples)
    doomed = _done_away_with(prose, found) if _is_decision(document) else set()
    optional = set(_MAY_BE_MISSING.findall(document.text))
    claiming = blank("x" * len(prose), aside)
    return [
        mention._replace(is_banned=bool(_BAN.search(prose, max(0, at - 80), at)))
        for mention in found
        if claiming[at := mention.start] == "x"
        and mention.name not in doomed
        and mention.name.removeprefix("./") not in optional
        and not _NEGATION.search(document.text, max(0, at - 30), at)
    ]


def orders_removals(document: Document) -> bool:
    """Whether the document is a decision that speaks again and again of taking things away."""
    often = max(3, len(document.text) / 3000)  # Three times, and about once on a printed page.
    return _is_decision(document) and len(_REMOVING.findall(document.text)) >= often


def _is_decision(document: Document) -> bool:
    headings = (heading.text for heading in document.structure.headings)
    is_filed = is_decision_record(document.path) or document.values.get("type") == "decision"
    return is_filed or any(map(_DECISION.search, headings))


def _done_away_with(prose: str, found: list[Mention]) -> set[str]:
    """The names that follow a word such as "remove" at once, or in a list."""
    return {
        mention.name
        for mention in found
        for cue in _RIDDANCE.finditer(prose, max(0, mention.start - 120), mention.start)
        if re.fullmatch(
            r"(?:[ ,:*_]|\b(?:the|an?|and|old|now)\b)*", prose[cue.end() : mention.start]
        )
    }


def _quotations(document: Document) -> Iterator[Span]:
    """Block quotes, except those that are the author's own notes: `> **Note**`, `> [!TIP]`."""
    for start, end in document.structure.quotes:
        if not document.text[start:end].lstrip("> ").startswith(("**", "[!")):
            yield start, end


def _aside_sections(document: Document, examples: bool) -> Iterator[Span]:
    headings = [heading for heading in document.structure.headings if heading.level > 1]
    is_decision = _is_decision(document)
    cues = [_HEADING, *[_BACKGROUND] * is_decision, *[_EXAMPLES_HEADING] * (not examples)]
    for at, heading in enumerate(headings):
        if any(cue.search(heading.text) for cue in cues):
            ends = (later.start for later in headings[at + 1 :] if later.level <= heading.level)
            yield heading.start, next(ends, len(document.text))


def _aside_sentences(
    document: Document, prose: str, starts: list[int], examples: bool
) -> Iterator[Span]:
    """Only the sentences that hold one of the `starts` of the mentions are read.

    `prose` has its code blanked, so a sentence that ends in a colon covers the block below.
    """
    for start, end in _pieces(_BLOCK_START, prose, 0, len(prose)):
        if prose[start:end].isspace():
            continue
        if (box := _TASK_BOX.match(prose, start)) and (box[1] == " " or not examples):
            yield start, end
        for first, last in _pieces(_SENTENCE_END, prose, start, end):
            sentence = prose[first:last]
            if sentence.rstrip("*_ \r\n").endswith(":"):
                last = _end_of_block_below(document.text, prose, last)
            if bisect.bisect_left(starts, first) == bisect.bisect_left(starts, last):
                continue
            if _SENTENCE.search(_CONDITION.sub("", sentence)):
                yield first, last
            for pattern in (_BEFORE,) if examples else (_BEFORE, _EXAMPLE):
                if cue := pattern.search(sentence):
                    yield first + cue.start(), last


def _end_of_block_below(text: str, prose: str, end: int) -> int:
    """Where the list or the code block ends that a line introduces."""
    line = text[text.rfind("\n", 0, end - 1) + 1 : end]
    # An item introduces only what is nested in it.
    depth = len(line) - len(line.lstrip()) + 1 if re.match(_ITEM, line) else 0
    nested = rf"(?:[ \t\r]*+\n)++[ \t]{{{depth}}}(?:{_ITEM}|[ \t]++\S).*"
    below = re.compile(rf"(?:{nested})+|\s*").match(prose, end)
    assert below
    return below.end() if below[0].strip() or "\n" in below[0] else end


def _pieces(cut: re.Pattern[str], text: str, start: int, end: int) -> Iterator[Span]:
    ends = [*(found.end() for found in cut.finditer(text, start, end)), end]
    return zip([start, *ends], ends, strict=False)
