"""Small, made-up folders in each format, and the means to check an import of them."""

import re

from hub.common.decode import decode
from tests.files import contents

BRAIN = {
    "index.md": """# Project Brain — index

! never: ship on a Friday (nobody is on call)
Ask before touching billing.

## shop  (Node · Postgres (managed)) {hot}
! never: log card numbers
> resume 2026-05-20 · done: cart → checkout · next: refunds · blocker: none
- (no topics yet)
- cache → Drop keys when a price > 0 [list] changes  [✓ verified 2026-05-12 · v2] → projects/shop/cache.md
- gone → A topic whose file was lost [✗ failed 2026-01-02] → projects/shop/gone.md

## blog  (Go) {archived}
- cache → Whole pages on disk [✗ failed 2026-02-03] → projects/blog/cache.md

# People
- dns-vendor → vendor · DNS  [paused 2026-03-01]  → people/dns-vendor.md
""",  # noqa: E501
    "decisions.md": "# YYYY-MM: <chosen> > <rejected>\n\n2026-04: OVH > Fly (US, EU), Render — cheap\n",  # noqa: E501
    "projects/shop/_session.md": "2026-05-18 · done: the cart · next: checkout · blocker: keys\n",
    "projects/shop/cache.md": """---
project: shop
topic: cache
tags: [redis]
status: verified   # or failed
trust: pref
last_done: 2026-05-12
allow_conflict: [relational-db]
version: 2
---

**Problem:** prices stayed stale after an edit.

**Solution (v2):** drop the one key on write.

**v1 (superseded):** a short expiry, which was still too slow.
""",
    "projects/blog/cache.md": "**Problem:** the disk filled up within a day.\n",
    "people/dns-vendor.md": "---\nrole: vendor\n---\n**Agreements:**\n- 2026-03: billed yearly\n",
}

CLAUDE = {
    "MEMORY.md": (
        "# Memory\n\n- [Tests](feedback_tests.md) — use the real database\n"
        "- [Staging](staging.md) — when it resets\n- [Me](user_me.md) — has a fear of moths\n"
    ),
    "feedback_tests.md": (
        "---\nname: feedback_tests\ndescription: No mocks of the database\nmetadata:\n"
        "  type: feedback\n---\n\nTest against the real database, as on [[staging]].\n\n"
        "**Why:** A mock hid a broken migration.\n**How to apply:** Start it in the fixture.\n"
    ),
    "staging.md": (
        "---\nname: staging\ndescription: Staging resets\ntype: project\n---\n\n"
        "Staging is reset at two each night. See [[feedback-tests]].\n"
    ),
    "user_me.md": "---\nname: user_me\ndescription: Who\ntype: user\n---\n\nIs afraid of moths.\n",
}

DOT_MEMORY = {
    "context.md": (
        "# Context\n\n**Last updated:** 2026-02-10\n\n## Status\nPAUSED\n\n## Current Goal\n"
        "Ship the login page\n\n## Next Action\nWire up the reset mail\n\n## Do Not Do\n"
        "- Leave the schema as it is\n\n## Mood\nEverybody is rather tired of this.\n"
    ),
    "index.md": "# Index\n\n- `sessions/20260209-143022.md` — began the login #auth #ui\n",
    "knowledge.md": (
        "# Knowledge\n\n## Architecture\nOne process serves both the API and the pages.\n\n"
        "## User Preferences\n- Tabs are preferred to spaces\n\n## Decisions Log\n\n"
        "| Date | Decision | Rationale |\n|---|---|---|\n"
        "| 2026-02-09 | Use signed cookies | There is no session store to run |\n"
    ),
    "sessions/20260209-143022.md": (
        "# Session\n\n## Request\nAdd a login page\n\n## Summary\nThe form is there and posts.\n"
    ),
}

TRIO = {
    "DECISIONS.md": (
        "# Decisions\n\n## ADR-001: Use pip\n**Status:** superseded by ADR-002\n"
        "**Decision:** Install everything with pip.\n**Why:** It is already there.\n\n"
        "## ADR-002: Use uv\n**Status:** active\n**Decision:** Install everything with uv.\n"
        "**Why:** It locks versions.\n**Do not:** Call pip directly.\n"
        "**Failure mode:** Versions drift between machines.\n"
    ),
    "CONTEXT.md": (
        "# Context\n**Updated:** 2026-02-28\n\n## Current Layer\nLayer 2. Status: blocked\n\n"
        "## Active Blocker\nThe proxy refuses our calls\n\n## Next Action\nAsk for a key\n"
    ),
    "STACK.md": (
        "# Stack\n\n## Locked Versions\n| Package | Version | Replaces |\n|---|---|---|\n"
        "| uv | >=0.4 | pip |\n\n## Do-Not Patterns + Root Causes\n\n### Blind unzip\n"
        "**Never:** Unzip into the tree.\n**Why:** It overwrote a file.\n**Instead:** List first.\n"
    ),
}

