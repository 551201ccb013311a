"""Aplomb settles a tabletop check. `aplomb.rules` is the library; the rest is the app's own."""

__version__ = "4.0.0"
