"""Dates, names, encodings and wording: small things that every layer needs."""
