import pytest
import yaml

from hub.errors import ConflictError
from hub.openspec.guidance import REMINDERS, with_reminders, without_reminders

BLOCK_CONFIGS = [
    "",
    "schema: spec-driven\n\n# operations:\n#   apply:\n",
    "\ufeffschema: spec-driven\r\ncontext: |\r\n  Café 😀\r\n",
    "operations:\n    archive: # why\n        guidance:\n        - Be brief # ours\nrules: {}\n",
    "operations:\n  apply:\n    guidance:\n      - >\n        Folded\n        text\nschema: x\n",
    "operations:\n  apply:\n    guidance: [One, Two]\n",
]
OTHER_CONFIGS = [
    "schema: spec-driven",
    "operations:\nschema: x\n",
    "operations: ~\n",
    "operations: {}\n",
    "operations: {apply: {guidance: []}}\n",
]


def is_subsequence(short, long):
    rest = iter(long)
    return all(character in rest for character in short)


@pytest.mark.parametrize("config", BLOCK_CONFIGS + OTHER_CONFIGS)
def test_adds_both_reminders_once_and_keeps_the_rest(config):
    edited = with_reminders(config, "config.yaml")
    operations = yaml.safe_load(edited)["operations"]
    assert {name: operations[name]["guidance"][-1] for name in REMINDERS} == REMINDERS
    assert is_subsequence(config.replace("~", ""), edited)
    assert edited.count("\r") in (0, edited.count("\n"))
    assert with_reminders(edited, "config.yaml") == edited


@pytest.mark.parametrize("config", BLOCK_CONFIGS)
def test_removal_gives_the_file_back(config):
    assert without_reminders(with_reminders(config, "c"), "c") == config


def test_a_reworded_reminder_is_not_added_again():
    config = "operations:\n  apply:\n    guidance:\n      - Always hub implement first\n"
    assert REMINDERS["apply"] not in with_reminders(config, "c")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("a: b\nc: [\n", "config.yaml:3 is not valid YAML"),
        ("- a\n", "not a list of `key: value`"),
        ("operations:\n  apply:\n    guidance: text\n", "`guidance` that is not a list"),
    ],
)
def test_a_broken_config_is_named(config, message):
    with pytest.raises(ConflictError, match=message):
        with_reminders(config, "config.yaml")
