"""Hurting and healing by hand, dying, first aid and rest."""
