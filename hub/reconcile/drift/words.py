"""Finds whether the code has a symbol, a flag or a task, and if not, which commit took it away.

No language is parsed. The code has a name while the name is a whole word outside comments.
"""

import bisect
import os
import posixpath
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from hub.codebase import file_kinds
from hub.codebase.commits import Commit, Edit
from hub.codebase.file_kinds import is_markdown
from hub.codebase.git import each_blob
from hub.codebase.repository import Repository
from hub.common.names import is_within
from hub.reconcile.drift.mentions import Mention
from hub.reconcile.drift.removal import Removal

_MOST_VERSIONS = 1500  # Of files. Beyond this, history is sampled.
_LARGEST_BY_HAND = 1_000_000  # Bytes. A larger file is a bundle of other people's code, or data.
_FEW_WORDS = 20  # To search a file for so many is quicker than to split it into words.
_TASK_MARK = "task "  # No word of the code has a space, so a task is never taken for one.
_TO_WORDS = bytes(c if re.match(rb"[\w-]", bytes([c])) else 32 for c in range(256))
_COMMENT = re.compile(rb"(?m)^[ \t]*+(?://|/\*|\*[ /]|#[ #]|-- |<!--).*")
_PART = re.compile(r"[^/.]+")
_NOT_CODE = re.compile(
    r"(?i)\.(?:rst|adoc|txt|log|svg|png|jpe?g|gif|ico|pdf|zip|gz|jar|woff2?|ttf|mp4|xlsx|csv|jsonl"
    r"|patch|diff|db|bin|wasm|dll|exe)$|(?:^|/)(?:node_modules|vendor|third_party)/"
)
_TASK_SCRIPT = re.compile(r"(?:^|/)\.?mise[-/]tasks/([^.]+)")
_TASK_FILE = re.compile(
    r"(?i)(?:(?:gnu)?makefile|\.?justfile|taskfile[\w.]*|rakefile|package\.json|deno\.jsonc?"
    r"|\.?mise\.toml|pyproject\.toml|.*\.(?:mk|just|rake))$"
)
# `build: deps`, `"test:unit": "…"`, `lint *args:`, `task :seed`, `[tasks.docs]`, `docs = "…"`
_TASK = re.compile(
    rb"""(?m)^[ \t]*+(?:task :?|\[tasks\.|alias )?[@"']?([\w.-]++(?::[\w.-]++)*+)["']?"""
    rb"(?:[^\n:]*:|\]| =| do)"
)
_DEFINITION = (
    r"(?:\b(?:class|def|fn|func|fun|function|interface|struct|enum|trait|type|record|module|const)"
    r" +(?:\([^)\n]*\) *|\w+\.)?{0}\b|^(?:export +)?{0} *(?::[^=\n]+)?="
    r"|^[ \t]*(?:public|private|protected|internal|static|async) [^=(\n]*\b{0} *[(<{{=])"
)

# `args = ["--all"]`, `cmd.append("--all")`, `.arg("--all")`: the code starts some other program.
_PASSES_FLAGS = re.compile(
    r"(?i)(?:args|cmd|command)(?: *[+:]?= *(?:vec!)?\[|\.(?:push|append|extend)\()"
    r"|\.args?\(&?[\"\[]"
)
_STRING = re.compile(r"""([\"'`])(?:\\.|(?!\1)[^\\\n])*+\1""")
_FILLED_IN = re.compile(r"\{[^{}]*\}|[$\\]\([^()]*\)|(?:\$|--)[\w-]+")
_THREE_WORDS = re.compile(r"\b[A-Za-z]++ [A-Za-z]++ [A-Za-z]")


class _Version(NamedTuple):
    """A file as it was before an edit."""

    position: int  # Of the commit, in the history.
    commit: Commit
    edit: Edit


