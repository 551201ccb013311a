"""Dice drawn as dice, with everything that is added to them, so that anyone can check the sum."""

from functools import lru_cache

from aplomb.games.cards import Card, SideTotal
from aplomb.model import number, signed
from aplomb.rules.dice import Die
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import user_text

# With more throws than this, the dice are drawn smaller.
_MANY_THROWS = 7
# With no more than this, they are drawn larger. An adjustment takes the room of two.
_FEW_THROWS = 5
# A name with more letters than this may be cut short.
_LONG_NAME = 24


@lru_cache(maxsize=256)
def draw_die(die: Die) -> Element:
    """Draw every throw of one die. A die that explodes is thrown again, so it has several."""
    last = len(die.throws) - 1
    faces = [
        h("b.die.burst" if index < last else "b.die", str(face), data_face=face)
        for index, face in enumerate(die.throws)
    ]
    name = f"LUC d{die.sides}" if die.luck else f"d{die.sides}"
    throws = " then ".join(map(str, die.throws))
    return h(
        "span.chain.luck" if die.luck else "span.chain",
        faces,
        role="img",
        aria_label=f"{name}: {throws}",
        data_sides=die.sides,
    )


def _named_number(value: str, name: str) -> Element:
    caption = h("small", user_text(name), data_cut=len(name) > _LONG_NAME) if name else None
    return h("span.part", h("b", value), " ", caption)


def _draw_terms(side: SideTotal, source: str = "real dice") -> Child:
    """Draw all that adds up to one side's total. `source` names a sum that was entered."""
    source = "said" if side.is_called else source
    return [
        _named_number(number(side.entered_sum), source) if side.entered_sum is not None else None,
        [draw_die(die) for die in side.dice],
        [_named_number(signed(part.value), part.name) for part in side.addends],
    ]


def draw_dice(card: Card, summed: Element | None = None) -> Element:
    """Draw the roller's dice and adjustments, then `summed`, then the other side's, if any."""
    dice = card.ours.dice
    theirs = None
    if card.theirs:
        dice += card.theirs.dice
        is_sum = bool(card.theirs.addends) or not card.theirs.is_called
        total = h("b", f"= {number(card.theirs.total)}") if is_sum else None
        theirs = h("span.theirs", h("small", "against"), _draw_terms(card.theirs, "thrown"), total)
    throws = sum(len(die.throws) for die in dice)
    selector = "div.hand.many" if throws > _MANY_THROWS else "div.hand"
    if not (summed or theirs) and throws + 2 * len(card.ours.addends) <= _FEW_THROWS:
        selector = "div.hand.few"
    return h(selector, _draw_terms(card.ours), summed, theirs)
