"""Makes users' text safe to put in a page or to print in a terminal."""

import re

_ESCAPE_SEQUENCE = r"\x1b\[[0-?]{0,40}[ -/]{0,4}[@-~]|\x1b\][^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)"
_CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
_UNPRINTABLE = re.compile(f"{_ESCAPE_SEQUENCE}|{_CONTROL}")
_INLINE_MARKUP = re.compile(
    r"(?P<code>(?<!`)`[^`\n\[<|]{1,200}`(?!`))"
    r"|[`*\[\]<$]|\\(?![A-Za-z0-9])|(?<![^\W_])_|_(?![^\W_])|%(?=%)|&(?=#?\w{1,32};)"
    # GitHub strikes text through between single tildes too.
    r"|~(?=~|\S.{0,300}(?<![\s(])~)|(?<=~)~"
)
_BLOCK_MARKUP = re.compile(r"^(?:\d{1,9}(?=[.)](?: |$))|(?=[#>+=|~-]))")
_CLOSING_HASHES = re.compile(r"(?<= )(?=#+$)")


def printable(text: str) -> str:
    """The text without terminal escapes, control characters and direction overrides."""
    return _UNPRINTABLE.sub("", text)


def one_line(text: str) -> str:
    return " ".join(printable(text.replace("\r", " ")).split())


def shorten(text: str, longest: int) -> str:
    """One line of at most `longest` characters, cut between words where it can be."""
    text = one_line(text[: longest * 20])
    if len(text) <= longest:
        return text
    cut = text[: longest - 1]
    words = cut.rpartition(" ")[0]
    return (words if len(words) > longest // 2 else cut).rstrip(" ,;:.") + "…"


def literal(text: str) -> str:
    """One line of markdown that reads as the text and makes no link, heading, list or HTML.

    Plain `code` spans stay as they are.
    """
    escaped = _INLINE_MARKUP.sub(lambda found: found["code"] or f"\\{found[0]}", one_line(text))
    escaped = _BLOCK_MARKUP.sub(lambda found: f"{found[0]}\\", escaped, count=1)
    return _CLOSING_HASHES.sub(r"\\", escaped, count=1)


def unescaped(markdown: str) -> str:
    """The text that `literal` was given."""
    return re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", markdown)


def quotation(text: str) -> str:
    """Several lines of someone's words, as a block quote in which nothing is markup."""
    lines = [f"> {literal(line)}".rstrip() for line in printable(text).strip().split("\n")]
    return re.sub(r"(?m)(^>\n){2,}", ">\n", "\n".join(lines))


def cell(markdown: str) -> str:
    """Markdown made safe between the pipes of a table row or a log entry."""
    return re.sub(r"(?<!\\)\|", r"\\|", markdown)


def code_span(text: str) -> str:
    text = one_line(text)
    ticks = "`" * (_longest_run_of_ticks(text) + 1)
    return f"`{text}`" if ticks == "`" else f"{ticks} {text} {ticks}"


def code_block(text: str, language: str = "") -> str:
    ticks = "`" * max(3, _longest_run_of_ticks(text) + 1)
    return f"{ticks}{language}\n{text.strip()}\n{ticks}"


def _longest_run_of_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)


def prose(text: str, top_level: int = 3) -> str:
    """An author's markdown, with its links, changed so that it cannot break the page around it.

    Its headings move down to `top_level` or below. View markers lose their effect, and so
    does a code fence or an HTML block that is left open.
    """
    text = printable(text.replace("\r\n", "\n")).strip("\n").rstrip()
    text = re.sub(r"<!--(?=\s{0,9}hub:)", "&lt;!--", text)
    text = _with_headings_from(top_level, text)
    if _swallows_what_follows(text):
        fences = re.findall(r"(?m)^ {0,3}(`{3,}|~{3,})", text)
        closed = f"{text}\n{max(fences, key=len)}" if fences else text
        return quotation(text) if _swallows_what_follows(closed) else closed
    return text


def _with_headings_from(top_level: int, text: str) -> str:
    from hub.markdown.structure import scan

    headings = scan(text).headings
    sink = top_level - min((heading.level for heading in headings), default=top_level)
    if sink <= 0:
        return text
    parts, done = [], 0
    for heading in headings:
        source = text[heading.start : heading.end].strip()
        words = source.lstrip("# ") if source[0] == "#" else source.rpartition("\n")[0]
        hashes = "#" * min(6, heading.level + sink)
        parts += [text[done : heading.start], f"{hashes} {one_line(words)}\n"]
        done = heading.end
    return "".join([*parts, text[done:]]).rstrip()


def _swallows_what_follows(text: str) -> bool:
    from hub.markdown.structure import scan

    probe = scan(f"{text}\n\n# next\n")
    reached = probe.headings and probe.headings[-1].start > len(text)
    return not (reached and probe.visible.endswith("# next\n"))
