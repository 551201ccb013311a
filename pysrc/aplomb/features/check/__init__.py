"""The plain check: setting a challenge, rolling for it, and fixing its card."""
