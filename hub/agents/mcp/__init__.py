"""`hub mcp`. Only `server` and `probe` import the SDK, which is an optional extra."""
