"""Splits plain text into words, stems and sentences."""

import functools
import re
import unicodedata
from collections.abc import Iterable, Iterator

import Stemmer  # type: ignore[import-not-found]

from hub.markdown.lines import BULLET, LIST_MARKER


def word_set(listing: str) -> frozenset[str]:
    """The words of a list that is written as running text."""
    return frozenset(listing.split())


STOP_WORDS = word_set("""
    a about after again all also am an and any are arent as at be because been before being both
    but by can cannot cant could couldnt did didnt do does doesnt doing dont during each even ever
    for from had hadnt has hasnt have havent having he her here hers him his how i if im in into
    is isnt it its itself ive just may me might more most much must my myself no nor not of on
    once only onto or other our ours own please really same shall she should shouldnt so some such
    than that the their theirs them then there these they theyre theyve this those though through
    to too until us very was wasnt we were werent weve what when where whether which while who
    whom whose why will with wont would wouldnt you youd youll your youre yours youve
""")

# Kana, Han and Thai are written without spaces between words.
UNSPACED = "\u0e01-\u0e5b\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
# These two are compiled on first use: such ranges take long, and most text is ASCII.
_UNSPACED_RUN = f"[{UNSPACED}]+"
_PAIR_OVERLAP = rf"([{UNSPACED}]) \1"
# The vowel signs of Indic scripts are marks, which `\w` leaves out.
_WORD = re.compile(r"(?:[^\W_]|[\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e])++")
_ASCII_GAPS = {code: code if chr(code).isalnum() else ord(" ") for code in range(128)}
_ACCENT = re.compile("[\u0300-\u036f]")
_RUN_OF_MARKS = re.compile(r"([^\w\x00-\x7f]{30})[^\w\x00-\x7f]+")
_CAMEL_CASE_BREAK = re.compile(
    r"[A-Z](?:(?<=[a-z0-9][A-Z])(?<!\b[a-z][A-Z])|(?<=[A-Z][A-Z])(?=[a-z]{2}))"
)
_POSSESSIVE = re.compile(r"'s\b")
_LONGEST_STEMMED = 40

_SENTENCE_END = re.compile(r"""(?<![.!?…])[.!?…]++["'”’)\]*_]*+(?:\s++|$)|[。！？]++[」』”）]*+""")
# People leave out the space after a full stop, or type two spaces instead of one.
_TIGHT_END = re.compile(
    r"(?<=[a-z]{2})(?:[!?]++(?=[A-Z])|\.(?=(?:I|It|The|This|Please) )| (?= [A-Z]))"
)
_ABBREVIATION = re.compile(
    r"(?:^|[\s(])(?:e\.g|i\.e|vs|cf|approx|incl|mr|mrs|ms|dr|prof|fig|u\.s|^\d\d?)\.\s+$",
    re.IGNORECASE,
)
_LABEL = r"[^\s:]{1,20}(?: [^\s:]{1,20}){0,2}:\s"
# In plain text, people often leave out the space after a bullet.
_BLOCK_START = re.compile(rf"{LIST_MARKER}\s|{BULLET}|[•>#|]|{_LABEL}")
_WRAP_WIDTH = 50

_stemmer = Stemmer.Stemmer("english", 0)


def fold_text(text: str) -> str:
    """Text without case, accents or compatibility forms: `Ｃafé` becomes `cafe`."""
    if text.isascii():
        return text.lower()
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", _without_long_runs(text)))
    return unicodedata.normalize("NFC", bare).casefold()


def composed(text: str) -> str:
    """Text with each accent and its letter as one character."""
    return text if text.isascii() else unicodedata.normalize("NFC", _without_long_runs(text))


def _without_long_runs(text: str) -> str:
    """Cuts long runs of combining marks short: normalising them takes quadratic time."""
    return _RUN_OF_MARKS.sub(r"\1", text)


def words(text: str) -> list[str]:
    """The folded words, in order.

    Identifiers come apart (`loadUser_config` is three words), apostrophes go (`won't` is `wont`,
    `user's` is `user`), and a script without spaces gives overlapping pairs of characters.
    """
    text = fold_text(_CAMEL_CASE_BREAK.sub(r" \g<0>", text).replace("’", "'"))
    text = _POSSESSIVE.sub("", text).replace("'", "")
    if text.isascii():
        return text.translate(_ASCII_GAPS).split()
    return _WORD.findall(re.sub(_UNSPACED_RUN, _pairs, text))


def _pairs(run: re.Match[str]) -> str:
    characters = run[0]
    pairs = (characters[at : at + 2] for at in range(max(1, len(characters) - 1)))
    return f" {' '.join(pairs)} "


def rejoined(some: Iterable[str]) -> str:
    """Consecutive `words` as text again, in which overlapping pairs are one run."""
    return re.sub(_PAIR_OVERLAP, r"\1", " ".join(some))


@functools.lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """The English stem of a folded word: `crashes` and `crashing` become `crash`."""
    return str(_stemmer.stemWord(word)) if len(word) <= _LONGEST_STEMMED else word


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning, in order."""
    return [stem(word) for word in words(text) if word not in STOP_WORDS]


def sentences(text: str) -> Iterator[str]:
    """The sentences, in order, with white space collapsed.

    A line break ends a sentence, unless it looks like the wrapping of an e-mail.
    """
    for line in unwrapped_lines(text):
        for field in _TIGHT_END.sub("\\g<0>\t", line).split("\t"):
            for sentence in _split_line(field):
                if collapsed := " ".join(sentence.split()):
                    yield collapsed


def unwrapped_lines(text: str) -> Iterator[str]:
    """The stripped lines, with those that a hard wrap broke in mid-sentence joined again."""
    parts: list[str] = []
    for line in map(str.strip, text.splitlines()):
        if parts and not _continues(parts[-1], line):
            yield " ".join(parts)
            parts = []
        parts.append(line)
    if parts:
        yield " ".join(parts)


def _continues(previous: str, line: str) -> bool:
    if not line or not previous or previous[0] in "#|" or _BLOCK_START.match(line):
        return False
    if len(previous) < _WRAP_WIDTH or not (previous[-1].isalnum() or previous[-1] in ",;"):
        return False
    return line[0].islower() or previous[-1] == "," or previous.rsplit(None, 1)[-1] in STOP_WORDS


def _split_line(line: str) -> Iterator[str]:
    start = 0
    for end in _SENTENCE_END.finditer(line):
        tail = line[max(start, end.start() - 8) : end.end()]
        trails_off = end[0].startswith(("..", "…")) and line[end.end() : end.end() + 1].islower()
        if not trails_off and not _ABBREVIATION.search(tail):
            yield line[start : end.end()]
            start = end.end()
    yield line[start:]
