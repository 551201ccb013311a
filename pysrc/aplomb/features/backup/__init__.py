"""Making and restoring backups, and the preview of any merge."""
