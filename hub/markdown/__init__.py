"""The only reader of markup and frontmatter, and the byte-exact edits built on it."""
