"""Works on Claude's memory folder without importing it: lints it, and points it at the hub."""
