"""Attacks: setting them up, their cards, their damage, and fixing them."""
