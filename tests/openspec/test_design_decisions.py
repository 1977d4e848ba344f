import pytest

from hub.openspec.decision_rank import WORTH_PROPOSING, rank
from hub.openspec.design_decisions import Decision, parse_decisions
from hub.openspec.rationale import parse_reasoning


@pytest.mark.parametrize(
    "form",
    [
        "### {title}\n\n{body}\n\n#### Rationale\nx\n",
        "### D{n}: {title}\n{body}\n",
        "### D{n}A. {title}\n{body}\n",
        "### {n}. {title}\n{body}\n### Alternatives considered\n- x\n",
        "### {n}) {title}\n{body}\n",
        "### Decision {n}: {title}\n{body}\n```\n### Fenced\n```\n",
        "### Decision {n} — {title}\n{body}\n",
        "### Decision: {title}\n{body}\n",
        "### 决策 {n}：{title}\n{body}\n",
        "### Group\n#### D{n}: {title}\n{body}\n",
        "{n}. **{title}.**\n   {body}\n   - Nested\n",
        "{n}. {title}. {body}\n- Rationale: x\n",
        "- **{title}**: {body}\n",
        "- {title}. {body}\n",
        "- Decision: {title}. {body}\n- Alternatives considered: x\n",
        "- **Decision**: {title}. {body}\n",
        "**Decision {n}: {title}**\n{body}\n\n**Rationale:** x\n\n",
    ],
)
def test_reads_each_form(form):
    wanted = [("Use SQLite 3.45", "One file."), ("2 queues", "Fair.")]
    listed = "".join(form.format(n=n, title=t, body=b) for n, (t, b) in enumerate(wanted, 1))
    found = parse_decisions(
        f"## Context\n- no\n## Decisions\n<!-- hint -->\n{listed}## Risks\n- no"
    )
    assert [decision.title for decision in found] == [title for title, _ in wanted]
    assert all(body in each.body for each, (_, body) in zip(found, wanted, strict=True))


def test_reads_table_rows():
    design = (
        "## Key decisions\n| # | Decision | Why |\n|---|---|---|\n| 1 | Use SQLite | One file |"
    )
    (decision,) = parse_decisions(design)
    assert (decision.title, parse_reasoning(decision.body).why) == ("Use SQLite", "One file")


@pytest.mark.parametrize(
    "design",
    [
        "## Decisions\n\nUse\nSQLite. It is one file.",
        "# Design\n## Architecture Decision: Use SQLite\n### Context\nx",
        "## Use SQLite\n**Decision**: one file\n## Layout\nx",
    ],
)
def test_reads_a_single_decision(design):
    assert [decision.title for decision in parse_decisions(design)] == ["Use SQLite"]


@pytest.mark.parametrize("design", ["", "## Approach\n- a", "## Decisions\n<!-- a -->\nNone."])
def test_finds_none_where_there_is_none(design):
    assert parse_decisions(design) == []


@pytest.mark.parametrize(
    "body",
    [
        "One file.\n\n**Rationale:** Simple.\n\n**Alternatives considered:**\n"
        "- Postgres: needs a server\n  - and a port\n- **Flat files** (no queries)",
        "**Choice**: One file.\n**Why**: Simple.\n\nAlternative considered: Postgres. It needs a\n"
        "server.\n\nAlternative considered: Flat files, but no queries.",
        "**选择**: One file.\n\n**备选方案**：\n1. Postgres（太重）\n2. Flat files。\n\n"
        "**理由**：Simple.",
        "One file.\n#### Rationale\nSimple.\n\n**Why not Postgres?** Heavy.\n\n"
        "**Why not Flat files:** Slow.",
    ],
)
def test_tells_the_parts_of_a_body_apart(body):
    reasoning = parse_reasoning(body)
    assert (reasoning.choice, reasoning.why) == ("One file.", "Simple.")
    assert reasoning.alternatives == ("Postgres", "Flat files")


def test_a_lasting_contract_outranks_a_detail():
    contract = rank(Decision("Every service owns its schema", "Alternative: a shared one.", 1), 1)
    detail = rank(Decision("Add a --quiet flag", "It hides the warning.", 1), 1)
    assert detail.score < WORTH_PROPOSING < contract.score
    assert "was chosen over alternatives" in contract.reasons


def test_an_escaped_pipe_stays_in_its_rejected_option():
    table = "Alternatives:\n| Option | Why not |\n| --- | --- |\n| `a \\| b` | slow |"
    assert parse_reasoning(table).rejected == ("`a \\| b`: slow",)
