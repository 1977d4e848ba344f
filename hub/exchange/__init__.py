"""What passes between a hub and other tools: imports, exports and their memory folders."""
