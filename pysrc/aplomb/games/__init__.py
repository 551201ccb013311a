"""What the app knows of each game: its kinds of attempt, its words and its optional mechanics."""
