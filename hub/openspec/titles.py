"""Titles and summaries for capabilities and decisions, taken from their authors' own words."""

import re
from itertools import takewhile

from hub.markdown.lines import BULLET, LIST_MARKER
from hub.markdown.outline import BOLD_LABEL
from hub.openspec.grammar import fenced_lines, sections
from hub.text.words import sentences

LONGEST_STATEMENT = 140

_TITLE = re.compile(r"(?m)^# ++(.{1,100})$")
_SUFFIX = re.compile(
    r"(?i)(?:^|\s)(?:specification|spec|delta|规范|规格)$|^(?:spec|delta)\w*(?::| for)"
)
# The parts of `RUNNER_HOST_SOCKET` say nothing of how a word is spelled.
_WORD = re.compile(r"(?<![A-Za-z0-9_])[A-Za-z][A-Za-z0-9]*+(?!_)")
# A line break inside a paragraph: no list, heading, table, quotation or label follows it.
_WRAP = re.compile(rf"(?<=\S)[ \t]*+\n[ \t]*+(?!{LIST_MARKER} |#{{1,6}} |[|>\n]|{BOLD_LABEL})")
_MOST_TOPIC_WORDS = 4
# With one of these, even a short heading says what was chosen.
_CHOOSES = re.compile(
    r"(?i)^(?:use|keep|store|add|treat|make|prefer|reuse|adopt|never|always|do|no)\b"
    r"|\b(?:is|are|as|over|not|only|instead|rather)\b|[:：]|[^\x00-\u2e7f]"
)
_TURNED_DOWN = re.compile(r"(?i)\b(?:was|were|is) (?:rejected|considered)\b")
_REASON = re.compile(r",? (?:because|so that|so|since) |; | [—–] ")


def statement_of(heading: str, choice: str) -> str:
    """A title that states a decision's choice, or nothing if the design gives no short one.

    A heading that only names a topic, such as "Config format", gets the choice's first sentence.
    """
    if len(heading.split()) <= _MOST_TOPIC_WORDS and not _CHOOSES.search(heading):
        answer = first_sentence(choice).rstrip(".")
        if not answer[:1].isalpha() or answer.endswith(":"):
            return ""
        heading = answer if heading in answer else f"{heading}: {answer}"
    if len(heading) > LONGEST_STATEMENT:
        heading = _REASON.split(heading)[0]
    return "" if len(heading) > LONGEST_STATEMENT or _TURNED_DOWN.search(heading) else heading


def title_for(capability: str, spec_text: str) -> str:
    """The spec's own title, else the id as words, spelled as in the spec: `CLI init`."""
    heading = _TITLE.search(spec_text[:500])
    title = _SUFFIX.sub("", heading[1].strip()).strip() if heading else ""
    if " " in title or (title and not title.isascii()):
        return title
    names: list[str] = list(filter(_is_name, _WORD.findall(spec_text)))
    spelled = {name.lower(): name for name in names}
    words = [spelled.get(word) or word for word in re.split(r"[-_/ ]+", capability) if word]
    text = " ".join(words) or capability
    return text[0].upper() + text[1:]


def purpose(spec_text: str) -> str:
    """The first paragraph of a spec's Purpose, unless it is OpenSpec's placeholder."""
    paragraph = opening(spec_text, "purpose")
    return "" if paragraph.startswith("TBD") else paragraph


def first_requirement(spec_text: str) -> str:
    """The first sentence of a spec's requirements, for a spec that states no purpose."""
    lines = sections(spec_text).get("requirements", [])
    return first_sentence("\n".join(line for line in lines if not line.startswith("#")))


def promised(capability: str, proposal: str) -> str:
    """What a proposal's list of new capabilities says of this capability."""
    new = proposal.partition("### Modified")[0]
    pattern = rf"(?m)^{BULLET} \**`{re.escape(capability)}`\**[ :：–—-]++(\S.*(?:\n +\w.*)*)"
    bullet = re.search(pattern, new)
    text = " ".join(bullet[1].split()) if bullet else ""
    return text[:1].upper() + text[1:]


def opening(text: str, section: str) -> str:
    """The first paragraph under a `##` heading, with the list that it introduces."""
    body = "\n".join(sections(text).get(section, []))
    blocks = (block.strip() for block in body.split("\n\n"))
    prose = [block for block in blocks if block and not block.startswith(("#", "<"))]
    leads_on = prose and prose[0].rstrip("*").endswith((":", "："))
    return "\n\n".join(prose[: 2 if leads_on else 1])


def first_sentence(markdown: str) -> str:
    """The first sentence above any code, without bold marks. A wrapped line ends no sentence."""
    above_code = takewhile(lambda marked: not marked[1], fenced_lines(markdown))
    text = "\n".join(line for line, _ in above_code)
    return next(sentences(_WRAP.sub(" ", text).replace("**", "")), "")


def _is_name(word: str) -> bool:
    """True for an acronym or a brand, but not for a spec's keywords or a long word in capitals."""
    is_acronym = word.isupper() and 1 < len(word) <= 4
    is_brand = not word.isupper() and word[0].isupper() and not word[1:].islower() and len(word) > 1
    return is_brand or (is_acronym and word not in ("AND", "WHEN", "THEN", "MUST", "NOT", "MAY"))
