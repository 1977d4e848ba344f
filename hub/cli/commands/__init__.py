"""One module per command, each with a `command`. `cli/events.py` builds those of most triggers."""
