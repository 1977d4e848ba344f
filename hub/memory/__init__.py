"""Working memory: handoffs, `hub recall`, and the reminders of `hub refresh`."""
