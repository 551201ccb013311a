"""Extended tasks and contests, which take several rolls."""
