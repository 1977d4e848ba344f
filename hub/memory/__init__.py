"""Working memory: handoffs, recall and reminders."""
