"""Claude's own memory folder, in place: checking it, and pointing it at the hub."""
