"""Everything that is saved. Field names and defaults are the stored format: see docs/data.md."""

from aplomb.model.characters import Character, Line, NamedRoll, Stat
from aplomb.model.rolls import (
    Attempt,
    Blow,
    Challenge,
    Damage,
    Logged,
    Part,
    PlainRoll,
    Roll,
    Wound,
)
from aplomb.model.scenes import Bookmark, Fuse, Scene, Step
from aplomb.model.seat import Aside, Held, Recipe, Seat, Settings, Setup

__all__ = [
    "Aside",
    "Attempt",
    "Blow",
    "Bookmark",
    "Challenge",
    "Character",
    "Damage",
    "Fuse",
    "Held",
    "Line",
    "Logged",
    "NamedRoll",
    "Part",
    "PlainRoll",
    "Recipe",
    "Roll",
    "Scene",
    "Seat",
    "Settings",
    "Setup",
    "Stat",
    "Step",
    "Wound",
]
