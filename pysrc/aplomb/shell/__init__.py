"""The frame, tabs and menu, which put the features together into one screen."""
