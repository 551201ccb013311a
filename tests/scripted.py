"""Dice that fall as a test says."""


class Script:
    """A thrower that gives these faces in order, and fails on one that the die does not have."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def __call__(self, sides):
        face = self.faces.pop(0)
        assert 1 <= face <= sides, f"a d{sides} has no {face}"
        return face
