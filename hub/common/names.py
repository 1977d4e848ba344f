"""Page names: making them from titles, comparing them, and suggesting near matches."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

# How many digits of a hash end a dated page's name, so that names from two branches differ.
MARK_LENGTH = 4

_NEAR = 70
_LONGEST_NAME = 60
_LONGEST_NAME_BYTES = 150
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*#^\[\]`]|^[. ]|[. ]$')
_DANGLING = re.compile(
    r"(?:-(?:a|an|the|of|to|in|on|for|from|with|and|or|but|is|it|i|my|no|when|after|until))+$"
)
_PIECE = re.compile(r"[\x00-\x7f]*+[^\x00-\x7f]{0,1000}")
_SPELLED_OUT = {"++": "pp", "#": "-sharp"}
_SIGN_OF_A_LANGUAGE = re.compile(r"(?<=\b[cfCF])(?:\+\+|#)(?!\w)")
_PUNCTUATION = re.compile(r"""["“”`()—–]|[.,:;!?…。]+(?!\S)|(?<=\w)[-_](?=\w)| - """)
_NOT_IN_A_TAG = re.compile(r"[\x00-,.:-@\[-^`{-\x7f\u2000-\u200c\u200e-\u206f]")


def fold_name(name: str) -> str:
    """The form in which names are compared: case and Unicode form make no difference."""
    if name.isascii():
        return name.lower()
    return normalized("NFC", normalized("NFD", name).casefold())


def normalized(form: Literal["NFC", "NFD", "NFKC", "NFKD"], text: str) -> str:
    """Normalises piece by piece, since a long run of combining marks takes quadratic time."""
    if text.isascii():
        return text
    return "".join(unicodedata.normalize(form, piece) for piece in _PIECE.findall(text))


def page_name_of(path: str) -> str:
    """The name of the page at a path, or of the page that a link's target ends in."""
    name = path.rpartition("/")[2]
    return name[:-3] if name[-3:].lower() == ".md" else name


def is_within(path: str, place: str) -> bool:
    """Whether a path is that file, or below that folder. An empty place holds every path."""
    return not place or f"{path}/".startswith(f"{place.rstrip('/')}/")


def slug(title: str, longest: int = _LONGEST_NAME) -> str:
    """A readable name in the title's own script. Empty if the title has no letter or digit."""
    text = unicodedata.normalize("NFKC", title[:500]).lower()
    text = _SIGN_OF_A_LANGUAGE.sub(lambda sign: _SPELLED_OUT[sign[0]], text)
    text = re.sub(r"['’]", "", text)
    kept = "".join(c if unicodedata.category(c)[0] in "LNM" or c == "." else " " for c in text)
    # A dot stays only inside a version number.
    words = re.sub(r"(?<!\d)\.|\.(?!\d)|\ufe0f", " ", kept).split()
    name = words[0][:longest] if words else ""
    for word in words[1:]:
        if len(name) + 1 + len(word) > longest:
            # A name that is cut short should not end on "of the".
            name = _DANGLING.sub("", name)
            break
        name += f"-{word}"
    return name.encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore").rstrip(".-")


def title_key(title: str) -> list[str]:
    """A title's words and symbols. Case, quotes and the punctuation of a sentence do not count."""
    return re.findall(r"\w+|\S", _PUNCTUATION.sub(" ", re.sub("['’]", "", fold_name(title))))


def tag_of(label: str) -> str:
    """A label as a tag that Obsidian accepts: `area: ui` is `area/ui`. Empty if nothing is left."""
    label = _SIGN_OF_A_LANGUAGE.sub(lambda sign: _SPELLED_OUT[sign[0]], label)
    levels = ("-".join(_NOT_IN_A_TAG.sub(" ", part).split()) for part in re.split("[:/]", label))
    tag = "/".join(filter(None, (re.sub("-{2,}", "-", level).strip("-") for level in levels)))
    # A tag cannot be digits alone.
    return f"_{tag}" if tag.isdecimal() else tag


def is_safe_name(name: str) -> bool:
    """Whether the name works as a file on every system, and inside a wikilink."""
    fits = 0 < len(name.encode()) <= _LONGEST_NAME_BYTES + 50
    return fits and not _UNSAFE.search(name) and not _WINDOWS_DEVICE.match(name)


class Speller:
    """Finds the names in a list that a misspelled name may have meant."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._loose = [_loosely(name) for name in names]
        self._all = "\n".join(self._loose)

    def closest(self, wanted: str, least: int = _NEAR) -> list[str]:
        """A few names, best first."""
        from rapidfuzz import fuzz, process

        loose = _loosely(wanted[:200])
        found = process.extract(loose, self._loose, scorer=fuzz.ratio, limit=3, score_cutoff=least)
        places = [place for _, _, place in found]
        if not places and least == _NEAR and len(loose) > 3 and loose in self._all:
            places = [place for place, name in enumerate(self._loose) if loose in name][:3]
        return [self._names[place] for place in places]


def closest(wanted: str, names: Sequence[str]) -> list[str]:
    return Speller(names).closest(wanted)


def did_you_mean(wanted: str, names: list[str]) -> str:
    """A sentence to append to a message, or nothing."""
    near = closest(wanted, list(dict.fromkeys(names)))
    return f" Did you mean {' or '.join(near)}?" if near else ""


def _loosely(name: str) -> str:
    return fold_name(name).replace("-", " ").replace("_", " ")
