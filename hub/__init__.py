"""A product's knowledge hub, kept in its own repo."""
