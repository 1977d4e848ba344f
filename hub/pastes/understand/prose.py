"""Finds the writer's own sentences, without greetings, signatures, quotes, forms, code or logs."""

import functools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from hub.markdown.lines import BULLET
from hub.pastes.understand.form import Part, Role, parts, tidy
from hub.text.words import sentences, words

_NOT_PROSE = {Role.TYPE, Role.SEVERITY, Role.ENVIRONMENT, Role.BOILERPLATE}

_REPLY_HEAD = re.compile(r"^On .{5,150}\n?.{0,80}wrote:\s*?$", re.MULTILINE)
_HISTORY = re.compile(
    r"^(?:-{2,10} ?Original Message ?-{2,10}|-- \r?$"
    r"|From: .{1,200}\n(?:Sent|Date): .{1,200}\nTo: )",
    re.MULTILINE | re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"(?:(?:best|kind|warm|many|with) )?(?:regards|wishes|thanks)(?: again| in advance)?[,.!]*"
    r"|(?:best|cheers|sincerely|yours\b.{0,12}|thank you|thx|all the best|take care)[,.!]*",
    re.IGNORECASE,
)
# Two dashes could be any rule, but soon after a sign-off they open the footer.
_FOOTER = re.compile(rf"(?im)^((?:{_SIGN_OFF.pattern})\r?\n(?:.{{0,80}}\n){{0,4}})--\r?$(?s:.*)")
_SIGNATURE_LINES = 8
_SIGNATURE_WORDS = 8
_GREETING = re.compile(
    r"(?i:hi|hello|hey|hiya|dear|greetings|good (?:morning|afternoon|evening|day))\b"
    r"(?:(?: (?i:there|all|team|guys|folks|everyone|support|sir|madam|again)\b"
    r"| [A-Z]\w*+| and){0,4}"
    r" ?(?:[,!.:;—–]+|- |$)| (?i:there|all|team|guys)\b| (?=(?i:i|we|my|our)\b)) *"
)
_OPENING = re.compile(rf"Subject: .*|{_GREETING.pattern}|")
_COURTESY = re.compile(
    r"(?:many |and )?(?:thanks?|thx|cheers)\b(?! to )"
    r"(?!.*\b(?:but|however|though|great|love|app)\b).{0,60}"
    r"|(?:i )?hope (?:you|this|that|all|your|everything)\b.{0,40}|how are you.{0,20}"
    r"|(?:i(?:'m| am)? )?look(?:ing)? forward to (?:hearing|your).{0,40}|sent from my .{0,30}"
    r"|(?:please )?let me know\b.{0,50}|have a (?:good|great|nice) .{0,15}"
    r"|get outlook for .{0,20}|this (?:e-?mail|message) .{0,80}(?:confidential|intended).*"
    r"|if you (?:have )?received (?:it|this).{0,30} (?:in error|by mistake).*"
    r"|if you are not the intended recipient.*"
    r"|any help .{0,30}appreciated.?|sorry (?:to bother|for the (?:long|late|delay)).{0,30}"
    r"|(?:good|great|perfect|okay|ok|cool|awesome), thank.{0,30}|sorry (?:about|to hear) that.?"
    r"|(?:good|great|glad|nice) to (?:hear|meet|know|see you).{0,12}|how was your .{0,15}"
    r"|(?:begin )?forwarded message.{0,15}|can you (?:hear|see) (?:me|my screen).{0,20}",
    re.IGNORECASE,
)
# Also `•` and Jira's nested `**` and `##`. Four digits are a year, and no item's number.
# "> 30 rows" is a comparison.
_MARKER = re.compile(rf"(?!> \d+ )(?:(?:(?:{BULLET}|[•#>])+|\d{{1,3}}[.)]) +)+")
_CLOCK = r"[\[(]?\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?[\])]?"
_NAME = r"[^\W\d_a-z][\w.'-]{0,20}(?:,? (?:(?:van|von|de|der|da) ){0,2}[^\W_a-z][\w.'-]{0,20}){0,2}"
# Teams and Otter put the speaker and the time on a line above the words.
_SPEAKER_ABOVE = re.compile(rf"{_NAME}(?: {{2,}}|\t){_CLOCK}|{_CLOCK} {_NAME}|{_CLOCK}")
_SPEAKER = re.compile(
    rf"(?:{_CLOCK} )?({_NAME})"
    rf"(?: \([^()]{{1,40}}\))?(?: {_CLOCK})?: +"
)
_LOG_LABEL = re.compile(r"(?i)error|exception|warn|info|debug|note|caused")
_MACHINE_LINE = re.compile(
    r"at \S+ ?\(|File \"|Traceback \(|Caused by:|\||\$ |\[?\d{2,4}[-/]\d\d[-/]\d\d[ T]\d\d:\d\d:"
    r"|\[?(?:INFO|WARN|WARNING|DEBUG|ERROR|TRACE)\b|\.\.\. \d+ more|\S+ --> |WEBVTT"
    r"|(?:import|from) [\w.]+(?:$| import | as )|def \w+\(|[\w.]+ = "
)
_PLAIN_WORD = re.compile(r"""["'“‘(]?[^\W\d_]+(?:['’-][^\W\d_]+)*["'”’).,;:!?…]*""")


