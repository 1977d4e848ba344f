"""Package manifests of the common ecosystems, read into one shape."""

import json
import posixpath
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

_LARGEST_MANIFEST = 1_000_000
_REQUIREMENT = re.compile(r"([A-Za-z0-9][\w.-]*+)\s*+(?:\[[^\]]*+\])?([^;#]*)")


@dataclass(frozen=True)
class Manifest:
    """What a package declares. `dependencies` are those needed at run time, with version specs."""

    path: str = ""
    ecosystem: str = ""
    name: str = ""
    dependencies: Mapping[str, str] = field(default_factory=dict)
    description: str = ""
    members: tuple[str, ...] = ()  # Workspace globs, relative to the manifest's folder.
    tools: Mapping[str, str] = field(default_factory=dict)  # Development and optional dependencies.

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)


def is_manifest(name: str) -> bool:
    return _format(name) is not None


def read_manifest(project: Path, path: str) -> Manifest | None:
    """The manifest at a project-relative path. A broken one keeps only its path and ecosystem."""
    known = _format(posixpath.basename(path))
    if known is None:
        return None
    ecosystem, parse = known
    try:
        with (project / path).open("rb") as file:
            text = file.read(_LARGEST_MANIFEST).decode("utf-8-sig", "replace")
        manifest = parse(text.replace("\r\n", "\n"))
    except (OSError, ValueError, SyntaxError, RecursionError):
        manifest = Manifest()
    return replace(manifest, path=path, ecosystem=ecosystem)


def _format(name: str) -> tuple[str, Callable[[str], Manifest]] | None:
    return _FORMATS.get(name) or _FORMATS.get("*" + posixpath.splitext(name)[1])


