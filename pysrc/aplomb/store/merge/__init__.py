"""Merging another phone's records into this one's."""
