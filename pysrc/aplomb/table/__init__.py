"""What a player sees and does, as pure functions. Nothing here knows of a browser."""
