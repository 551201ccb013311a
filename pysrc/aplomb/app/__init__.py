"""The state of one tab, the actions that any screen needs, and the session that saves."""
