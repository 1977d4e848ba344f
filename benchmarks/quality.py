"""How well hub understands pastes and finds what it knows, on public labelled data.

    python benchmarks/quality.py DATA [--tier default|semantic] [--only routing|retrieval|reading]

DATA is the unpacked `evals` data set. Everything goes through the public API or the commands, on
scratch hubs.
The semantic tier needs the extra of that name, and fetches its model the first time.
"""

import argparse
import json
import os
import sys
from collections import Counter
from pathlib import Path
from statistics import mean

import retrieval
from scratch import Row, command, rows, scratch_hub

from hub import Hub, Result
from hub.text.embeddings import load_embedder

Figures = dict[str, float]

ROUTING_SETS = ("banking77", "clinc150", "curekart", "firefox-a")
# Each figure: its label, the best baseline without and with a model, and the two tiers' targets.
TABLE = {
    "top1": ("routing top-1, ten examples", "66 / 77", 69, 80),
    "top3": ("routing top-3, ten examples", "84 / 91", 86, 93),
    "titles_top1": ("routing top-1, titles only", "40 / 60", 43, 60),
    "worst_precision": ("automatic links: right, worst set", "- / 70", 85, 85),
    "coverage": ("automatic links: coverage", "- / 42", 30, 50),
    "titles_worst_precision": ("the same, titles only: right, worst set", "- / 84", None, None),
    "titles_coverage": ("the same, titles only: coverage", "- / 18", None, None),
    "topic_precision": ("three topics in a paste: links right", "", None, None),
    "topic_recall": ("three topics in a paste: topics linked", "", None, None),
    "duplicates": ("duplicate in the top 5", "71 / 80", 75, 82),
    "locomo": ("answer in the top 5, LoCoMo", "86 / 87", 87, 89),
    "stackfaq": ("answer in the top 5, StackFAQ", "94 / 99", 95, 99),
    "kind-github": ('F1 for "bug", GitHub issues', "47", 60, None),
    "kind-reviews": ('F1 for "bug", app reviews', "76", 80, None),
    "negative": ("whole reviews: negatives found", "43", 70, None),
    "positive": ("whole reviews: positives found", "87", 85, None),
    "theme_purity": ("a theme's pages that share its commonest label", "", None, None),
    "theme_coverage": ("pages that are in a theme", "", None, None),
}


def percent(outcomes: list[bool]) -> float:
    return 100 * mean(outcomes) if outcomes else 0.0


def paste_all(hub: Hub, trigger: str, texts: list[str]) -> list[Result]:
    """Return each text's result from a dry run. A text that comes twice gets its first result."""
    distinct = list(dict.fromkeys(" ".join(text.split()) for text in texts))
    spelled = {" ".join(text.split()): text for text in texts}
    events = [{"trigger": trigger, "text": spelled[text]} for text in distinct]
    results = dict(zip(distinct, hub.dispatch(events, dry_run=True), strict=True))
    return [results[" ".join(text.split())] for text in texts]


def guesses(result: Result) -> list[str]:
    return [link.strip("[]") for link in result.page.meta.get("inferred_features", [])]


def routed(hub: Hub, tests: list[Row]) -> Figures:
    """Rows that fit no feature count against every link that they get."""
    results = paste_all(hub, "feedback", [row["text"] for row in tests])
    pairs = [(row["feature"], result) for row, result in zip(tests, results, strict=True)]
    fitting = [(feature, result) for feature, result in pairs if feature]
    ranked = [(feature, [match.name for match in result.candidates]) for feature, result in fitting]
    return {
        "top1": percent([feature in names[:1] for feature, names in ranked]),
        "top3": percent([feature in names[:3] for feature, names in ranked]),
        "precision": percent([name == feature for feature, r in pairs for name in guesses(r)]),
        "coverage": percent([bool(guesses(result)) for _, result in fitting]),
    }


def split(hub: Hub, tests: list[Row]) -> Figures:
    """No public set has pastes on several features, so these are three test rows put together."""
    fitting = [row for row in tests if row["feature"]]
    third = len(fitting) // 3
    groups = [fitting[at::third][:3] for at in range(third)]
    texts = ["\n\n".join(row["text"] for row in group) for group in groups]
    linked = map(guesses, paste_all(hub, "feedback", texts))
    pairs = [
        ({row["feature"] for row in g}, names) for g, names in zip(groups, linked, strict=True)
    ]
    return {
        "topic_precision": percent([name in wanted for wanted, names in pairs for name in names]),
        "topic_recall": percent([name in names for wanted, names in pairs for name in wanted]),
    }


