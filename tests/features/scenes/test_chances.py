"""A scene's editor on a wide screen, with the party's chances beside each step."""

import pytest

from aplomb.features.scenes.editing import set_step
from aplomb.model import Challenge, CheckStep, FightStep, PartyStep
from aplomb.model.immutable import replace
from tests.reading import reading
from tests.tabletop import Tab


def _editing(*steps, game="olde", heroes=(("Ana", 6), ("Bo", 4))):
    tab = Tab(f"#game={game}")
    for name, value in heroes:
        tab.character(name, **{"Brawn" if game == "olde" else "STR": value})
    tab.press("Menu", "Scenes", "New scene").type("Name", "Crypt")
    for index, step in enumerate(steps):
        tab.do(set_step, tab.state.need(type(tab.state.unsaved), tab.state.unsaved.id), index, step)
    tab.apply(lambda state: replace(state, device=state.device._replace(wide=True)))
    return tab


# Two dice miss 4 only with 1+1, 1+2 or 2+1: 33 in 36 for d6, and 13 in 16 for d4.
GATE = Challenge("olde", target=4, label="Gate")
BRAWN = replace(GATE, called_roll="Brawn")


@pytest.mark.parametrize(
    ("step", "said"),
    [
        (CheckStep(BRAWN), "Ana 92% Bo 81%"),
        (CheckStep(replace(BRAWN, secret=True)), "Ana 92% Bo 81%"),
        (CheckStep(replace(BRAWN, target=2, called_roll="Swords")), "Ana 92% Bo 81%"),  # untrained
        (CheckStep(replace(BRAWN, needs=3)), "Ana about 3.3 rolls Bo about 3.7 rolls"),
        (PartyStep(GATE, party="Brawn"), "Successes to expect 1.7 of 2"),
        (CheckStep(GATE), "Choose what to roll and a target, to see the chances."),
        (FightStep(Challenge("olde")), ""),
    ],
)
def test_each_step_has_its_chances(step, said):
    assert reading(_editing(step), "step-outlook") == said


def test_a_group_check_has_the_chance_of_a_majority():
    # A score of 1 is one die, which reaches 4 half the time. Both must succeed.
    step = PartyStep(Challenge("woin", target=4), party="STR")
    tab = _editing(step, game="woin", heroes=(("Ana", 1), ("Bo", 1)))
    assert reading(tab, "step-outlook") == "The group succeeds 25%"


def test_heroes_of_another_game_are_no_party():
    tab = _editing(CheckStep(BRAWN), game="woin")
    assert reading(tab, "step-outlook") == "Add the party’s Olde heroes to see their chances."


def test_the_steps_stay_beside_the_one_being_edited_and_follow_it():
    tab = _editing(CheckStep(BRAWN), CheckStep(replace(BRAWN, label="Wall")))
    depth = len(tab.press("Edit 1").state.sheets)
    tab.press("2. Wall").press(2)
    assert reading(tab, "step-outlook") == "Ana 92% Bo 81% Ana 100% Bo 100%"
    assert "Step 3" in tab.press("Add a step").text
    assert len(tab.state.sheets) == depth
