"""Dice drawn as dice, with everything that is added to them, so that anyone can check the sum."""

from aplomb.rules.dice import Die
from aplomb.table import cards
from aplomb.table.model import Roll
from aplomb.table.words import number, signed
from aplomb.views.tree import Child, El, h
from aplomb.views.widgets import own_words


def _die(die: Die) -> El:
    last = len(die.throws) - 1
    faces = [
        h("b.die.burst" if index < last else "b.die", str(face), data_face=face)
        for index, face in enumerate(die.throws)
    ]
    said = " then ".join(map(str, die.throws))
    return h(
        "span.chain.luck" if die.luck else "span.chain",
        faces,
        role="img",
        aria_label=f"{'LUC ' * die.luck}d{die.sides}: {said}",
        data_sides=die.sides,
    )


def _part(value: str, name: str) -> El:
    return h("span.part", h("b", value), " ", h("small", own_words(name)) if name else None)


def hand(roll: Roll) -> El:
    ours: Child = [
        _part(str(roll.given), "real dice") if roll.given is not None else None,
        [_die(die) for die in roll.dice],
        [_part(signed(part.value), part.name) for part in cards.points(roll)],
    ]
    theirs = None
    if roll.theirs:
        points = cards.their_points(roll)
        total = number(sum(die.total for die in roll.theirs) + points)
        theirs = h(
            "span.theirs",
            h("small", "against"),
            [_die(die) for die in roll.theirs],
            _part(signed(points), "") if points else None,
            h("b", f"= {total}"),
        )
    throws = sum(len(die.throws) for die in roll.dice + roll.theirs)
    return h("div.hand.many" if throws > 7 else "div.hand", ours, theirs)
