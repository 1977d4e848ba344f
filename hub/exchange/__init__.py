"""Exchange with other tools: `hub import`, `hub export`, and Claude's memory folder."""
