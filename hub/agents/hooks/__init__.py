"""`hub hook`: `process` runs it, `call` parses it, and `handle` passes it to its event's module.

A hook runs after every edit, so those modules and `claims` import as little as they can.
"""

EVENTS = ("session-start", "prompt", "after-edit", "stop")

# Each client's name for the events that hub can use in it. In Cursor, a prompt hook cannot add
# context, and a stop hook can only start another turn.
_CLAUDES = ("SessionStart", "UserPromptSubmit", "PostToolUse", "Stop")
EVENT_NAMES = {
    client: {event: name for event, name in zip(EVENTS, names, strict=True) if name}
    for client, names in {
        "claude": _CLAUDES,
        "codex": _CLAUDES,
        "gemini": ("SessionStart", "BeforeAgent", "AfterTool", "AfterAgent"),
        "cursor": ("sessionStart", "", "postToolUse", ""),
        "copilot": ("sessionStart", "userPromptSubmitted", "postToolUse", "agentStop"),
    }.items()
}

# Committed settings call hub by its long name, since `hub` may be GitHub's git wrapper.
PROGRAM = "project-brain-hub"
