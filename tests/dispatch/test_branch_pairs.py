"""200 pairs of branches with `views: trunk`, merged as a hosting site does: with no driver.

The pairs are drawn from two pools of branches, so that each branch is written only once.
`pytest -s` prints how often they conflict.
"""

import itertools
import random
import re
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

import pytest

from hub import Hub
from hub.markdown.view_markers import without_views
from hub.setup.init import init
from tests.files import contents, replace_in
from tests.projects import commit, git

PAIRS, POOL, COMPARED = 200, 15, 15
WAYS = ("merge", "squash", "rebase")
FEATURES = ["export", "login", "billing", "search", "sharing", "reports", "alerts", "audit-trail"]
WORDS = ["cache", "queue", "token", "layout", "upload", "filter", "socket", "cursor", "locale"]
TOUCH = re.compile(r"(?m)^last_(?:updated|refreshed): .*\n")
START = [
    *({"trigger": "feature", "title": name, "text": f"It does {name}."} for name in FEATURES),
    *({"trigger": "feature", "title": name, "text": f"The {name}."} for name in ("csv", "sheets")),
    {"trigger": "milestone", "title": "v1", "features": FEATURES[:4], "status": "active"},
    {"trigger": "risk", "title": "Lock-in", "text": "One vendor.", "features": ["billing"]},
    {"trigger": "bug", "text": "Exports drop the last row.", "features": ["export"]},
    {"trigger": "question", "title": "Which region"},
    {"trigger": "handoff", "next": ["Begin"]},
]


def random_event(rng, mark):
    """About a third of the events edit one of the few pages that every branch starts with."""
    title = f"{' '.join(rng.sample(WORDS, 3))} {mark}".capitalize()
    feature, word = rng.choice(FEATURES), rng.choice(WORDS)
    about = {"features": [rng.choice([*FEATURES, "csv"])]}
    new = [
        {"trigger": "bug", "text": f"{title} fails.", "severity": "high", **about},
        {"trigger": "feedback", "text": f"{title} is too slow.", **about},
        {"trigger": "decision", "title": title, "choice": "We do."},
        {
            "trigger": "decision",
            "title": title,
            "status": "accepted",
            "choice": "We do.",
            **about,
        },
        {"trigger": "risk", "title": title, "milestones": ["v1"], **about},
        {"trigger": "risk", "title": "Lock-in", "text": f"{title}."},
        {"trigger": "question", "title": title, **about},
        {"trigger": "feature", "title": title},
        {"trigger": "rule", "title": f"Never {title}"},
        {"trigger": "save", "title": title, "text": "Done.", **about},
        *[{"trigger": "handoff", "done": [title], "next": [f"Test the {word}"]}] * 3,
        {"trigger": "confirm", "page": rng.choice([feature, "lock-in", "which-region"])},
        {"trigger": "refresh"},
    ]
    edits = [
        {"trigger": "set", "page": feature, "values": {"status": "in-progress"}},
        {"trigger": "set", "page": feature, "values": {"summary": title}},
        {"trigger": "feature", "title": feature, "code": [f"src/{word}.py"]},
        {"trigger": "edit", "page": feature, "section": "What it should do", "text": title},
        {"trigger": "milestone", "title": "v1", "features": [rng.choice(FEATURES[4:])]},
        {"trigger": "set", "page": "exports-drop", "values": {"status": "fixed"}},
        {"trigger": "retire", "page": "which-region"},
        {"trigger": "rename", "page": feature, "name": f"{feature}-v2"},
        {"trigger": "merge", "page": "csv", "into": "sheets"},
    ]
    return rng.choice(edits) if rng.random() < 0.35 else rng.choice(new)


@dataclass(eq=False)
class Branch:
    events: list = field(default_factory=list)  # each with its day
    commits: list = field(default_factory=list)
    edited: set = field(default_factory=set)  # the pages whose own facts it changed
    confirmed: set = field(default_factory=set)


