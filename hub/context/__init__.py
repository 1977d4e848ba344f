"""What an agent is handed when it starts."""