ADRS = {
    "README.md": "# Decisions\n\nWrite one for each lasting choice.\n",
    "template.md": "# NUMBER. TITLE\n\n## Status\n\n[[sample]]\n",
    "0001-use-files.md": (
        "# 1. Use files\n\nDate: 2020-01-02\n\n## Status\n\n"
        "Superseded by [the next one](0002-use-sqlite.md)\n\n## Decision\n\n"
        "Keep the rows in plain files, as [the code](../../src/store.py) does.\n\n"
        "![Plan](plan.png)\n"
    ),
    "0002-use-sqlite.md": (
        "---\nstatus: Accepted\ndate: 2021-03-04\n---\n# Use SQLite\n\n## Considered Options\n\n"
        '* SQLite\n* Postgres\n\n## Decision Outcome\n\nChosen option: "SQLite", because it is '
        "small.\n\n```\nStatus: rejected\n```\n"
    ),
    "0003-cache.md": "# ADR-3: Cache\n\n- Status: on hold\n\n## Decision\n\nCache every answer.\n",
    "plan.png": b"\x89PNG\r\n\x00",
}

CLINE = {
    "projectbrief.md": "# Project Brief\n\nA shop for second-hand bicycles.\n",
    "systemPatterns.md": "# System Patterns\n\nEvery write goes through [[techContext]] queues.\n",
    "techContext.md": "# Tech Context\n\nIt runs on Deno and nothing else.\n",
    "activeContext.md": (
        "# Active Context\n\n## Current Work Focus\nThe search page\n\n## Next Steps\n"
        "1. Add the frame size filter\n\n## Learnings\nPeople search by brand above all.\n"
    ),
}

WIKI = {
    "wiki/index.md": "# Index\n\n- [[Tide Tables]] — when the water comes\n",
    "wiki/log.md": "# Log\n\n## [2026-01-05] ingest | The harbour almanac\nRead it in full.\n",
    "wiki/concepts/Tide Tables.md": (
        "---\ntype: concept\nstatus: archived\nupdated: 2026-01-06 (checked)\n"
        "related: [[moon]], [[index]]\nsources: [raw/almanac.md]\nseal: wax\n---\n\n"
        "Tides follow the [[concepts/moon#Phases|moon]], says [[almanac]].\n\n"
        "| a |\n|---|\n| [[Tide Tables]] |\n\n`[[Tide Tables]]`\n\n<!-- hub:view bugs -->\n"
    ),
    "wiki/concepts/moon.md": "# Moon\n\n## Phases\n\nThere are four of them, give or take.\n",
    "wiki/sources/moon.md": "---\ntitle: [broken\n  : yaml\n---\nA book about the moon.\n",
    "raw/almanac.md": "High water is at noon.\n",
}

ALL = {
    "project-brain": BRAIN,
    "claude-memory": CLAUDE,
    "dot-memory": DOT_MEMORY,
    "three-files": TRIO,
    "adr": ADRS,
    "cline": CLINE,
    "wiki": WIKI,
}


def write(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def _words(markdown):
    """Its words, with each link reduced to the text that it shows."""
    text = re.sub(r"\[\[[^\[\]|]*\\?\|", "", re.sub(r"\]\([^()]*\)", "]", markdown))
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def lost_sentences(source, docs):
    """The sentences of four words or more that are on no page and in no handoff record."""
    files = contents(docs)
    kept = (data for path, data in files.items() if not path.startswith("raw/imports/"))
    said = _words("\n".join(data.decode() for data in kept))
    lost = []
    for path, data in contents(source).items():
        if path.endswith(".md") and "raw" not in path.split("/"):
            body = re.sub(r"(?s)\A---\n.*?\n---\n", "", decode(data, path))
            # Titles lose their numbers, and labels become headings.
            body = re.sub(r"(?m)^#.*|^\*\*[^*\n]+(?::\*\*|\*\*:)", "", body)
            sentences = map(
                _words,
                re.split(r"[.!?]\s|\n| [·→—] |\|(?![^\[]*\]\])|: | \(| \[(?:[✓✗⚠⨯]|active )", body),
            )
            lost += (s for s in sentences if sum(map(str.isalpha, s.split())) > 3 and s not in said)
    return lost
