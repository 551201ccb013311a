"""Countdowns: pools of dice that are rolled until none is left."""
