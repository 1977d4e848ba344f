import pytest

from hub.markdown.document import Document
from hub.reconcile.drift.claims import claims

DECISION = "# Use queues\n\n## Decision\n\n"


def claimed(text):
    return [mention.name for mention in claims(Document(text))]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Call `Store.save_all(path)` first.", ["Store", "save_all"]),
        ("See [the guide](docs/guide.md) and `src/a.py:12`.", ["docs/guide.md", "src/a.py:12"]),
        ("Set `MAX_ROWS=5`, or pass `--max-rows`.", ["MAX_ROWS", "--max-rows"]),
        ("```sh\nmake lint\n./run.sh --dry-run # or --wet\n```", ["lint", "--dry-run", "./run.sh"]),
        ("```console\n$ just docs\nwrote out/index.html\n```", ["docs"]),
        ("```sh\nexport API_URL=$HOST\n```", ["API_URL"]),
        ("```sh\n./gen.sh <name> in.txt > out.txt\n```", ["./gen.sh", "in.txt"]),
        ("Ask `mcp__shop__list_orders`.", ["list_orders"]),
        ("The cache is removed by `drop_cache`.", ["drop_cache"]),
        ("Call `is_fresh` to see whether the token was renewed.", ["is_fresh"]),
        ("Use `new_save` instead of `old_save`.", ["new_save"]),
        ("It was slow. Now `fast_save` does it.", ["fast_save"]),
        ("> **Note** `save_all` locks.", ["save_all"]),
        ("## History\n\n`one_way`\n\n## Today\n\n`two_way`", ["two_way"]),
        ("## Context\n\nEach call goes through `save_all`.", ["save_all"]),
    ],
)
def test_reads_what_a_text_says_of_today(text, names):
    assert claimed(text) == names


@pytest.mark.parametrize(
    "text",
    [
        "`save_all` was removed in 2.0.",
        "We no longer use `save_all`.",
        "These were dropped:\n\n- `save_all`\n- `load_all`",
        "It used to be run so:\n\n```sh\nmake all\n```",
        "We will add `save_all`.",
        "- [ ] Write `save_all`",
        "Name it for its job, e.g. `save_all`.",
        "There is no `save_all`.",
        "The server does **not** keep a `worker_pool`.",
        "~~`save_all`~~",
        "<!-- `save_all` -->",
        "> He said that `save_all` is slow.",
        "## Changelog\n\n- `save_all` is faster",
        "## Renamed files\n\n- `src/a.py`",
        "Check if `src/a.py` exists.\n\nThen open `src/a.py`.",
        "```sh\ngenerate > src/a.py\n```\n\nThen open `src/a.py`.",
        "`save_all` 已删除。",
        "```python\nsave_all()\n```",
        "```sh\ngit push --force-with-lease\n```",
        "```sh\nHEAD_ID=$(git rev-parse HEAD)\nMAX_TRIES=3\necho $HEAD_ID $MAX_TRIES\n```",
        f"{DECISION}Remove `save_all`.\n\nCallers of `save_all` get a queue.",
        f"{DECISION}Queue it.\n\n## Context\n\n`save_all` blocks.",
        f"{DECISION}Queue it.\n\n## Files to change\n\n- `src/a.py`",
    ],
)
def test_the_past_a_plan_and_an_example_claim_nothing(text):
    assert claimed(text) == []