class Team:
    """A clone in which the branches are written, and the bare repository that merges them."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch = folder, monkeypatch
        self.clone, self.bare = folder / "clone", folder / "site.git"
        self.clone.mkdir()
        monkeypatch.chdir(self.clone)
        monkeypatch.setenv("HUB_MODEL", "off")
        monkeypatch.delenv("HUB_DIR", raising=False)
        self.on("2027-01-01")
        init(None, None)
        self.docs = self.clone / "docs"
        replace_in(self.docs / "SCHEMA.md", "format: 1\n", "format: 1\nviews: trunk\n")
        self.hub = Hub.open(self.docs)
        self.hub.dispatch(START)
        self.start = commit(self.clone, "Start")
        self.facts = own_facts(self.docs)
        git(folder, "init", "--bare", str(self.bare))
        # Both see the same objects, so nothing needs pushing.
        stores = (self.bare / "objects", self.clone / ".git/objects")
        for one, other in itertools.permutations(stores):
            (one / "info/alternates").write_bytes(other.as_posix().encode())
        rng = random.Random(17)
        # One pool writes on even days and the other on odd ones, so their events interleave.
        pools = [[self.branch(rng, f"{s}x{n}", s) for n in range(POOL)] for s in (0, 1)]
        self.pairs = rng.sample(list(itertools.product(*pools)), PAIRS)
        self.commit_tree = cache(self.commit_tree)
        self.refreshed = cache(self.refreshed)

    def on(self, day):
        self.monkeypatch.setenv("HUB_TODAY", day)

    def check_out(self, name, start):
        git(self.clone, "checkout", "--force", "-B", name, start)
        git(self.clone, "clean", "-fd")

    def branch(self, rng, name, side):
        self.check_out(name, self.start)
        branch = Branch()
        for number in sorted(rng.sample(range(2 + side, 28, 2), rng.randint(2, 4))):
            day, event = f"2027-01-{number:02}", random_event(rng, f"{name}n{number}")
            if event not in [earlier for _, earlier in branch.events]:
                self.on(day)
                page = self.hub.dispatch(event).page
                branch.confirmed |= (
                    {first_name(page.path)} if "confirm" in event.values() else set()
                )
                branch.events.append((day, event))
                branch.commits.append(commit(self.clone, event["trigger"]))
        facts = own_facts(self.docs)
        branch.edited = {name for name, text in self.facts.items() if facts.get(name) != text}
        return branch

    def merge_tree(self, ours, theirs):
        """The merged tree, and the files with conflicts."""
        asked = ["git", "merge-tree", "--write-tree", "--name-only", "--no-messages", ours, theirs]
        done = subprocess.run(asked, cwd=self.bare, capture_output=True, text=True, check=False)
        tree, *conflicts = done.stdout.split()
        assert done.returncode == bool(conflicts), done.stderr
        return tree, conflicts

    def commit_tree(self, tree, *parents):
        return git(self.bare, "commit-tree", tree, "-m", "Land", *(f"-p{p}" for p in parents))

    def land(self, way, trunk, branch):
        """The trunk's tree once the branch has landed, and the files with conflicts."""
        if way != "rebase":
            return self.merge_tree(trunk, branch.commits[-1])
        tree = f"{trunk}^{{tree}}"
        for parent, picked in itertools.pairwise([self.start, *branch.commits]):
            # A stand-in for the trunk, made so that the merge base is the commit's parent.
            tree, conflicts = self.merge_tree(self.commit_tree(tree, parent), picked)
            if conflicts:
                break
        return tree, conflicts

    def landed(self, way, branch):
        """The trunk's commit once the first branch has landed."""
        if way == "rebase":
            return branch.commits[-1]
        parents = [self.start, *(branch.commits[-1:] if way == "merge" else [])]
        return self.commit_tree(f"{branch.commits[-1]}^{{tree}}", *parents)

    def refreshed(self, trunk):
        self.check_out("main", trunk)
        self.on("2027-02-01")
        self.hub.dispatch({"trigger": "refresh"})
        return commit(self.clone, "Refresh")

    def in_turn(self, *branches):
        self.check_out("main", self.start)
        for day, event in sorted((e for b in branches for e in b.events), key=lambda e: e[0]):
            self.on(day)
            self.hub.dispatch(event)
        self.on("2027-02-01")
        self.hub.dispatch({"trigger": "refresh"})
        return what_it_says(self.docs)


