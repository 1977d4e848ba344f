"""The parts that triggers are built from: events, changesets, new pages and edits to pages."""
