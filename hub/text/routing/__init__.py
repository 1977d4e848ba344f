"""Which features a text is about."""
