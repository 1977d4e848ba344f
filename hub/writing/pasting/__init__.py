"""What `feedback`, `bug`, `vision` and `ingest` share: keeping a text, and finding its place."""