def spellings(mention: Mention) -> list[str]:
    """The words by which the code may have the name."""
    if mention.kind == "task":
        return [_TASK_MARK + mention.name]
    if mention.kind == "flag":
        first, *rest = mention.name.removeprefix("--").split("-")
        camel = first + "".join(part.title() for part in rest)
        joined = (separator.join([first, *rest]) for separator in "-_")
        return list(dict.fromkeys([*joined, camel, camel[0].upper() + camel[1:]]))
    return [mention.name]


def definition_of(word: str) -> re.Pattern[str]:
    return re.compile(_DEFINITION.format(re.escape(word)), re.MULTILINE)


class Words:
    def __init__(self, repository: Repository, left_out: Sequence[str] = ()) -> None:
        """`left_out` are folders that hold no code."""
        self._repository, self._left_out = repository, left_out

    def lost(self) -> set[str]:
        """The words of the lines that edited files no longer have. This is for a short history."""
        repository = self._repository
        edits = [(commit, edit) for commit in repository.history.commits for edit in commit.edits]
        edits = [(c, edit) for c, edit in edits if not edit.only_moved and self._is_code(edit.path)]
        today = dict(
            repository.contents([*filter(repository.has_file, {e.path for _, e in edits})])
        )
        versions = each_blob(repository.project, [_before(*pair) for pair in edits])
        lost: set[bytes] = set()
        for (_, edit), data in zip(edits, versions, strict=True):
            if data and b"\0" not in data[:1000]:
                lines = set(data.split(b"\n")).difference(today.get(edit.path, b"").split(b"\n"))
                lost |= _words_in(edit.path, b"\n".join(lines))
        return {word.decode() for word in lost}

    def absent(self, words: Collection[str]) -> set[str]:
        """Those of the words that no file has today."""
        wanted = {word.encode() for word in set(words) - _named_by(self._repository.files)}
        files = [path for path in self._repository.files if wanted and self._is_code(path)]
        if self._repository.since:
            # Most words of a changed line are still in its file.
            files.sort(key=lambda path: not self._repository.history.touching(path))
        for path, data in self._repository.contents(files):
            if len(wanted) > _FEW_WORDS or any(word.split()[-1] in data for word in wanted):
                wanted -= _words_in(path, data)
            if not wanted:
                break
        return {word.decode() for word in wanted}

    def quoted(self, names: Collection[str]) -> set[str]:
        """Those of the names that today's code has as a whole string."""
        if not names:
            return set()
        either = re.compile(f"[\"']({'|'.join(map(re.escape, names))})[\"']".encode())
        code = filter(self._is_code, self._repository.files)
        files = self._repository.contents([path for path in code if not file_kinds.is_test(path)])
        return {name.decode() for _, data in files for name in either.findall(data)}

    def removals(
        self, words: Collection[str], commits: Sequence[Commit], moments: Sequence[int]
    ) -> dict[str, Removal]:
        """The last of these commits to take each word out of a file. The words must be absent.

        A long history is sampled first, and then read closely where a word was seen. The sample
        has the code as it was at each of the `moments`, which are sorted positions in the history.
        """
        history = self._repository.history
        by_file: dict[str, list[_Version]] = defaultdict(list)
        for commit in commits if words else ():
            for edit in commit.edits:
                if not edit.only_moved and self._is_code(edit.path):
                    by_file[edit.path].append(_Version(history.position(commit), commit, edit))
        stride = 1 + sum(map(len, by_file.values())) // _MOST_VERSIONS
        sample = [v for versions in by_file.values() for v in _sample(versions, moments, stride)]
        seen = list(self._sightings(words, sample))
        sampled = {(version.edit.path, version.position) for version in sample}
        skipped: set[_Version] = set()
        for _, version in seen:
            newer = (
                v for v in reversed(by_file[version.edit.path]) if v.position < version.position
            )
            skipped.update(takewhile(lambda v: (v.edit.path, v.position) not in sampled, newer))
        seen += self._sightings(words, sorted(skipped, key=lambda v: (v.edit.path, v.position)))
        last: dict[str, list[_Version]] = defaultdict(list)
        for word, version in sorted(seen, key=lambda sighting: sighting[1].position):
            if not last[word] or last[word][0].commit is version.commit:
                last[word].append(version)
        return {
            word: self._removal(word, versions[0].commit, [version.edit for version in versions])
            for word, versions in last.items()
        }

    def _sightings(
        self, words: Collection[str], versions: Sequence[_Version]
    ) -> Iterator[tuple[str, _Version]]:
        """Yield each word with the newest version of each file that has it.

        The versions come file by file, newest first. They share most of their lines with each other
        and with today's file, which lacks the words, so only the other lines are split into words.
        """
        blobs = each_blob(self._repository.project, [_before(v.commit, v.edit) for v in versions])
        path, wanted, read = "", set[bytes](), set[bytes]()
        all_words = {word.encode() for word in words}
        for version, data in zip(versions, blobs, strict=True):
            if version.edit.path != path:
                path, wanted, read = version.edit.path, set(all_words), set()
                if os.path.isfile(self._repository.project / path):
                    read = set(self._repository.read(path).encode().split(b"\n"))
            if not data or b"\0" in data[:1000] or len(data) > _LARGEST_BY_HAND:
                continue
            lines = set(data.split(b"\n")) - read
            read |= lines
            text = b"\n".join(lines)
            for word in wanted & _words_in(path, text):
                if _is_evidence(word.decode(), path, text.decode(errors="replace")):
                    wanted.remove(word)
                    yield word.decode(), version

    def _removal(self, word: str, commit: Commit, edits: list[Edit]) -> Removal:
        edits = sorted(edits, key=lambda edit: file_kinds.is_test(edit.path))[:10]
        names = [name for edit in edits for name in (_before(commit, edit), *edit.blobs[1:])]
        blobs = (
            (data or b"").decode(errors="replace")
            for data in each_blob(self._repository.project, names)
        )
        pairs = [
            (next(blobs), next(blobs) if edit.blobs else self._repository.read(edit.path))
            for edit in edits
        ]
        bare = word.removeprefix(_TASK_MARK)
        defines = [bool(definition_of(bare).search(before)) for before, _ in pairs]
        home = edits[defines.index(max(defines))]
        votes = Counter(name for pair in pairs for name in _replacements(bare, *pair))
        successor = word.removesuffix(bare) + votes.most_common(1)[0][0] if votes else ""
        quoted_flag = re.compile(rf"[\"']--{re.escape(word)}\b")
        is_own = max(defines) or word != bare or word.isupper()
        is_own = is_own or any(quoted_flag.search(before) for before, _ in pairs)
        return Removal(commit, home.old_path or home.path, successor, is_own=is_own)

    def _is_code(self, path: str) -> bool:
        is_text = is_markdown(path) or bool(_NOT_CODE.search(path))
        is_text = is_text or (file_kinds.is_generated(path) and not file_kinds.language(path))
        return not is_text and not any(is_within(path, folder) for folder in self._left_out)


