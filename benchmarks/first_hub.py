"""What a first hub holds, in real projects.

    python benchmarks/first_hub.py PROJECT...

Each PROJECT is a scratch clone: this runs `hub init --scan` in it, and `hub archive --all` if it
uses OpenSpec. Source files are those of the product, without tests and examples.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from scratch import command

from hub import Hub
from hub.codebase.anchors import Anchor
from hub.codebase.locate import files_of
from hub.codebase.ownership import Ownership
from hub.codebase.repository import Repository
from hub.reconcile.file_map import MOST_OWNERS


def measure(project: Path) -> str:
    folder = json.loads(command(project, "init", "--scan", "--json"))["folder"]
    if (project / "openspec").is_dir():
        command(project, "archive", "--all")
    pages, repository = Hub.open(project).pages(), Repository(project)
    code = [page.meta.get("code", []) for page in pages if page.type == "feature"]
    claims: Counter[str] = Counter()
    for entries in code:
        claims.update({p for entry in entries for p in files_of(repository, Anchor.parse(entry))})
    counts = [claims[path] for path in Ownership(repository, [folder]).sources]
    return (
        f"{len(code)} features, {sum(map(bool, code))} with source files; "
        f"{sum(page.type == 'decision' for page in pages)} drafts; {len(counts)} source files: "
        f"{counts.count(0)} unclaimed, {sum(n > MOST_OWNERS for n in counts)} common ground, "
        f"at most {max(counts, default=0)} claims on one"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("projects", type=Path, nargs="+")
    for project in parser.parse_args().projects:
        print(f"{project.name}: {measure(project.resolve())}")


if __name__ == "__main__":
    main()
