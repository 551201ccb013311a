"""One folder for each thing that a player would name, with its state, actions and views."""