@functools.lru_cache(maxsize=4)
def paragraphs(text: str) -> tuple[tuple[str, ...], ...]:
    """Return the sentences of each paragraph, or of each turn in a transcript."""
    found = [part for part in parts(without_history(text)) if part.role not in _NOT_PROSE]
    return tuple(paragraph for part in found for paragraph in part_paragraphs(part))


def prose(text: str) -> list[str]:
    """Return the sentences, in order."""
    return [sentence for paragraph in paragraphs(text) for sentence in paragraph]


def without_history(text: str) -> str:
    """Remove an e-mail's footer and earlier messages. A bare forward keeps those messages."""
    text = tidy(text)
    for pattern in (_REPLY_HEAD, _HISTORY):
        if (start := pattern.search(text)) and start.start():
            own, rest = text[: start.start()], text[start.end() :]
            if pattern is _REPLY_HEAD and rest.lstrip().startswith(">"):
                lines = _REPLY_HEAD.sub("", rest).splitlines()
                own += "\n".join(line for line in lines if not line.startswith(">"))
            if len(own) > 200 or (len(words(own)) > 3 and "forwarded" not in own.lower()):
                text = own
    return _FOOTER.sub(r"\1", text) if "\n--" in text else text


def message_body(text: str, author: str = "") -> str:
    """Return a message without its header, greeting, speakers, signature and earlier messages.

    Unlike `prose`, this keeps the lines as they were written, with lists and code.
    """
    from hub.text.mail_header import pasted_message

    if mail := pasted_message(text):
        text, author = mail.text, mail.author
    lines = without_history(cut_at_name(text, author)).strip().splitlines()
    while lines[1:] and _OPENING.fullmatch(lines[0].strip()):
        del lines[0]
    if speakers(lines):
        lines = [line[turn.end() :] if (turn := _SPEAKER.match(line)) else line for line in lines]
    return "\n".join(without_signature(lines)).strip() or text


def cut_at_name(text: str, author: str) -> str:
    """Remove a signature that opens with the author's name, with or without a sign-off above."""
    name, lines = set(words(author)), text.split("\n")

    def is_name(line: str) -> bool:
        opening = set(words(re.split("[,|]", line)[0]))
        return bool(opening) and opening <= name and not _is_postscript(line)

    return "\n".join(_cut(lines, is_name)) if name else text


def part_paragraphs(part: Part) -> Iterator[tuple[str, ...]]:
    """Yield the sentences of each paragraph of one part."""
    lines = part.lines
    if not any(lines) and part.role is not Role.OTHER:
        # Some issue forms put whatever is typed in a code block.
        lines = part.code
    own = [line for line in lines if not line.startswith(">")]
    for block in _blocks(without_signature(own if any(own) else lines)):
        said = (_without_greeting(sentence) for sentence in sentences("\n".join(block)))
        if kept := tuple(s for s in said if _is_prose(s) and not _COURTESY.fullmatch(s)):
            yield kept


def speakers(lines: Iterable[str]) -> list[str]:
    """Return the names that open more than one line, as in a transcript."""
    turns = Counter(turn[1] for line in lines if (turn := _SPEAKER.match(line)))
    return [name for name, count in turns.items() if count > 1 and not _LOG_LABEL.search(name)]


def without_signature(lines: list[str]) -> list[str]:
    return _cut(lines, lambda line: bool(_SIGN_OFF.fullmatch(line.strip())))


def _cut(lines: list[str], opens_signature: Callable[[str], bool]) -> list[str]:
    filled = [at for at, line in enumerate(lines) if line]
    for at in filled[1:][-_SIGNATURE_LINES:]:
        if opens_signature(lines[at]):
            return lines[:at] + [line for line in lines[at + 1 :] if _is_postscript(line)]
    return lines


def _is_postscript(line: str) -> bool:
    return len(line.split()) > _SIGNATURE_WORDS and "|" not in line


def _blocks(lines: list[str]) -> Iterable[list[str]]:
    turns = [_SPEAKER.match(line) for line in lines]
    is_transcript = bool(speakers(lines))
    blocks: list[list[str]] = [[]]
    for line, turn in zip(lines, turns, strict=True):
        if turn and is_transcript:
            blocks.append([line[turn.end() :]])
        elif marker := _MARKER.match(line):
            blocks.append([line[marker.end() :]])
        elif line and not (_MACHINE_LINE.match(line) or _SPEAKER_ABOVE.fullmatch(line)):
            blocks[-1].append(line)
        else:
            blocks.append([])
    return filter(None, blocks)


def _without_greeting(sentence: str) -> str:
    greeting = _GREETING.match(sentence)
    return sentence[greeting.end() :] if greeting else sentence


def _is_prose(sentence: str) -> bool:
    if not sentence.isascii() and any(map(str.isalpha, sentence)):
        return True
    tokens = sentence.split()
    return 5 * sum(1 for token in tokens if _PLAIN_WORD.fullmatch(token)) >= 2 * len(tokens) > 0
