"""SCHEMA.md as data, and pages read in its terms."""
