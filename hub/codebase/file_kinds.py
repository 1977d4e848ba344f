"""Classify files and folders by name: language, test, generated, dependency, hidden."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

LANGUAGES = {
    extension: language
    for language, extensions in {
        "C": ".c .h",
        "C#": ".cs",
        "C++": ".cc .cpp .cxx .hpp",
        "CSS": ".css .scss .less",
        "Clojure": ".clj .cljs",
        "Dart": ".dart",
        "Elixir": ".ex .exs",
        "Erlang": ".erl",
        "F#": ".fs",
        "Go": ".go",
        "HTML": ".html",
        "Haskell": ".hs",
        "Java": ".java",
        "JavaScript": ".js .jsx .mjs .cjs",
        "Julia": ".jl",
        "Kotlin": ".kt .kts",
        "Lua": ".lua",
        "OCaml": ".ml",
        "Objective-C": ".m .mm",
        "PHP": ".php",
        "PowerShell": ".ps1",
        "Python": ".py .pyi",
        "R": ".r",
        "Ruby": ".rb",
        "Rust": ".rs",
        "SQL": ".sql",
        "Scala": ".scala",
        "Shell": ".sh .bash .zsh",
        "Svelte": ".svelte",
        "Swift": ".swift",
        "Terraform": ".tf",
        "TypeScript": ".ts .tsx .mts .cts",
        "Vue": ".vue",
        "Zig": ".zig",
    }.items()
    for extension in extensions.split()
}

# These are not the project's own code, at any depth.
_DEPENDENCY_FOLDERS = frozenset(
    {"node_modules", "bower_components", "vendor", "third_party", "site-packages", "Pods"}
    | {"venv", "__pycache__"}
)
# Nor are these, except inside a source folder, where `build` and `target` are ordinary words.
_BUILD_FOLDERS = frozenset(
    {"build", "_build", "dist", "out", "target", "obj", "coverage", "htmlcov", "_site", "tmp"}
)
_SOURCE_FOLDERS = frozenset({"src", "lib", "internal", "pkg", "cmd"})
_TEST_FOLDERS = frozenset(
    {"test", "tests", "__tests__", "__mocks__", "spec", "e2e", "testdata", "fixtures"}
)
_TEST_ROOTS = frozenset({"test", "tests", "__tests__"})
_SAMPLE_FOLDER = re.compile(
    r"(?:^|/)_*(?:(?:\w+[-_])?fixtures?|test[-_]?data|snapshots|golden|vendored|third-party)_*(?:/|$)"
    r"|(?:^|/)_(?:build|site)(?:/|$)"
)
# Among tests, a document about the tests is named like README.md.
_NOTES = re.compile(r"(?i:readme)|[A-Z_-]{4,}\.")
_TEST_NAME = re.compile(r"^test_|^conftest\.py$|[._-](?:test|tests|spec)\.\w+$|Tests?\.\w+$")
_GENERATED_NAME = re.compile(
    r"(?:\.lock|\.lockb|-lock\.json|-lock\.yaml|shrinkwrap\.json|^go\.sum|\.work\.sum"
    r"|\.min\.\w+|\.map|\.snap|\.pb\.\w+|_pb2(?:_grpc)?\.pyi?|[._]gen\.\w+|[._]generated\.\w+"
    r"|\.g\.dart|\.pyc)$"
)
_UNUSABLE = re.compile(r"^\.|[\x00-\x1f\ud800-\udfff]")  # Hidden, or not one line of text.


def language(path: str) -> str | None:
    return LANGUAGES.get(posixpath.splitext(path)[1].lower())


def main_languages(paths: Iterable[str]) -> tuple[str, ...]:
    """Up to three languages that each have at least a tenth of the code files, commonest first."""
    counts = Counter(filter(None, map(language, paths)))
    return tuple(name for name, count in counts.most_common(3) if count * 10 >= counts.total())


def is_foreign_folder(folder: str) -> bool:
    """Whether the folder is, or lies in, a hidden, dependency or build folder."""
    in_sources = False
    for name in folder.split("/"):
        if name.startswith(".") or name.endswith(".egg-info") or name in _DEPENDENCY_FOLDERS:
            return True
        if name in _BUILD_FOLDERS and not in_sources:
            return True
        in_sources = in_sources or name in _SOURCE_FOLDERS
    return False


def is_generated(path: str) -> bool:
    """Whether a tool writes the file: lock files, bundles, snapshots, generated code."""
    *folders, name = path.split("/")
    return bool(_GENERATED_NAME.search(name) or {"generated", "__generated__"} & set(folders))


def is_borrowed_or_sample(path: str) -> bool:
    """Whether the file belongs to a dependency, a build or the data of a test."""
    *folders, name = path.split("/")
    if folders and _SAMPLE_FOLDER.search("/".join(folders)):
        return True
    if _TEST_ROOTS.intersection(folders) and not _NOTES.match(name):
        return True
    # Below `docs`, `build` is a topic. Hidden folders hold agents' rules and decision records.
    top = folders[: folders.index("docs")] if "docs" in folders else folders
    visible = "/".join(folder for folder in top if not folder.startswith("."))
    return is_foreign_folder(visible) or not _DEPENDENCY_FOLDERS.isdisjoint(folders)


def is_markdown(path: str) -> bool:
    return path.lower().endswith((".md", ".mdx", ".mdc", ".markdown"))


def is_test(path: str) -> bool:
    *folders, name = path.split("/")
    return bool(_TEST_NAME.search(name) or _TEST_FOLDERS.intersection(folders))


def is_settings(path: str) -> bool:
    """Whether the file configures a development tool, even if it is written as code."""
    name = posixpath.basename(path)
    in_script = name.endswith(("js", "ts")) and (".config." in name or ".setup." in name)
    return in_script or name.startswith((".", "tsconfig", "jsconfig"))


def subfolders(folder: Path) -> list[str]:
    """The sorted names of a folder's subfolders, except hidden ones and symlinks."""
    try:
        with os.scandir(folder) as entries:
            names = [entry.name for entry in entries if entry.is_dir(follow_symlinks=False)]
    except OSError:
        return []
    return sorted(name for name in names if not _UNUSABLE.search(name))
