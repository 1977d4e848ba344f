"""A page or a raw file holds what looks like a credential. The finding never repeats it."""

from collections.abc import Iterator

from hub.common.decode import line_at
from hub.findings import WARNING, Fault
from hub.lint.rule import Rule
from hub.lint.subject import PageText, Subject
from hub.text.secrets import find_secrets

_FIX = "Revoke it, since git's history keeps it. Then remove it with `hub redact`."


def on_page(source: PageText) -> Iterator[Fault]:
    return (_fault(source.page.path, line, kind) for line, kind in _secrets(source.text))


def in_raw_files(subject: Subject) -> Iterator[Fault]:
    secrets = subject.of_raw_files("secrets", lambda path: _secrets(subject.text(path)))
    for path, found in sorted(secrets.items()):
        yield from (_fault(path, line, kind) for line, kind in found)


def _secrets(text: str) -> list[tuple[int, str]]:
    return [(line_at(text, s.start), s.kind) for s in find_secrets(text)[:100]]


def _fault(path: str, line: int, kind: str) -> Fault:
    return Fault(path, line, f"this looks like a credential: {kind}", _FIX, kind)


RULE = Rule("secret", WARNING, on_page=on_page, on_hub=in_raw_files)
