"""The tree of elements that screens are drawn as, and the controls that every feature uses."""
