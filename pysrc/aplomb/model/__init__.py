"""The shapes and limits of everything that is saved. docs/data.md describes the stored format."""
