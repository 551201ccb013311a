"""Characters and foes: making, pasting, editing and choosing them."""
