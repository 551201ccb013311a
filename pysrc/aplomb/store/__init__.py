"""Saved records: their format, reading them from a store, and backups."""
