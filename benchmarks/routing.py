"""How well hub routes bugs in a real project that uses OpenSpec.

    python benchmarks/routing.py REPOSITORY COMMIT [--back 400]

A hub is made in a clone, BACK first-parent commits before COMMIT. Each change that was archived
after that, and touches one capability that existed, gives a bug: the "Why" of its proposal.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from scratch import command

from hub import Hub
from hub.openspec.grammar import sections
from hub.openspec.reader import OpenSpec


def checkout(repository: Path, revision: str, folder: Path) -> OpenSpec:
    for line in (
        ["clone", "--shared", "--no-checkout", str(repository.resolve()), str(folder)],
        ["-C", str(folder), "checkout", "--detach", revision],
    ):
        subprocess.run(["git", *line], capture_output=True, check=True)
    return OpenSpec(folder, "openspec")


def later_reasons(then: OpenSpec, now: OpenSpec) -> list[tuple[str, str, bool]]:
    """Each later change's capability and reason, and whether it was already planned then."""
    archived = {folder.id for folder in then.folders if folder.archived}
    planned = {folder.id for folder in then.folders}
    found = []
    for change in now.changes():
        why = "\n".join(sections(change.proposal).get("why", [])).strip()
        is_later = change.archived and change.id not in archived
        if is_later and why and len(change.deltas) == 1:
            (capability,) = change.deltas
            if capability in then.capabilities:
                found.append((capability, why, change.id in planned))
    return found


def measure(hub: Hub, bugs: list[tuple[str, str]]) -> str:
    features = [page for page in hub.pages() if page.type == "feature"]
    names = {name: page.name for page in features for name in page.meta.get("capabilities", [])}
    first = linked = links = 0
    for capability, text in bugs:
        (result,) = hub.dispatch([{"trigger": "bug", "text": text}], dry_run=True)
        guesses = result.page.meta.get("inferred_features", [])
        first += [match.name for match in result.candidates[:1]] == [names[capability]]
        linked += f"[[{names[capability]}]]" in guesses
        links += len(guesses)
    return (
        f"{len(bugs)} bugs: right feature first {first / len(bugs):.0%}, "
        f"rightly linked {linked / len(bugs):.0%}, links that are right {linked} of {links}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("repository", type=Path)
    parser.add_argument("commit")
    parser.add_argument("--back", type=int, default=400)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        now = checkout(given.repository, given.commit, Path(scratch, "now"))
        then = checkout(given.repository, f"{given.commit}~{given.back}", Path(scratch, "then"))
        command(then.project, "init")
        command(then.project, "archive", "--all")
        reasons = later_reasons(then, now)
        for label, wanted in (("Not yet planned", False), ("Already planned", True)):
            if bugs := [(name, why) for name, why, planned in reasons if planned == wanted]:
                print(f"{label}, {measure(Hub.open(then.project), bugs)}")


if __name__ == "__main__":
    main()
