"""Dice drawn as dice, with everything that is added to them, so that anyone can check the sum."""

from functools import lru_cache

from aplomb.games.cards import Card, SideTotal
from aplomb.model.words import number, signed
from aplomb.rules.dice import Die
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import user_text


@lru_cache(maxsize=256)
def draw_die(die: Die) -> Element:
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


def _part(value: str, name: str) -> Element:
    return h(
        "span.part",
        h("b", value),
        " ",
        h("small", user_text(name), data_cut=len(name) > 24) if name else None,
    )


def _terms(side: SideTotal) -> Child:
    return [
        _part(str(side.entered_sum), "real dice") if side.entered_sum is not None else None,
        [draw_die(die) for die in side.dice],
        [_part(signed(part.value), part.name) for part in side.addends],
    ]


def draw_dice(card: Card, summed: Element | None = None) -> Element:
    theirs, dice = None, card.ours.dice
    if card.theirs:
        total, dice = h("b", f"= {number(card.theirs.total)}"), dice + card.theirs.dice
        theirs = h("span.theirs", h("small", "against"), _terms(card.theirs), total)
    throws = sum(len(die.throws) for die in dice)
    return h("div.hand.many" if throws > 7 else "div.hand", _terms(card.ours), summed, theirs)
