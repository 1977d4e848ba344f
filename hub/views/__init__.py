"""Generated views: whatever is shown in a second place. They are never read back as input."""
