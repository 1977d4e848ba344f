"""Turns the site's contents into HTML."""
