"""One call of a hook: parses the JSON that each client sends, and formats the reply for it."""

import json
import os
import re

from hub.agents.hooks import EVENT_NAMES

_PATH_KEYS = ("file_path", "notebook_path", "path", "filePath")
_PATCHED_FILE = r"(?m)^\*\*\* (?:Add File|Update File|Delete File|Move to): (.+)"
# VS Code ignores a hook's matcher, and calls it after every tool.
_EDITING_TOOL = "(?i)edit|write|create|replace|patch"


class Call:
    """A hook's arguments and input. Parsing never fails: a missing or malformed value is empty."""

    def __init__(self, arguments: list[str], data: bytes) -> None:
        words = [word for argument in arguments for word in _split_option(argument)]
        self._chosen_folder = _pop_option(words, "-C") or os.environ.get("HUB_DIR", "")
        self._payload = _json_object(data)
        # The client whose settings file holds this hook.
        self.configured_client = _pop_option(words, "--client").lower() or "claude"
        self.event = next((w for w in words if w != "hook" and not w.startswith("-")), "")

    @property
    def client(self) -> str:
        """The client that is calling. Cursor and Copilot also run Claude Code's hooks."""
        if self.configured_client == "claude" and "cursor_version" in self._payload:
            return "cursor"
        if self.configured_client == "claude" and self._payload.keys() & {"sessionId", "timestamp"}:
            return "copilot"
        return self.configured_client

    @property
    def conversation(self) -> str:
        return _first_text(
            self._payload, "conversation_id", "session_id", "sessionId", "transcript_path"
        )

    @property
    def prompt(self) -> str:
        """The request that the user has just typed. Empty if the client would drop the reply."""
        text = "" if self.client == "cursor" else _first_text(self._payload, "prompt")
        # `gemini -p` puts the session-start hook's reply in front of the request.
        return text.rpartition("</hook_context>")[2]

    @property
    def is_continuation(self) -> bool:
        """Whether the agent is only running because a stop hook told it to continue."""
        return bool(self._payload.get("stop_hook_active") or self._payload.get("loop_count"))

    @property
    def folder(self) -> str:
        """The folder where the search for the hub starts."""
        return self._chosen_folder or self._working_folder

    def folder_for(self, file: str) -> str:
        """Where the search for an edited file's hub starts: at the file, not at the agent."""
        return self._chosen_folder or os.path.dirname(file)

    def edited_files(self) -> list[str]:
        """The absolute paths of the edited files, with symlinks resolved."""
        tool = _first_text(self._payload, "tool_name", "toolName")
        if tool and not re.search(_EDITING_TOOL, tool):
            return []
        given = self._payload.get("tool_input") or self._payload.get("toolArgs")
        arguments = _json_object(given)
        several = arguments.get("replacements")
        edits = map(_json_object, several) if isinstance(several, list) else [arguments]
        paths = [path for edit in edits if (path := _first_text(edit, *_PATH_KEYS))]
        if not paths and (path := _first_text(self._payload, "file_path")):
            paths = [path]
        if not paths:
            patch = _first_text(arguments, "command", "input", "patch", "patchText") or given
            paths = re.findall(_PATCHED_FILE, patch) if isinstance(patch, str) else []
        start = self._working_folder
        found = (os.path.realpath(os.path.join(start, path.strip())) for path in paths)
        return list(dict.fromkeys(found))

    def reply(self, text: str) -> str:
        """The text as one ASCII JSON object. Clients drop, misread or garble plain text."""
        return json.dumps(self._reply_object(text)) + "\n" if text else ""

    def _reply_object(self, text: str) -> dict[str, object]:
        # Copilot's CLI reads keys of its own, and Copilot in VS Code reads Claude Code's.
        is_copilot = self.client == "copilot"
        if self.event == "stop":
            # These are the only replies to a stop hook that do not start another turn.
            own = {"type": "progress", "message": text} if is_copilot else {}
            return {**own, "systemMessage": text}
        if self.client == "cursor":
            return {"additional_context": text}
        name = EVENT_NAMES["gemini" if self.client == "gemini" else "claude"][self.event]
        own = {"additionalContext": text} if is_copilot else {}
        return {**own, "hookSpecificOutput": {"hookEventName": name, "additionalContext": text}}

    @property
    def _working_folder(self) -> str:
        roots = self._payload.get("workspace_roots")
        named = [self._payload.get("cwd"), *(roots if isinstance(roots, list) else ())]
        return next((f for f in named if isinstance(f, str) and os.path.isdir(f)), ".")


def _split_option(argument: str) -> list[str]:
    return argument.split("=", 1) if argument.startswith("--") else [argument]


def _pop_option(words: list[str], option: str) -> str:
    """Removes an option from the words, and returns its value."""
    if option not in words[:-1]:
        return ""
    at = words.index(option)
    del words[at]
    return words.pop(at)


def _json_object(value: object) -> dict[str, object]:
    try:
        if isinstance(value, bytes):
            value = value.decode(json.detect_encoding(value), "replace")
        if isinstance(value, str):
            value = json.loads(value)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _first_text(data: dict[str, object], *keys: str) -> str:
    return next((value for key in keys if (value := data.get(key)) and isinstance(value, str)), "")