def routing_set(folder: Path) -> Figures:
    features, examples, tests = (rows(folder, name) for name in ("features", "examples", "test"))
    with scratch_hub() as hub:
        hub.dispatch(
            [{"trigger": "feature", "title": f["title"], "name": f["slug"]} for f in features]
        )
        by_titles = {f"titles_{key}": value for key, value in routed(hub, tests).items()}
        hub.dispatch(
            [{"trigger": "feedback", "text": e["text"], "features": e["feature"]} for e in examples]
        )
        return routed(hub, tests) | split(hub, tests) | by_titles


def routing(data: Path) -> Figures:
    sets = []
    for name in ROUTING_SETS:
        sets.append(routing_set(data / f"routing-{name}"))
        print(f"  {name}:", *(f"{k} {v:.1f}" for k, v in sets[-1].items()), file=sys.stderr)
    means = {key: mean(figures[key] for figures in sets) for key in sets[0]}
    return means | {
        f"{prefix}worst_precision": min(figures[f"{prefix}precision"] for figures in sets)
        for prefix in ("", "titles_")
    }


def reading(data: Path) -> Figures:
    figures = {}
    with scratch_hub() as hub:
        for name in ("kind-github", "kind-reviews"):
            tests = rows(data / name, "test")
            results = paste_all(hub, "ingest", [f"{r['title']}\n\n{r['body']}" for r in tests])
            filed = {at for at, result in enumerate(results) if result.page.type == "bug"}
            bugs = {at for at, row in enumerate(tests) if row["kind"] == "bug"}
            figures[name] = 200 * len(filed & bugs) / (len(filed) + len(bugs))
        reviews = rows(data / "sentiment-appfeatures", "stars")
        for feeling in ("negative", "positive"):
            texts = [row["text"] for row in reviews if row["sentiment"] == feeling]
            results = paste_all(hub, "feedback", texts)
            figures[feeling] = percent([r.page.meta["sentiment"] == feeling for r in results])
    sets = [themes(data / f"routing-{name}") for name in ROUTING_SETS]
    return figures | {key: mean(one[key] for one in sets) for key in sets[0]}


def themes(folder: Path) -> Figures:
    """No public set labels themes, so a routing set's rows go into a hub with no features."""
    labels = {row["text"]: row["feature"] for row in rows(folder, "test") if row["feature"]}
    with scratch_hub() as hub:
        results = hub.dispatch([{"trigger": "feedback", "text": text} for text in labels])
        found = json.loads(command(hub.path, "themes", "--json"))
    label_of = dict(zip((result.page.name for result in results), labels.values(), strict=True))
    groups = [theme["names"] for theme in found["themes"]]
    agreeing = sum(max(Counter(map(label_of.get, names)).values()) for names in groups)
    return {
        "theme_purity": 100 * agreeing / sum(map(len, groups)),
        "theme_coverage": 100 * len(set().union(*groups)) / len(label_of),
    }


def measure(data: Path, tier: str, only: str | None) -> Figures:
    os.environ["HUB_MODEL"] = "off" if tier == "default" else ""
    if tier == "semantic" and load_embedder() is None:
        print("The semantic tier is not measured: it needs the extra `semantic`.", file=sys.stderr)
        return {}
    parts = {"routing": routing, "retrieval": retrieval.measure, "reading": reading}
    figures: Figures = {}
    for name, part in parts.items():
        # Kinds, sentiment and themes use no model.
        if only in (None, name) and (tier, name) != ("semantic", "reading"):
            print(f"{tier}: {name}", file=sys.stderr)
            figures |= part(data)
    return figures


def cell(figure: float | None, target: int | None) -> str:
    if figure is None:
        return ""
    verdict = "" if target is None else f" ({'met' if figure >= target else 'misses'} {target})"
    return f"{figure:.1f}{verdict}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--tier", choices=["default", "semantic"])
    parser.add_argument("--only", choices=["routing", "retrieval", "reading"])
    given = parser.parse_args()
    default, semantic = (
        measure(given.data, tier, given.only) if given.tier in (None, tier) else {}
        for tier in ("default", "semantic")
    )
    print("| in % | baseline without / with a model | default | semantic |")
    print("| --- | --- | --- | --- |")
    for key, (label, baseline, *targets) in TABLE.items():
        cells = list(map(cell, (default.get(key), semantic.get(key)), targets))
        if any(cells):
            print(f"| {label} | {baseline} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
