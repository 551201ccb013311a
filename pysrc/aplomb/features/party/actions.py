"""Everyone rolls, here or on their own phones."""

from dataclasses import replace

from aplomb.app.effects import Say
from aplomb.app.state import State
from aplomb.features.check.cards import delete_rolls, save_and_regrade
from aplomb.features.check.fixing import with_target
from aplomb.features.check.planning import CheckPlanner
from aplomb.features.check.rolling import (
    new_roll,
    save_roll,
    show_cards,
    throw_their_dice,
    use_up_setup,
)
from aplomb.features.check.state import rolls_on_card, setup_of, with_setup
from aplomb.features.party.state import with_party
from aplomb.games import cards, party
from aplomb.games.mechanics import RollChoice
from aplomb.games.party import PartyRoll
from aplomb.model.attempts import Attempt
from aplomb.model.characters import Character
from aplomb.rules import AplombError, limits

PARTY_SIZE = limits.Limit("The number of rollers in a party check", 1, 40)


def taking_part(state: State) -> list[Character]:
    return [
        character for character in state.heroes if character.id not in state.table.party.left_out
    ]


def set_taking_part(state: State, record_id: str, wanted: bool) -> State:
    known = {character.id for character in state.records.all(Character)}
    others = tuple(
        each for each in state.table.party.left_out if each != record_id and each in known
    )
    return with_party(state, left_out=others if wanted else (*others, record_id))


def adjust_everyone(state: State, adjustment: int) -> State:
    """It is the adjustment that is nobody's in particular."""
    return with_setup(state, replace(setup_of(state, ""), adjustment=adjustment), "")


def plan_party_rolls(state: State, call: PartyRoll) -> list[tuple[Character, RollChoice, Attempt]]:
    """Each has their own setup, and everyone's adjustment."""
    shared, found = setup_of(state, "").adjustment, []
    for character in taking_part(state):
        own, choice = setup_of(state, character.id), party.choice_for(state.game, character, call)
        setup = replace(own, adjustment=own.adjustment + shared)
        found.append((character, choice, CheckPlanner.of(state, setup, character).attempt(choice)))
    return found


def roll_party(state: State, call: PartyRoll) -> State:
    """All face one roll of the other side."""
    plans, rolls = plan_party_rolls(state, call), []
    if not plans:
        raise AplombError("First choose who rolls.")
    PARTY_SIZE.check(len(plans))
    theirs = throw_their_dice(state, plans[0][2])
    for character, choice, attempt in plans:
        dice = state.game.throw(attempt, state.environment.throw)
        rolls.append(
            replace(new_roll(state, attempt, choice, character), dice=dice, their_dice=theirs)
        )
        state = use_up_setup(save_roll(state, rolls[-1]), rolls[-1], choice)
    state = show_cards(adjust_everyone(state, 0).with_table(fighting=False), rolls, party=True)
    state = state.undoable("party", "the party check")
    headline, count, _ = party.party_result([*map(cards.read, rolls)])
    return state.with_effect(Say(f"{headline}. {count}"))


def _fixed_as_a_whole(state: State) -> State:
    headline, count, _ = party.party_result([*map(cards.read, rolls_on_card(state))])
    state = replace(state, effects=(Say(f"{headline}. {count}"),), notice=None)
    return state.undoable("fix", "the fix to the party check")


def fix_party_target(state: State, target: int | None) -> State:
    """Grade every roll on the party's card against another target."""
    for roll in rolls_on_card(state):
        if cards.read(roll).target != target:
            state = save_and_regrade(state, with_target(roll, target))
    return _fixed_as_a_whole(replace(state, sheets=()))


def delete_party_check(state: State) -> State:
    return delete_rolls(state, [roll.id for roll in rolls_on_card(state)], "The party check")
