"""The screen as a pure function of the state. The page draws these trees; the build prints them."""
