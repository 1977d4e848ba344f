"""How well the ranking of design decisions finds those labelled `promote`.

    python benchmarks/decisions.py DATA

DATA is the unpacked OpenSpec data set: `decisions.jsonl`, whose labels are a model's, beside a
folder for each repository. Each decision is read from its design.md, as `hub archive` reads it.
"""

import argparse
import json
import re
from pathlib import Path

from hub.openspec.decision_rank import WORTH_PROPOSING, rank_decisions
from hub.openspec.reader import OpenSpec


def letters(title: str) -> str:
    return re.sub(r"\W", "", title).lower()


def score(data: Path, row: dict[str, str]) -> float:
    """A decision that the reader misses scores nothing."""
    change = OpenSpec(data / row["repo"].replace("/", "+"), "openspec").find(row["folder"])
    ranked = rank_decisions(change)
    return next((r.score for r in ranked if letters(r.decision.title) in letters(row["title"])), 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    rows = map(json.loads, (data / "decisions.jsonl").read_bytes().splitlines())
    # A tie counts against the ranking: `local` goes first.
    scored = [(score(data, row), row["label"] == "promote") for row in rows]
    scored.sort(key=lambda pair: (-pair[0], pair[1]))
    labels = [promote for _, promote in scored]
    top = labels[: len(labels) // 4]
    proposed = [promote for value, promote in scored if value >= WORTH_PROPOSING]
    in_order = sum(labels[at:].count(False) for at, promote in enumerate(labels) if promote)

    print(f"found in design.md        {sum(value > 0 for value, _ in scored)} of {len(scored)}")
    print(f"base rate                 {sum(labels) / len(labels):.0%}")
    print(f"precision, top quarter    {sum(top) / len(top):.0%} ({sum(top)} of {len(top)})")
    print(f"precision, if proposed    {sum(proposed) / len(proposed):.0%} of {len(proposed)}")
    print(f"recall, if proposed       {sum(proposed) / sum(labels):.0%}")
    print(f"area under the ROC curve  {in_order / sum(labels) / labels.count(False):.2f}")


if __name__ == "__main__":
    main()
