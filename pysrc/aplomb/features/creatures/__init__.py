"""Creatures: making and pasting them, and adding so many to a fight or to a scene's step."""
