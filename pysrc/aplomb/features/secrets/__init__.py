"""Secret targets: keeping them, and marking the rolls that were made against them."""
