"""What writers are built from: events, changesets, new pages and edits to pages."""
