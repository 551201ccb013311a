"""One attempt gives one card: by its button, real dice, a called-out total, a party, or Fix."""

from functools import cache
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st

from aplomb.features.characters.actions import play_as
from aplomb.features.party.actions import set_taking_part
from aplomb.features.party.called_totals import enter_total as call_out
from aplomb.features.rolling.real_dice import enter_face, enter_total
from aplomb.games import card_text
from aplomb.model.characters import NamedRoll
from tests import fights
from tests.tabletop import Tab, walk

# A stat, a skill that the heroes have, and one that they lack.
CALLS = {"olde": ("Savvy", "Climb", "Sneak"), "woin": ("LOG", "AGI stealth", "STR climbing")}


class Case(NamedTuple):
    game: str
    call: str
    target: int
    adjustment: int
    fails_forward: bool
    seed: int


@cache
def twins(game):
    """Give what sets up two heroes who are alike, so that Fix can move a roll between them."""

    def make():
        tab = Tab(f"#game={game}")
        skill = NamedRoll("Climb", "Brawn", 2) if game == "olde" else NamedRoll("stealth", "AGI", 3)
        for name in ("Bo", "Ash"):
            tab.character(name)
            tab.edit(tab.state.character, rolls=(skill,))
        return tab

    return make


def sit_down(case, target=None, adjustment=None):
    tab = fights.copy_of(twins(case.game))
    link = f"#game={case.game}&cr={target or case.target}&roll={case.call}"
    tab.open(f"{link}&ff={case.fails_forward:d}")
    tab.random.seed(case.seed)
    return adjust(tab, case.adjustment if adjustment is None else adjustment)


def adjust(tab, amount):
    return tab.press(*["+1" if amount > 0 else "−1"] * abs(amount))


def called_button(tab):
    (button,) = [each for each in walk(tab.layer) if "data-called" in each.attrs]
    return button.on.run


def result(tab):
    card = tab.read
    return card.headline, card.total, card.target, card.tier, card.roll.character_name


def whole_card(tab):
    return *result(tab), tab.card.roll_name, tab.card.attempt, card_text.describe_sum(tab.read)


cases = st.sampled_from(list(CALLS)).flatmap(
    lambda game: st.builds(
        Case,
        st.just(game),
        st.sampled_from(CALLS[game]),
        st.integers(3, 20),
        st.integers(-1, 2),
        st.booleans(),
        st.integers(0, 10**6),
    )
)


@settings(max_examples=settings().max_examples // 3)
@given(cases)
def test_every_route_gives_the_buttons_card(case):
    button = sit_down(case)
    button.apply(called_button(button))
    faces = [face for die in button.card.dice for face in die.throws]

    by_faces = sit_down(case).press("Real dice", "Each face")
    for face in faces:
        by_faces.do(enter_face, face, faces=[])
    assert whole_card(by_faces) == whole_card(button)

    by_total = sit_down(case).press("Real dice")
    by_total.do(enter_total, sum(faces), faces=[])
    assert (result(by_total), by_total.card.attempt) == (result(button), button.card.attempt)

    party = sit_down(case)
    party.do(set_taking_part, fights.who(party, "Bo").id, False)
    party.press("Check", "Party check")
    calls = (each for each in walk(party.layer) if "roll" in each.attrs.get("class", "").split())
    party.apply(next(calls).on.run, faces)
    assert whole_card(party) == whole_card(button)

    called = sit_down(case, adjustment=0)
    called.do(set_taking_part, fights.who(called, "Bo").id, False)
    called.press("Check", "Party check", "Enter called-out")
    called.do(call_out, int(button.read.total), faces=[])
    assert result(called) == result(button)

    fixed = sit_down(case, target=case.target + 3, adjustment=0)
    fixed.do(play_as, fights.who(fixed, "Bo").id)
    slip = case.adjustment if case.game == "olde" else 0  # in the other game, it changes the dice
    adjust(fixed, case.adjustment - slip).apply(called_button(fixed), faces)
    adjust(fixed.press("Fix"), slip).press("Change target")
    fixed = fixed.type("Another number", case.target, enter=True).reloaded()
    assert whole_card(fixed.press("Fix", "Whose roll", "Ash")) == whole_card(button)
