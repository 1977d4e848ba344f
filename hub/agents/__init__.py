"""How the hub reaches coding agents: hooks, skills, MCP and the watcher."""
