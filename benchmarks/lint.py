"""Plants every kind of fault in a clean hub of real text, and counts how many lint finds.

    python benchmarks/lint.py EVALS [--rounds 10] [--seed 1]

EVALS is the unpacked folder of public evaluation sets. Real reviews and bug reports are pasted
through the triggers; features, decisions, risks and notes get real prose from the same sets. Each
round plants one fault of each kind in a copy of that hub, on pages drawn at random.
"""

import argparse
import json
import os
import random
import re
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from hub import Hub
from hub.lint.rules.prose import relative_dates
from hub.markdown.document import Document
from hub.setup.init import init

PLANTERS = []


def rows(evals, path):
    return [json.loads(line) for line in (evals / path).read_text("utf-8").splitlines()]


def passages(evals):
    """Runs of 40 words from real answers and reports, no two from one text."""
    texts = [row["body"] for row in rows(evals, "recall-stackfaq/pages.jsonl")]
    texts += [row["body"] for row in rows(evals, "duplicates-hadoop/bugs.jsonl")[200:]]
    seen = set()
    for text in texts:
        plain = re.search(r"[A-Z](?:[A-Za-z']+[,.]? ){40}", " ".join(text.split()))
        words = plain[0].lower().split() if plain else []
        fives = set(zip(*(words[n:] for n in range(5)), strict=False))
        # The clean hub must be clean: these would be true findings.
        is_fault = plain and (relative_dates(plain[0]) or "decided" in words or fives & seen)
        if plain and not is_fault:
            seen |= fives
            yield plain[0].strip()


def build(project, evals, rng):
    init(str(project), None)
    prose = list(passages(evals))
    rng.shuffle(prose)
    titles = [row["title"] for row in rows(evals, "routing-banking77/features.jsonl")[:40]]
    events = [{"trigger": "feature", "title": title, "text": prose.pop()} for title in titles]
    scope = {"features": titles, "target_date": "2027-06-01"}
    events.append({"trigger": "milestone", "title": "v1", **scope})
    for n in range(30):
        about = {"features": [rng.choice(titles)]}
        events += [
            {
                "trigger": "decision",
                "title": f"Choice {n}",
                "why": prose.pop(),
                "status": "accepted",
                "alternatives": [f"Tool{n}kit"],
                **about,
            },
            {"trigger": "risk", "title": f"Risk {n}", "impact": prose.pop(), **about},
            {"trigger": "new", "type": "note", "title": f"Note {n}", "text": prose.pop(), **about},
        ]
    reviews = rng.sample(rows(evals, "sentiment-appfeatures/stars.jsonl"), 150)
    events += ({"trigger": "feedback", "text": row["text"]} for row in reviews)
    reports = rng.sample(rows(evals, "kind-github/test.jsonl"), 150)
    events += ({"trigger": "bug", "text": f"{row['title']}\n\n{row['body']}"} for row in reports)
    Hub.open(project).dispatch(events)
    return prose