def as_mentioned(word: str, mention: Mention) -> str:
    """A word of the code, spelled as the text would spell it."""
    if mention.kind == "flag":
        return "--" + re.sub(r"_|(?<=[a-z])(?=[A-Z])", "-", word).lower()
    return word.removeprefix(_TASK_MARK)


def _named_by(files: Sequence[str]) -> set[str]:
    """A skill or a package such as `code-reviewer` may be a file or a folder, and so may a task."""
    names = {part for path in files if "-" in path for part in _PART.findall(path) if "-" in part}
    for script in filter(None, map(_TASK_SCRIPT.search, files)):
        parts = script[1].split("/")
        names.update(_TASK_MARK + ":".join(parts[: at + 1]) for at in range(len(parts)))
    return names


def _sample(versions: list[_Version], moments: Sequence[int], stride: int) -> Iterator[_Version]:
    """Some of a file's versions: at even steps, before a deletion, and at each moment."""
    for at, version in enumerate(versions):
        until = versions[at + 1].position if at + 1 < len(versions) else sys.maxsize
        was_current = bisect.bisect(moments, version.position) < bisect.bisect(moments, until)
        existed = not version.edit.blobs or version.edit.blobs[0].strip("0")
        if existed and (was_current or version.edit.deleted or (at + 1) % stride == 0):
            yield version


