"""The order of turns: rolling for it, going through it, and showing it."""
