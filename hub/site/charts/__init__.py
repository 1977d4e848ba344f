"""Lays out the charts and diagrams of the site."""
