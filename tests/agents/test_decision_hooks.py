"""The prompt hook, and the decisions that the edit hook finds without a feature."""

import time

import pytest

from hub.agents.hooks.claims import is_unclaimed
from hub.agents.hooks.conversation import Conversation
from hub.store.location import locate
from tests.projects import commit, write

REQUEST = "Please cache the sessions in Redis."
RULE = "Never keep sessions in Redis"


@pytest.fixture
def asked(hook):
    def asked(prompt=REQUEST, **payload):
        reply = hook("prompt", prompt=prompt, **payload)
        return reply["hookSpecificOutput"]["additionalContext"] if reply else ""

    return asked


class TestPrompt:
    def test_a_match_is_given_once(self, do, asked):
        do("rule", title=RULE, why="They vanish")
        assert asked("Fix the typo in the footer.") == asked("") == asked("yes") == ""
        assert f'- Hard rule: "{RULE}" [[never-keep-sessions-in-redis]] Why: "They' in asked()
        assert asked() == ""
        assert asked(session_id="two")

    def test_what_the_context_gave_is_not_repeated(self, do, hook, asked):
        do("rule", title=RULE)
        hook("session-start")
        do("decision", title="Cache sessions in cookies", status="accepted")
        assert [line.split(":")[0] for line in asked().split("\n")[1:]] == ["- Decided"]

    def test_a_compaction_brings_it_back(self, do, hook, asked):
        do("decision", title="Cache sessions in Redis", status="rejected")
        hook("session-start")
        assert "was rejected" in asked()
        hook("session-start", source="compact")
        assert "was rejected" in asked()

    def test_a_proposal_is_not_given(self, do, asked):
        do("decision", title="Cache sessions in Redis")
        assert asked() == ""

    def test_it_keeps_to_its_budget(self, do, asked):
        for n in range(4):
            do("rule", title=f"{RULE} {n}", never="cache sessions, " + "é" * 90, why="ü" * 90)
        assert 400 < len(asked().encode()) <= 800

    def test_each_client_gets_its_own_shape(self, do, hook):
        do("decision", title="Cache sessions in Redis", status="rejected")

        def reply(client, prompt=REQUEST):
            return hook("prompt", client, prompt=prompt, session_id=client)

        assert reply("codex")["hookSpecificOutput"]["hookEventName"] == "UserPromptSubmit"
        behind_context = f"<hook_context>{'word ' * 900}</hook_context>\n\n{REQUEST}"
        assert (
            reply("gemini", behind_context)["hookSpecificOutput"]["hookEventName"] == "BeforeAgent"
        )
        assert "was rejected" in reply("copilot")["additionalContext"]
        assert reply("cursor") is None

    def test_copilot_is_not_told_what_its_later_start_hook_will_say(self, do, hook):
        do("rule", title=RULE)
        assert hook("prompt", "copilot", prompt=REQUEST) is None
        Conversation(locate(None), "two").begin()  # The start hook is still at work.
        assert hook("prompt", "copilot", prompt=REQUEST, session_id="two") is None


class TestEdit:
    @pytest.mark.parametrize(
        ("words", "source", "is_given"),
        [
            ("Only src/pay/totals.py rounds.", "", True),
            ("Only `totals.py` rounds.", "", True),
            ("Only `src/pay/` rounds.", "", True),
            ("Only round_cents rounds.", "def round_cents(): ...", True),
            ("Only `Money` rounds.", "export class Money {}", True),
            ("Only `round_cents()` rounds.", "x = round_cents(1)", True),
            ("Only `src/cart/totals.py` rounds.", "", False),
            ("Only `subtotals.py` rounds.", "", False),
            ("Only `Money` rounds, as on GitHub.", "# Money, see GitHub", False),
        ],
    )
    def test_a_decision_that_names_it(self, words, source, is_given, project, do, edited):
        write(project, {"src/pay/totals.py": source, "other.py": "x = 1"})
        do("decision", title="Cents", name="cents", choice=words, status="accepted")
        time.sleep(0.1)
        assert edited("other.py") == ""
        assert is_unclaimed(str(project / "other.py"), str(project))
        assert ("[[cents]]" in edited("src/pay/totals.py")) == is_given
        assert edited("src/pay/totals.py") == ""

    def test_no_feature_is_named_for_common_ground(self, do, edited):
        for name in ("one", "two", "three", "four", "five"):
            do("feature", title=name, code=["src/app.py"])
        assert "Feature" not in edited("src/app.py")


def test_a_doubt_is_marked_wherever_an_agent_gets_the_page(project, hub, do, run, asked, edited):
    commit(project, "Start", {"src/pay.py": "def round_cents(): ...\n", "src/tax.py": "x = 1\n"})
    choice = "`src/pay.py` rounds only in `round_cents()`."
    do("decision", title="Round invoices once", choice=choice, status="accepted")
    do("rule", title="Never skip `round_cents()` for invoices", applies_to=["src/pay.py"])
    commit(project, "Decide", date="2027-01-15")
    assert "doubted" not in hub.context()
    commit(project, "Rewrite", {"src/pay.py": "def other(): ...\n"}, date="2027-02-01")
    assert hub.context().count("(doubted: ") == 2
    assert asked("skip round_cents for invoices in src/pay.py").count("(doubted: ") == 2
    assert edited("src/pay.py").count("(doubted: ") == 2
    assert run("why", "src/pay.py").count("Doubted: ") == 2
    assert "round_cents" in hub.why("src/pay.py")["decisions"][0]["doubt"]
    assert "round_cents" in hub.recall("round invoices once")["matches"][0]["doubt"]
