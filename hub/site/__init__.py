"""The hub as a read-only web site, served on loopback or written to a folder."""
