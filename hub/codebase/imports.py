"""Find what a file imports from its own project, in Python, JavaScript, TypeScript, Go and Rust."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from hub.codebase import file_kinds
from hub.codebase.manifests import Manifest
from hub.codebase.repository import Repository
from hub.common.names import is_within

_PYTHON_STRING = re.compile(r'""".*?(?:"""|\Z)|\'\'\'.*?(?:\'\'\'|\Z)|#[^\n]*', re.DOTALL)
_PYTHON_IMPORT = re.compile(
    r"(?m)^[ \t]*+(?:from ++([\w.]++) ++import *+(\([^()]*+\)|.*)|import ++(.*))"
)
_SCRIPT_COMMENT = re.compile(r"(?ms)^[ \t]*+(?:/\*.*?(?:\*/|\Z)|//[^\n]*)")
_SCRIPT_IMPORT = re.compile(r"""\b(?:from|import|require)\s*+\(?\s*+["']([^"'\s]++)["']""")
_SCRIPT_ENDINGS = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".vue", ".svelte")
_SCRIPT_ALIAS = re.compile(r'"([^"*\n]*+)\*"\s*+:\s*+\[\s*+"([^"*\n]*+)\*"')
_GO_IMPORT = re.compile(r'(?m)^(?:import)?[ \t]++(?:[\w.]++ )?"([^"\s]++)"')
_RUST_PATH = re.compile(r"\bcrate::(\w++|\{[^;]{0,500})")


class Imports:
    def __init__(self, repository: Repository, manifests: Sequence[Manifest]) -> None:
        self._repository = repository
        self._manifests = sorted(manifests, key=lambda manifest: -len(manifest.folder))
        self._modules = self._python_modules()
        self._aliases = self._script_aliases()

    def of(self, path: str) -> set[str]:
        """The project's files and folders that the file imports."""
        resolve = {
            "Python": self._python,
            "Go": self._go,
            "Rust": self._rust,
            **dict.fromkeys(("JavaScript", "TypeScript", "Vue", "Svelte"), self._script),
        }.get(file_kinds.language(path) or "")
        return set(filter(None, resolve(path, self._repository.read(path)))) if resolve else set()

    def _python(self, path: str, text: str) -> Iterator[str | None]:
        for source, names, plain in _PYTHON_IMPORT.findall(_PYTHON_STRING.sub("", text)):
            for name in re.findall(r"(?:^|[,(])\s*+([\w.*]+)", names or plain):
                yield self._module(path, source, name) or self._module(path, source or name, "")

    def _module(self, importer: str, package: str, name: str) -> str | None:
        dots = len(package) - len(package.lstrip("."))
        inner = "/".join(filter(None, [*package.split("."), *name.split(".")]))
        if dots:
            stem = posixpath.normpath(posixpath.join(importer, *[".."] * dots, inner))
            return self._first(f"{stem}.py", f"{stem}/__init__.py")
        found = self._modules.get(inner, [])
        return max(found, key=lambda p: len(posixpath.commonpath([p, importer])), default=None)

    def _python_modules(self) -> dict[str, list[str]]:
        """Files by the name that imports them, from the project's top or a package's."""
        tops = {"", *(m.folder for m in self._manifests if m.ecosystem == "Python")}
        roots = {posixpath.join(top, inner, "") for top in tops for inner in ("", "src", "lib")}
        files = self._repository.files
        packages = {posixpath.dirname(path) for path in files if path.endswith("/__init__.py")}
        above_packages = set(map(posixpath.dirname, packages)) - packages
        roots |= {posixpath.join(folder, "") for folder in above_packages}
        modules = defaultdict(list)
        for root in sorted(roots):
            for path in self._repository.under(root):
                if path.endswith(".py"):
                    modules[path[len(root) : -3].removesuffix("/__init__")].append(path)
        return modules

    def _script(self, path: str, text: str) -> Iterator[str | None]:
        for wanted in _SCRIPT_IMPORT.findall(_SCRIPT_COMMENT.sub("", text)):
            if wanted.startswith("."):
                yield self._script_file(posixpath.join(posixpath.dirname(path), wanted))
                continue
            aliased = (
                self._script_file(posixpath.join(folder, target + wanted.removeprefix(alias)))
                for folder, alias, target in self._aliases
                if is_within(path, folder) and wanted.startswith(alias)
            )
            yield next(filter(None, aliased), None) or self._package("Node.js", wanted)[0]

    def _script_file(self, wanted: str) -> str | None:
        exact = posixpath.normpath(wanted)
        # TypeScript imports `a.ts` as `a.js`.
        stem = posixpath.splitext(exact)[0] if exact.endswith(_SCRIPT_ENDINGS) else exact
        stems = (stem, f"{stem}/index")
        return self._first(*(s + ending for s in stems for ending in _SCRIPT_ENDINGS))

    def _script_aliases(self) -> list[tuple[str, str, str]]:
        """Each tsconfig's `paths`, deepest first. A pattern reads them, as comments break JSON."""
        aliases = []
        for path in self._repository.files:
            folder, name = posixpath.split(path)
            if name.startswith(("tsconfig", "jsconfig")):
                text = self._repository.read(path)
                base = re.search(r'"baseUrl"\s*:\s*"([^"]*)"', text)
                aliases += [
                    (folder, alias, posixpath.join(base[1] if base else "", target))
                    for alias, target in _SCRIPT_ALIAS.findall(text)
                ]
        return sorted(aliases, key=lambda alias: -len(alias[0]))

    def _go(self, path: str, text: str) -> Iterator[str | None]:
        for wanted in _GO_IMPORT.findall(text):
            manifest, inner = self._package("Go", wanted)
            if manifest:
                yield posixpath.join(posixpath.dirname(manifest), inner, "")

    def _rust(self, path: str, text: str) -> Iterator[str | None]:
        source = f"/{path}".rpartition("/src/")[0][1:]
        for wanted in _RUST_PATH.findall(text):
            for name in re.findall(r"(?:^|[{,])\s*+(\w+)", wanted):
                stem = posixpath.join(source, "src", name)
                yield self._first(f"{stem}/mod.rs", f"{stem}.rs")

    def _package(self, ecosystem: str, wanted: str) -> tuple[str | None, str]:
        """The manifest of the project's own package that an import names, and the path inside."""
        for manifest in self._manifests:
            name = manifest.name
            if name and manifest.ecosystem == ecosystem and is_within(wanted, name):
                return manifest.path, wanted[len(name) + 1 :]
        return None, ""

    def _first(self, *paths: str) -> str | None:
        return next(filter(self._repository.has_file, paths), None)
