"""Whose phone this is, the GM's or a player's, and who rolls for each hero."""