class Round:
    """A copy of the clean hub. No page is drawn twice, so that no fault hides another."""

    def __init__(self, docs, prose, rng):
        self.docs, self.prose, self.rng = docs, rng.sample(prose, 20), rng
        self.pages = {}
        for page in Hub.open(docs).pages():
            self.pages.setdefault(page.type, []).append(page)

    def draw(self, type):
        return self.pages[type].pop(self.rng.randrange(len(self.pages[type])))

    def one_of(self, *texts):
        return self.rng.choice(texts)

    def document(self, path):
        return Document((self.docs / path).read_text("utf-8"), path)

    def write(self, path, text):
        (self.docs / path).parent.mkdir(exist_ok=True)
        (self.docs / path).write_text(text, "utf-8")
        return path

    def add(self, path, text):
        return self.write(path, self.document(path).appended(text).text)

    def set(self, path, **values):
        return self.write(path, self.document(path).with_values(values).text)

    def new(self, path, type, status, body, **values):
        required = {
            "type": type,
            "status": status,
            "last_updated": "2027-01-15",
            "created": "2027-01-15",
        }
        return self.write(path, Document(f"{body}\n").with_values(required | values).text)

    def purpose(self, feature):
        return self.document(feature.path).section("What it should do")

    def reworded(self, text):
        words = text.split()
        for place in self.rng.sample(range(len(words)), len(words) // 10):
            words[place] = self.one_of("quite", "another", "system", "really")
        return " ".join(word + "\n" * (n % 9 == 8) for n, word in enumerate(words))


def plants(rule, kind=""):
    """Registers a function that plants a fault, and returns the path where it should be found."""
    return lambda plant: PLANTERS.append((rule, kind, plant))


def adding(rule, type, *texts, kind=""):
    """Registers a fault that is one of these texts at the end of a page. `{feature}` is drawn."""

    def plant(hub):
        feature = hub.rng.choice(hub.pages["feature"])
        return hub.add(hub.draw(type).path, hub.one_of(*texts).format(feature=feature.name))

    plants(rule, kind)(plant)


def setting(rule, type, *choices, kind=""):
    plants(rule, kind)(lambda hub: hub.set(hub.draw(type).path, **hub.one_of(*choices)))


adding(
    "broken-link", "note", "See [[{feature}x]].", "![[gone.png]]", "| a |\n|-|\n| [[gone\\|it]] |"
)
adding("broken-anchor", "note", "See [[{feature}#Pricing]].", "See [[{feature}#^b1]].")
adding("relative-link", "note", "See [it](../features/{feature}.md).", "[[../features/{feature}]]")
adding(
    "duplicate-truth",
    "risk",
    "[[{feature}]] is blocked.",
    "- [[{feature}]]: in progress",
    kind="readiness",
)
adding(
    "duplicate-truth",
    "feature",
    "We decided to move every background job to one shared queue.",
    "**Decision:** all services will talk over gRPC from now on.",
    "## Design decisions\n\nEvery table gets a tenant column, in all services.",
    kind="buried decision",
)
adding("contradiction", "feature", "Status: shipped", "This feature is deprecated.", kind="prose")
adding(
    "relative-date", "note", "We met last Tuesday.", "It ships next week.", "Fixed two days ago."
)
adding("conflict-marker", "note", "<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> main")
adding("secret", "note", "Token: ghp_" + "a1B2c3D4e5F6" * 3, "Key AKIA" + "Q3EGX7ZK2M5PL4WD")
adding("too-long", "note", "A line.\n" * 500, "word " * 2500)
adding("decision-edited", "decision", "On second thought, no.")
setting("missing-field", "bug", {"status": None}, {"last_updated": None}, {"type": None})
setting("invalid-status", "feedback", {"status": "done"}, {"status": "wip"})
setting(
    "invalid-field", "bug", {"severity": "huge"}, {"review_by": "03/04/2027"}, {"trust": "some"}
)
setting("contradiction", "feature", {"status": "shipped"}, kind="shipped, not ready")
setting("lineage", "decision", {"status": "superseded"}, {"superseded_by": "[[v1]]"})
setting("stale", "risk", {"last_refreshed": "2026-06-01"}, {"review_by": "2027-01-02"}, kind="risk")
setting("stale", "bug", {"status": "in-progress", "last_updated": "2026-10-01"}, kind="work")
setting("stale", "note", {"last_updated": "2026-01-01"}, kind="note")
setting("wrong-layer", "note", {"type": "risk", "status": "open", "created": "2027-01-15"})
plants("unreadable")(lambda hub: hub.write(hub.draw("note").path, "---\ntags: [a\n---\n"))
plants("orphan")(lambda hub: hub.new("wiki/notes/lone.md", "note", "current", hub.prose.pop()))
plants("unindexed")(lambda hub: hub.new("wiki/notes/late.md", "note", "current", hub.prose.pop()))


@plants("unprocessed")
def _(hub):
    return hub.write(hub.one_of("inbox/a.txt", "raw/a.txt"), hub.prose.pop())


@plants("log-format")
def _(hub):
    return hub.add("wiki/log.md", hub.one_of("## Tuesday", "## [2027-13-01] a | b"))


@plants("stale", "milestone")
def _(hub):
    return hub.set("brain/milestones/v1.md", target_date="2027-01-01")


@plants("duplicate-truth", "40 words, one in ten changed")
def _(hub):
    feature = hub.draw("feature")
    hub.add(hub.draw("risk").path, hub.reworded(hub.purpose(feature)))
    return feature.path


@plants("duplicate-truth", "milestone checklist")
def _(hub):
    feature = hub.draw("feature")
    lists = (f"- [x] {feature.title}", f"| Feature | State |\n|-|-|\n| [[{feature.name}]] | done |")
    return hub.add("brain/milestones/v1.md", hub.one_of(*lists))


@plants("duplicate-truth", "architecture restates")
def _(hub):
    words = hub.purpose(hub.draw("feature")).split()
    return hub.add("brain/architecture.md", " ".join(hub.rng.sample(words, 34)))


@plants("duplicate-page")
def _(hub):
    feature = hub.draw("feature")
    bodies = (f"# {feature.title.upper()}", f"# Another\n\n{hub.purpose(feature)}")
    return hub.new("wiki/features/zz.md", "feature", "planned", hub.one_of(*bodies))


@plants("ambiguous-link")
def _(hub):
    for folder in ("wiki/notes", "wiki/people"):
        hub.new(f"{folder}/twin.md", "note", "current", hub.prose.pop())
    return hub.add(hub.draw("note").path, "See [[twin]].")


@plants("island")
def _(hub):
    hub.new("wiki/notes/isle-b.md", "note", "current", f"{hub.prose.pop()} [[isle-a]]")
    return hub.new("wiki/notes/isle-a.md", "note", "current", f"{hub.prose.pop()} [[isle-b]]")


@plants("contradiction", "rests on the superseded")
def _(hub):
    old = hub.draw("decision")
    hub.set(old.path, status="superseded", superseded_by="[[newer]]")
    hub.new("brain/decisions/newer.md", "decision", "accepted", "# Newer", supersedes=old.name)
    return hub.add(hub.draw("note").path, f"We follow [[{old.name}]].")


@plants("contradiction", "chose the rejected")
def _(hub):
    option = hub.draw("decision").meta["alternatives"][0]
    bodies = (f"# Use {option}", f"# Tooling\n\n## Decision\n\nWe build everything with {option}.")
    return hub.new("brain/decisions/rival.md", "decision", "accepted", hub.one_of(*bodies))


@plants("contradiction", "done, not ready")
def _(hub):
    hub.set(hub.draw("feature").path, readiness={"v0": "blocked"})
    return hub.new("brain/milestones/v0.md", "milestone", "done", "# v0")


@plants("stale-view")
def _(hub):
    path = hub.draw("feature").path
    return hub.write(path, hub.document(path).with_view("bugs", "- Nothing here").text)


@plants("raw-modified")
def _(hub):
    page = hub.draw("feedback")
    hub.write(page.meta["raw"], "Something nicer.")
    return page.path


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("evals", type=Path)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    os.environ |= {"HUB_MODEL": "off", "HUB_TODAY": "2027-01-15"}
    rng, missed = random.Random(given.seed), Counter()
    with tempfile.TemporaryDirectory() as scratch:
        clean, copy = Path(scratch, "clean"), Path(scratch, "copy")
        clean.mkdir()
        prose = build(clean, given.evals, rng)
        report = Hub.open(clean).lint()
        print(f"The clean hub: {report.checked} pages, {len(report.findings)} findings")
        for finding in report.findings:
            print(" ", finding)
        for _ in range(given.rounds):
            shutil.rmtree(copy, ignore_errors=True)
            shutil.copytree(clean, copy)
            hub = Round(copy / "docs", prose, rng)
            planted = [(rule, kind, plant(hub)) for rule, kind, plant in PLANTERS]
            findings = Hub.open(copy).lint().findings
            found = {(finding.rule, finding.path) for finding in findings}
            missed.update((rule, kind) for rule, kind, path in planted if (rule, path) not in found)
    total = given.rounds * len(PLANTERS)
    print(f"Found {total - missed.total()} of {total} faults, of {len(PLANTERS)} kinds")
    for (rule, kind), count in missed.items():
        print(f"  missed {count}: {rule} {kind}")


if __name__ == "__main__":
    main()
