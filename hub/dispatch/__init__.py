"""Runs a batch of events as one atomic commit. `hub undo` and `hub redact` are here too."""