def _before(commit: Commit, edit: Edit) -> str:
    """git's name for the content of a file before an edit."""
    return edit.blobs[0] if commit.id else f"HEAD:./{edit.old_path or edit.path}"


def _words_in(path: str, data: bytes) -> set[bytes]:
    # In a settings file, a line that is commented out still shows a setting.
    code = _COMMENT.sub(b"", data) if file_kinds.language(path) else data
    words = set(code.translate(_TO_WORDS).split())
    for word in [word for word in words if b"-" in word]:
        words.update(word.split(b"-"), [word.strip(b"-")])
    words.discard(b"")
    if _TASK_FILE.match(posixpath.basename(path)):
        words.update(_TASK_MARK.encode() + task for task in _TASK.findall(data))
    return words


def _is_evidence(word: str, path: str, code: str) -> bool:
    """Whether the code has the word as a name of its own. Any definition shows that."""
    name = re.escape(word)
    if definition_of(word).search(code):
        return True
    if file_kinds.is_test(path):
        return False
    lines = (line for line in code.split("\n") if word.removeprefix(_TASK_MARK) in line)
    code = "\n".join(line for line in lines if not _only_passes(word, line))
    if re.fullmatch(r"[A-Z]?[a-z]+|[A-Z]+", word):  # A plain word such as `draft` may be a flag.
        return bool(re.search(rf"(?:[\"']--|[Ff]lag.*[\"']){name}\b", code))
    if word.startswith(_TASK_MARK) or word.isupper():
        return True
    code = _STRING.sub(_without_prose, code)
    if "-" in word:  # A key, a flag or a whole string, and not a phrase such as "built-in".
        return bool(re.search(rf"(?:--|[\"'`<#]|^\W*){name}|{name}[\"']? *[:=]", code, re.M))
    if file_kinds.language(path) == "Shell":  # Any other word is a program that the script calls.
        return bool(re.search(rf"(?:--|\$\{{?){name}\b|\b{name}[\"']?(?:[=:)]| *\(\))", code))
    # `io.ReadCloser` and `app.addRoute()` may be a library's, but `config.maxRows` is a setting.
    as_member = rf"|\.{name}\b(?!\()" if word[0].islower() else ""
    return bool(re.search(rf"(?<![\w.]){name}\b{as_member}", code))


def _only_passes(word: str, line: str) -> bool:
    return f"--{word}" in line and bool(_PASSES_FLAGS.search(line))


def _without_prose(string: re.Match[str]) -> str:
    """A message may name anything, as in "Cannot reach PowerShell". Its values and flags count."""
    is_message = _THREE_WORDS.search(string[0])
    return " ".join(_FILLED_IN.findall(string[0])) if is_message else string[0]


def _replacements(word: str, before: str, after: str) -> Iterator[str]:
    """Yield each new word that took this word's place in a line that is otherwise the same."""
    whole = re.compile(rf"\b{re.escape(word)}\b")
    new_lines = "\n".join(sorted(set(after.split("\n")) - set(before.split("\n"))))
    for line in [line.strip() for line in before.split("\n") if whole.search(line)][:20]:
        first, *rest = map(re.escape, whole.split(line))
        pattern = rf"(?m)^\s*{first}(\w[\w:-]*)" + r"(?:\1)".join(rest) + r"\s*$"
        found = set(re.findall(pattern, new_lines)) if len(line) < 300 else set()
        if len(found) == 1 and not re.search(rf"\b{re.escape(min(found))}\b", before):
            yield min(found)
