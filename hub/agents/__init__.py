"""Connects the hub to coding agents: hooks, the installer, the MCP server and the watcher."""
