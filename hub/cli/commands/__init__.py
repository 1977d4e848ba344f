"""One module a command, each with a `command`. A trigger gets one from its event."""
