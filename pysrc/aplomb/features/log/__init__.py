"""The Log tab, its exports, and the summary of an evening."""
