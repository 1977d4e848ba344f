import json

import pytest

from hub.codebase.manifests import read_manifest
from hub.codebase.overview import Folder, survey
from tests.projects import write


def test_names_the_project_and_its_folders(tmp_path):
    write(
        tmp_path,
        {
            "package.json": json.dumps({"name": "@acme/shop", "description": "Sells\nthings"}),
            ".gitignore": "/scratch/\n",
            "src/a.ts": "",
            "src/b.ts": "",
            "src/build/c.py": "",
            "assets/logo.png": "",
            "docs/index.md": "",
            "scratch/x.py": "",
            "dist/a.js": "",
            "env/pyvenv.cfg": "",
            "node_modules/left-pad/package.json": "{}",
            ".github/ci.sh": "",
        },
    )
    found = survey(tmp_path, skip=["docs"])
    assert (found.name, found.description) == ("shop", "Sells things")
    assert found.folders == (Folder("assets", ()), Folder("src", ("TypeScript", "Python")))
    assert [manifest.path for manifest in found.manifests] == ["package.json"]


def test_finds_workspaces_and_subprojects_but_no_fixtures(tmp_path):
    write(
        tmp_path,
        {
            "Cargo.toml": '[workspace]\nmembers = ["engine/parts/*", "../outside"]',
            "pnpm-workspace.yaml": "packages:\n  - 'ui/*'\n",
            "engine/parts/core/Cargo.toml": '[package]\nname = "core"',
            "ui/web/package.json": "{}",
            "server/go.mod": "module example.com/server",
            "apps/admin/package.json": "{}",
            "tests/package.json": "{}",
        },
    )
    found = survey(tmp_path)
    assert found.name == tmp_path.name
    assert [manifest.folder for manifest in found.manifests] == [
        "",
        "apps/admin",
        "engine/parts/core",
        "server",
        "ui/web",
    ]


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
@pytest.mark.parametrize(
    ("file", "text", "name", "dependencies"),
    [
        (
            "pyproject.toml",
            '[project]\nname = "a"\ndependencies = ["x[fast]>=1; os_name == \'nt\'", "y"]',
            "a",
            {"x": ">=1", "y": ""},
        ),
        (
            "pyproject.toml",
            '[tool.poetry]\nname = "a"\ndependencies = {python = "3", x = {version = "^1"}}',
            "a",
            {"x": "^1"},
        ),
        ("setup.py", "setup(name='a', install_requires=['x[y]>1'])", "a", {"x": ">1"}),
        ("requirements.txt", "# c\n-r b.txt\nx==1  # why\ngit+https://h/y\n", "", {"x": "==1"}),
        ("package.json", '{"name": "a", "dependencies": {"x": "^1"}}', "a", {"x": "^1"}),
        ("Cargo.toml", '[package]\nname = "a"\n[dependencies]\nx = "1"', "a", {"x": "1"}),
        ("go.mod", "module a\nrequire (\n\tx v1.0\n\ty v2 // indirect\n)\n", "a", {"x": "v1.0"}),
        ("Gemfile", "gem 'x', '~> 1'\ngem \"y\"\n", "", {"x": "~> 1", "y": ""}),
        ("composer.json", '{"require": {"php": "8", "v/x": "1"}}', "", {"v/x": "1"}),
        ("build.gradle.kts", 'implementation("g:x:1.2")', "", {"g:x": "1.2"}),
        ("mix.exs", 'app: :a,\n{:x, "~> 1"}', "a", {"x": "~> 1"}),
        ("pubspec.yaml", "name: a\ndependencies:\n  x: ^1\ndev:\n  y: 2", "a", {"x": "^1"}),
        ("A.csproj", '<P><PackageReference Include="x" Version="1"/></P>', "", {"x": "1"}),
        (
            "pom.xml",
            '<project xmlns="m"><artifactId>a</artifactId><dependencies><dependency>'
            "<artifactId>x</artifactId><version>1</version></dependency></dependencies></project>",
            "a",
            {"x": "1"},
        ),
    ],
)
def test_reads_each_ecosystem(tmp_path, saved, file, text, name, dependencies):
    write(tmp_path, {file: saved(text)})
    manifest = read_manifest(tmp_path, file)
    assert (manifest.name, manifest.dependencies) == (name, dependencies)


@pytest.mark.parametrize("file", ["package.json", "pyproject.toml", "Cargo.toml", "pom.xml"])
@pytest.mark.parametrize("text", ["", "{", "[1]", "[" * 50_000, '{"name": 1}', "project = 1"])
def test_a_broken_manifest_still_shows_its_ecosystem(tmp_path, file, text):
    write(tmp_path, {file: text})
    (manifest,) = survey(tmp_path).manifests
    assert manifest.ecosystem
    assert (manifest.path, manifest.name, manifest.dependencies) == (file, "", {})