def _table(data: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def _text(value: Any) -> str:
    return " ".join(value.split()) if isinstance(value, str) else ""


def _texts(value: Any) -> tuple[str, ...]:
    return tuple(v for v in value if isinstance(v, str)) if isinstance(value, list) else ()


def _package(
    about: dict[str, Any],
    dependencies: dict[str, Any],
    members: Iterable[str] = (),
    tools: dict[str, Any] | None = None,
) -> Manifest:
    return Manifest(
        name=_text(about.get("name")),
        description=_text(about.get("description")),
        dependencies=_versions(dependencies),
        members=tuple(members),
        tools=_versions(tools or {}),
    )


def _versions(specs: dict[str, Any]) -> dict[str, str]:
    return {
        str(name): _text(spec.get("version") if isinstance(spec, dict) else spec)
        for name, spec in specs.items()
    }


def _requirements(lines: Iterable[str]) -> dict[str, str]:
    matches = (_REQUIREMENT.match(line.strip()) for line in lines)
    return {m[1]: m[2].strip(" ()\\") for m in matches if m and not m[2].startswith(("+", ":"))}


def _pyproject(text: str) -> Manifest:
    data = tomllib.loads(text)
    project, poetry = _table(data, "project"), _table(data, "tool", "poetry")
    needs = _table(poetry, "dependencies") | _requirements(_texts(project.get("dependencies")))
    needs.pop("python", None)
    members = _table(data, "tool", "uv", "workspace").get("members")
    lists = _table(project, "optional-dependencies") | _table(data, "dependency-groups")
    tools: dict[str, Any] = _requirements(line for each in lists.values() for line in _texts(each))
    for group in _table(poetry, "group").values():
        tools |= _table(group, "dependencies")
    return _package(poetry | project, needs, _texts(members), tools)


def _requirements_txt(text: str) -> Manifest:
    return Manifest(dependencies=_requirements(text.split("\n")))


def _setup_py(text: str) -> Manifest:
    listed = re.search(r"install_requires\s*=\s*\[(.{0,10000}?)\]\s*[,)]", text, re.DOTALL)
    needs = _requirements(re.findall(r"""["']([^"'\n]+)["']""", listed[1] if listed else ""))
    return Manifest(name=_first(r"""\bname\s*=\s*["']([\w.-]+)""", text), dependencies=needs)


def _package_json(text: str) -> Manifest:
    data = _table(json.loads(text))
    members = _table(data, "workspaces").get("packages") or data.get("workspaces")
    needs, tools = _table(data, "dependencies"), _table(data, "devDependencies")
    return _package(data, needs, _texts(members), tools)


def _composer(text: str) -> Manifest:
    data = _table(json.loads(text))
    needs = {name: spec for name, spec in _table(data, "require").items() if "/" in name}
    return _package(data, needs, tools=_table(data, "require-dev"))


def _cargo(text: str) -> Manifest:
    data = tomllib.loads(text)
    needs = _table(data, "workspace", "dependencies") | _table(data, "dependencies")
    members = _table(data, "workspace").get("members")
    tools = _table(data, "dev-dependencies")
    return _package(_table(data, "package"), needs, _texts(members), tools)


def _go_mod(text: str) -> Manifest:
    direct = re.findall(r"(?m)^(?:require)?[ \t]++(\S++) (v\S++)$", text)
    return Manifest(name=_first(r"(?m)^module[ \t]+(\S+)", text), dependencies=dict(direct))


def _go_work(text: str) -> Manifest:
    return Manifest(members=tuple(re.findall(r"(?m)^(?:use)?[ \t]++\./(\S+)", text)))


def _gemfile(text: str) -> Manifest:
    gems = re.findall(r"""(?m)^gem ["']([\w.-]++)["'](?:, *["']([^"'\n]*+)["'])?""", text)
    return Manifest(dependencies=dict(gems))


def _gradle(text: str) -> Manifest:
    declared = r"""\b(?:implementation|api)[ (]["']([\w.-]++:[\w.-]++):?([^"'\n]*)"""
    return Manifest(dependencies=dict(re.findall(declared, text)))


def _mix(text: str) -> Manifest:
    needs = dict(re.findall(r'\{:(\w++), *"([^"\n]*+)"\}', text))
    return Manifest(name=_first(r"\bapp: *:(\w+)", text), dependencies=needs)


def _pom(text: str) -> Manifest:
    root = ElementTree.fromstring(text)
    needs = {
        _text(need.findtext("{*}artifactId")): need.findtext("{*}version")
        for need in root.iterfind("{*}dependencies/{*}dependency")
        if need.findtext("{*}scope") != "test"
    }
    about = {"name": root.findtext("{*}artifactId"), "description": root.findtext("{*}description")}
    return _package(about, needs, (_text(m.text) for m in root.iterfind("{*}modules/{*}module")))


def _csproj(text: str) -> Manifest:
    references = ElementTree.fromstring(text).iterfind(".//{*}PackageReference[@Include]")
    return _package({}, {r.attrib["Include"]: r.get("Version") for r in references})


def _pubspec(text: str) -> Manifest:
    block = _first(r"(?m)^dependencies:.*\n((?:[ #].*\n|\n)*)", text + "\n")
    needs = re.findall(r"(?m)^  (\w+): *([^#\n]*)", block)
    about = {key: _first(rf"(?m)^{key}: *(\w.*)", text) for key in ("name", "description")}
    return _package(about, {name: spec.strip("\"' ") for name, spec in needs})


def _swift(text: str) -> Manifest:
    return Manifest(name=_first(r'\bname: *"([^"\n]+)"', text))


def _first(pattern: str, text: str) -> str:
    match = re.search(pattern, text)
    return match[1] if match else ""


_FORMATS: dict[str, tuple[str, Callable[[str], Manifest]]] = {
    "pyproject.toml": ("Python", _pyproject),
    "setup.py": ("Python", _setup_py),
    "requirements.txt": ("Python", _requirements_txt),
    "package.json": ("Node.js", _package_json),
    "Cargo.toml": ("Rust", _cargo),
    "go.mod": ("Go", _go_mod),
    "go.work": ("Go", _go_work),
    "Gemfile": ("Ruby", _gemfile),
    "composer.json": ("PHP", _composer),
    "pom.xml": ("Maven", _pom),
    "build.gradle": ("Gradle", _gradle),
    "build.gradle.kts": ("Gradle", _gradle),
    "mix.exs": ("Elixir", _mix),
    "pubspec.yaml": ("Dart", _pubspec),
    "Package.swift": ("Swift", _swift),
    "*.csproj": (".NET", _csproj),
}
