"""Reads what a section of a project's document forbids, and which options it rejects."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hub.markdown.lines import list_item, without_markers
from hub.search.sections import Block, Section
from hub.text.words import sentences

# The kinds of document whose orders bind everyone, and those that weigh options.
GIVE_ORDERS = ("agent", "contributing", "decision")
WEIGH_OPTIONS = ("decision", "design", "proposal", "spec", "guide")

_DO_NOT = r"(?:do not|don['’]t|never|avoid) (?!forget|hesitate|worry|be afraid|need|have to|know)"
_OPENING_ORDER = re.compile(rf"(?i)[^\w/#]*{_DO_NOT}")
# "Do not" is an order only where it opens a clause. In "tests that do not pass" it is not.
_ORDER = re.compile(
    rf"(?i)(?:^[^\w/#]*|[,:(—–] ?| - |\b(?:please|and|so) ){_DO_NOT}"
    r"|^(?:no|❌) (?![^:—]*\b(?:is|are|was|needed|required)\b)"
)
_BAN = re.compile(
    r"(?i)\b(?:(?:must|should|shall) (?:not|never)|(?:must|should)n['’]t"
    r"|(?:is|are) (?:not (?:allowed|permitted|accepted)|forbidden|prohibited|banned|off.limits)"
    r"|we (?:do not|don['’]t|never|will not|won['’]t) (?:accept|allow|use|merge|want))\b"
)
_LIST_OF_BANS = re.compile(
    r"(?i)\W*(?:(?:do not|don['’]?ts?|never)(?: do| use)?|avoid|forbidden.*"
    r"|(?:things |what )?(?:to avoid|not to do)|prohibited.*|you must not"
    r"|(?:common )?anti-?patterns.*)\W*"
)
_CLAUSE_END = re.compile(r"; (?![^()]*\))")  # not within brackets
_REFERS_BACK = re.compile(r"(?i)(?:\S+ ){1,2}(?:it|them|this|that|these|one)\W*")

_ALTERNATIVES = (
    r"(?:(?:rejected|discarded|considered|other) )?alternati(?:ves?|vas?|ven)"
    r"(?: (?:approach|option|design|solution)\w*)?(?: considered| rejected| and rejected)*"
    r"|(?:rejected|discarded|considered) (?:option|approach|idea|design|solution)\w*"
    r"|(?:option|approach|idea)\w* (?:considered|rejected)|rejected|ruled out|not chosen"
    r"|대안|代替案|备选方案|替代方案"
)
_LIST_OF_OPTIONS = re.compile(rf"(?i)[\W\d]*(?:{_ALTERNATIVES})(?: \(.*\))?\W*")
_OPTION_LABEL = re.compile(rf"(?i)(?:{_ALTERNATIVES})(?: \w\b)?(?: \([^()]*\))? ?[:：—–] ?")
_WHY_NOT = re.compile(r"(?i)why not (.+)|(.+)[(\[—–] ?rejected\W*")
_WAS_REJECTED = re.compile(
    r"(?i)\b(?:was|were|has been|have been) (?:(?:also|considered|evaluated|and|but) )*"
    r"(?:rejected|ruled out|not chosen)\b"
    r"|(?:^|[:(—–] ?)rejected(?: because| due| as| for| since|[:;]|\W*$)"
)
_WE_REJECTED = re.compile(
    r"(?i)\b(?:decided against|(?:decided|chose|opted) not to|we (?:also )?(?:rejected|ruled out)"
    r"|^(?:decision|we (?:chose|decided|will use))\b.*? (?:rather than|instead of|over))\b"
)
_IN_PLACE_OF = re.compile(r"(?i)(?: rather than| instead of|, not) (.+)")
_CHOSEN = re.compile(r"(?i)[(\[—–] ?(?:chosen|selected|accepted|preferred|recommended|adopted)|✅")
# Specs and guides also say "rejected" of bad input, and list alternatives that a user may take.
_WEIGHS = re.compile(
    r"(?i)considered|rejected (?:alt|opt)|why not|decided|^rejected:|was rejected b"
)
# A sentence that starts so comments on an option, and does not name one.
_COMMENT = re.compile(
    r"(?i)(?:this|that|it|these|they|both|but|however|rejected|pros?|cons?|good|bad|why)\b|\W*$"
)
# What follows these words is the reason, or what to do in its place.
_EXPLANATION = re.compile(
    r"(?i) (?:[—–→|]|--?|because|since|due to|so that|unless|instead|in favou?r of) "
    r"|, (?:use|prefer) |: (?=rejected|\w+ \w+ \w+)"
)


class Objection(NamedTuple):
    verdict: str
    subject: str  # the words that name what is forbidden or rejected
    line: int
    quote: str


def objections(kind: str, section: Section) -> Iterator[Objection]:
    if kind in GIVE_ORDERS:
        yield from _prohibitions(section, is_a_record=kind == "decision")
    if kind in ("spec", "guide"):
        texts = [*section.headings, *map(_plain, section.blocks)]
        if not any(map(_WEIGHS.search, texts)):
            return
    if kind in WEIGH_OPTIONS:
        by_heading = list(_rejected_by_heading(section))
        yield from by_heading or _rejected_in_text(section)
        if passed_over := _IN_PLACE_OF.search("".join(section.headings[-1:])):
            yield _whole_section(passed_over[1], section)


def _prohibitions(section: Section, *, is_a_record: bool) -> Iterator[Objection]:
    """A decision record mostly describes, so there a clause must open as an order."""
    for block, is_listed in _under(_LIST_OF_BANS, section):
        text = _plain(block)
        clauses = [clause for sentence in sentences(text) for clause in _CLAUSE_END.split(sentence)]
        for place, clause in enumerate(clauses):
            if order := _OPENING_ORDER.match(clause) if is_a_record else _ORDER.search(clause):
                subject = _name_in(clause[order.end() :])
            elif (is_listed and not place) or (not is_a_record and _BAN.search(clause)):
                subject = _name_in(_BAN.sub("", clause))
            else:
                continue
            if _REFERS_BACK.fullmatch(subject):
                clause = clauses[max(0, place - 1)] if order and not order.start() else clause
                subject = f"{clause} {subject}"
            yield Objection("forbidden", subject, block.line, _from(clause, text))


def _rejected_by_heading(section: Section) -> Iterator[Objection]:
    """An option with a heading of its own, or a whole record whose status is Rejected."""
    *above, heading = section.headings or [""]
    texts = [*map(_plain, section.blocks[:5])]
    label = _OPTION_LABEL.match(heading)
    if named := _WHY_NOT.fullmatch(heading):
        yield _whole_section(named[1] or named[2], section)
    elif label or any(map(_LIST_OF_OPTIONS.fullmatch, above[-1:])):
        names = heading[label.end() if label else 0 :], _name_in(next(sentences(texts[0]), ""))
        for name in [] if _CHOSEN.search(heading) else names:
            if not _COMMENT.match(name):
                yield _whole_section(name, section)
    elif any(re.match(r"(?i)status\W+rejected\b", t) for t in (f"{heading} {texts[0]}", *texts)):
        title = "".join(section.headings[:1])
        yield Objection("rejected", title, section.blocks[0].line, f"{title}. Status: rejected.")


def _rejected_in_text(section: Section) -> Iterator[Objection]:
    unnamed = ""  # the sentence before, if it may be what "This was rejected" means
    for block, is_listed in _under(_LIST_OF_OPTIONS, section):
        text = _plain(block)
        in_options = is_listed
        for place, sentence in enumerate([] if _CHOSEN.search(text) else sentences(text)):
            label = _OPTION_LABEL.match(sentence)
            subject = ""
            if label and not (in_options and place):
                in_options, subject = True, sentence[label.end() :]
            elif verb := _WE_REJECTED.search(sentence):
                subject = sentence[verb.end() :]
            elif verb := _WAS_REJECTED.search(sentence):
                lead = sentence[: verb.start()]
                subject = unnamed if _COMMENT.match(lead) else lead
            elif in_options and (not place or " → " in sentence):
                subject = sentence
            if not _COMMENT.match(subject):
                quote = f"{unnamed} " * (subject == unnamed) + _from(sentence, text)
                yield Objection("rejected", _name_in(subject), block.line, quote)
            unnamed = "" if subject or in_options else sentence


def _under(label: re.Pattern[str], section: Section) -> Iterator[tuple[Block, bool]]:
    """Yields each block, and whether such a heading, or a label above its list, applies to it."""
    in_section = any(map(label.fullmatch, section.headings[-1:]))
    in_list = False
    for block in section.blocks:
        if label.fullmatch(_plain(block).partition(" | ")[0]):
            in_list = True
            continue
        in_list &= bool(list_item(block.text)) or block.text.startswith("|")
        yield block, in_section or in_list


def _whole_section(subject: str, section: Section) -> Objection:
    quote = " ".join([f"{section.headings[-1]}:", *map(_plain, section.blocks)])
    return Objection("rejected", subject, section.blocks[0].line, quote)


def _plain(block: Block) -> str:
    item = list_item(block.text)
    return (item.text if item else without_markers(block.text)).replace("**", "").strip("| ")


def _from(sentence: str, text: str) -> str:
    return text[max(0, text.find(sentence)) :]


def _name_in(words: str) -> str:
    return _EXPLANATION.split(words.strip(), maxsplit=1)[0]
