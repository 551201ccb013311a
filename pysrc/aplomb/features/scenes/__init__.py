"""Scenes: lists of steps that a GM prepares and plays."""
