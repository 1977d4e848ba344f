"""The skill, the reconciler and OpenCode's plugin: files in `texts/`, in each client's format."""

import json
from importlib.resources import files

from hub.agents.install.pieces import NOTICE

# Codex shows a model only the name of a skill, so the name must say what it is for.
SKILL = "knowledge-hub"
RECONCILER = "hub-reconciler"

_SKILL_USE = (
    "Keeps this project's knowledge hub. Use it when someone pastes user feedback, reports a bug, "
    "voices a product direction, makes a decision, sets a deadline or a rule, or names a risk or "
    "an open question; when work on a feature starts, ships or is handed off; and to find out "
    "what was decided, tried or asked for before."
)
_RECONCILER_USE = (
    "Brings the knowledge hub's feature pages in line with the code that shipped. Use it after a "
    "change is archived or merged, or when the hub says that a change awaits reconciling."
)


def skill() -> str:
    return _markdown("skill.md", name=SKILL, description=_SKILL_USE)


def reconciler(**settings: str) -> str:
    return _markdown("reconciler.md", name=RECONCILER, description=_RECONCILER_USE, **settings)


def reconciler_toml() -> str:
    return (
        f'# {NOTICE}\nname = "{RECONCILER}"\ndescription = {json.dumps(_RECONCILER_USE)}\n'
        f"developer_instructions = '''\n{read_text('reconciler.md')}'''\n"
    )


def opencode_plugin() -> str:
    return f"// {NOTICE}\n{read_text('opencode.js')}"


def _markdown(file: str, **settings: str) -> str:
    frontmatter = "".join(f"{key}: {value}\n" for key, value in settings.items())
    return f"---\n{frontmatter}---\n\n<!-- {NOTICE} -->\n\n{read_text(file)}"


def read_text(file: str) -> str:
    return files("hub.agents").joinpath("texts", file).read_text("utf-8")
