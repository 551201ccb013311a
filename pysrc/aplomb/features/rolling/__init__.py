"""Making a roll of any kind: its challenge, its attempt, real dice, its card, and Fix."""