def own_facts(docs):
    """Each page's text without its views and the dates of touches, by its first name."""
    pages = {path: data for path, data in contents(docs).items() if path.count("/") == 2}
    return {first_name(path): TOUCH.sub("", without_views(pages[path].decode())) for path in pages}


def first_name(path):
    return path.removeprefix("docs/").replace("-v2", "")


def what_it_says(docs):
    """Every file, without the ids and times that differ from run to run.

    A link made after a rename or a merge may use either name, and both lead to the same page.
    The log entry of such a move names the pages whose links it changed, which differ likewise.
    """
    said = {}
    for path, data in contents(docs).items():
        if not path.startswith(("raw/handoffs/", "wiki/pending/README")):
            text = re.sub(r" <!-- \w+ -->|T\d{6}\.\d{3}Z| \(at \w+\)", "", data.decode())
            text = re.sub(r"(?m)(raw/handoffs/.*\n)raw_seal: .*", r"\1", text)
            text = re.sub(r"(?m)^(## \S+ (?:merge|rename) \|.*)\|.*", r"\1", text)
            is_linking = not re.search("index.md|architecture.md|/features/|/milestones/", path)
            text = text.replace("-v2", "").replace("[[csv]]", "[[sheets]]") if is_linking else text
            said[path] = text
    return said


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    with pytest.MonkeyPatch.context() as monkeypatch:
        yield Team(tmp_path_factory.mktemp("team"), monkeypatch)


def check_conflicts(team, tree, conflicts, allowed):
    for path in conflicts:
        assert first_name(path) in allowed
        text = git(team.bare, "show", f"{tree}:{path}")
        assert without_views(text).count("<<<<<<<") == text.count("<<<<<<<")


def test_branches_conflict_only_over_the_facts_of_a_page_that_both_edit(team):
    counts = Counter()
    for (first, second), way in itertools.product(team.pairs, WAYS):
        tree, conflicts = team.land(way, team.landed(way, first), second)
        check_conflicts(team, tree, conflicts, first.edited & second.edited)
        counts[way] += bool(conflicts)
    shared = sum(bool(first.edited & second.edited) for first, second in team.pairs)
    print(f"\nOf {PAIRS} pairs, {shared} edit one page. These conflict: {dict(counts)}")
    assert 0 < counts["merge"] < shared


def test_that_also_holds_if_the_trunk_is_refreshed_between_the_merges(team):
    count = 0
    for first, second in team.pairs:
        tree, conflicts = team.land("squash", team.refreshed(team.landed("squash", first)), second)
        # A page's date is now written, and may stand next to a line that the other branch edits.
        check_conflicts(team, tree, conflicts, (first.edited | first.confirmed) & second.edited)
        count += bool(conflicts)
    print(f"\nOf {PAIRS} pairs, {count} conflict if the trunk is refreshed between the merges.")


def test_after_a_refresh_the_hub_says_what_the_events_in_turn_would(team):
    compared = 0
    for (first, second), way in zip(team.pairs, itertools.cycle(WAYS)):
        tree, conflicts = team.land(way, team.landed(way, first), second)
        # Run in turn, an event that repeats another finds nothing left to do.
        repeats = [a for _, a in first.events for _, b in second.events if a == b]
        if conflicts or repeats or compared == COMPARED:
            continue
        team.refreshed(team.commit_tree(tree, team.start))
        merged = what_it_says(team.docs)
        assert merged == team.in_turn(first, second), (first.events, second.events)
        compared += 1
    assert compared == COMPARED
