"""How often hub finds the earlier report of a bug, and the page that answers a question.

    python benchmarks/retrieval.py EVALS_FOLDER

HUB_MODEL=off measures the default tier where the extra `semantic` is installed.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import mean
from typing import Any

from scratch import Row, command, rows, scratch_hub

from hub import Hub

TOP = 5
RECALL_SETS = ("locomo", "stackfaq")


def measure(data: Path) -> dict[str, float]:
    """The headline figures, in percent."""
    figures = all_figures(data)
    return {name: figures[name] for name in ("duplicates", *RECALL_SETS)}


def all_figures(data: Path) -> dict[str, float]:
    figures = duplicates(data / "duplicates-hadoop")
    for name in RECALL_SETS:
        found = recall(data / f"recall-{name}")
        figures |= {f"{name}{what}": share for what, share in found.items()}
    return {name: round(100 * share, 1) for name, share in figures.items()}


def duplicates(folder: Path) -> dict[str, float]:
    """Pastes every earlier report, then tries each later one alone."""
    earlier, later = rows(folder, "bugs"), rows(folder, "test")
    with scratch_hub() as hub:
        pages = [result.page for result in hub.dispatch([report(row) for row in earlier])]
        names = {row["id"]: page.name for row, page in zip(earlier, pages, strict=True) if page}
        lines = "\n".join(json.dumps(report(row)) for row in later)
        output = command(hub.path, "dispatch", "--try-each", stdin=lines)
    tried = list(zip(later, map(json.loads, output.splitlines()), strict=True))
    repeats = [(names[row["duplicate_of"]], result) for row, result in tried if row["duplicate_of"]]
    new = [result for row, result in tried if not row["duplicate_of"]]
    return {
        "duplicates": mean(name in [s["name"] for s in r["similar"][:TOP]] for name, r in repeats),
        "duplicates, named in a note": mean(
            f"[[{name}]]" in str(r["notes"]) for name, r in repeats
        ),
        "new reports, with such a note": mean("Resembles" in str(r["notes"]) for r in new),
    }


def recall(folder: Path) -> dict[str, float]:
    """Asks every question of a hub that holds the set's pages, and of one that holds a tenth."""
    pages, questions = rows(folder, "pages"), rows(folder, "test")
    with hub_of(pages) as hub:
        searched = [share(q, hub.search(q["question"], limit=TOP)) for q in questions]
        answers = [hub.dispatch({"trigger": "ask", "text": q["question"]}) for q in questions]
    few = pages[: len(pages) // 10]
    unanswerable = [q for q in questions if not {page["id"] for page in few} & set(q["pages"])]
    with hub_of(few) as hub:
        guesses = [hub.dispatch({"trigger": "ask", "text": q["question"]}) for q in unanswerable]
    return {
        "": mean(share(q, a.citations[:TOP]) for q, a in zip(questions, answers, strict=True)),
        ", by search": mean(searched),
        ", doubted though answerable": mean(not answer.details["known"] for answer in answers),
        ", doubted when unanswerable": mean(not guess.details["known"] for guess in guesses),
    }


def share(question: Row, found: Sequence[Any]) -> float:
    """The share of a question's pages that were found. Some questions have several."""
    return mean(page in [one.name for one in found] for page in question["pages"])


def report(row: Row) -> Row:
    return {"trigger": "bug", "title": row["title"], "text": f"{row['title']}\n\n{row['body']}"}


@contextmanager
def hub_of(notes: Sequence[Row]) -> Iterator[Hub]:
    with scratch_hub() as hub:
        keys = ({"name": row["id"], "title": row["title"], "text": row["body"]} for row in notes)
        hub.dispatch([{"trigger": "new", "type": "note", **note} for note in keys])
        yield hub


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for figure, percent in all_figures(Path(sys.argv[1])).items():
        print(f"{percent:5.1f}  {figure}")
