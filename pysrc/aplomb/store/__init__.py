"""Saved records: how they are stored, read, upgraded, merged, undone and backed up."""
