"""The roll buttons that are on offer: a character's own, the called roll, or bare numbers."""

from itertools import chain

from aplomb.app import State
from aplomb.features.rolling.places import FURTHER_CHOICES, LEADING_CHOICES
from aplomb.features.rolling.planning import ROLLING_TAB
from aplomb.features.rolling.state import ChosenRoll, current_setup, rolls_on_card
from aplomb.games import calls
from aplomb.games.catalogue import kind_of
from aplomb.games.mechanics import Pools, PoolSource, RollChoice
from aplomb.model import name_key
from aplomb.rules import AplombError

# The `ref` of the roll button in the pool builder.
BUILT_POOL = "pool"


def number_choice(state: State, size: int) -> RollChoice:
    """Give the roll choice for a bare number, which is a stat or a count of dice."""
    modifier = 0 if state.character else state.table.check.modifier
    size = state.game.sizes.limit.check(size)
    return RollChoice(ref=size, name="", size=size, modifier=modifier)


def _usual_number_choices(state: State) -> list[RollChoice]:
    return [number_choice(state, size) for size in state.game.sizes.usual]


def roll_choices(state: State) -> list[RollChoice]:
    """List the roll buttons: the chosen character's, or else the usual numbers."""
    if tab := ROLLING_TAB.first(state):
        return tab.choices(state) or _usual_number_choices(state)
    character = state.character
    if character is None:
        return _usual_number_choices(state)
    choices = [*chain(*LEADING_CHOICES.ask(state, character)), *state.game.roll_choices(character)]
    if called := called_choice(state):
        choices = [called, *(choice for choice in choices if choice.name != called.name)]
    return choices or _usual_number_choices(state)


def current_call(state: State) -> "calls.Call | None":
    """Give the stat or skill that the GM has called for on the Roll tab, if any."""
    return _read_call(state, state.table.challenge.called_roll)


def _read_call(state: State, text: str) -> "calls.Call | None":
    if (
        not name_key(text)
        or ROLLING_TAB.first(state)
        or kind_of(state.table.challenge).is_for_fights
    ):
        return None
    return calls.read_call(state.game, text)


def called_choice(state: State) -> RollChoice | None:
    """Give the chosen character's roll for the GM's call, or for a skill that they have picked."""
    call = _read_call(state, current_setup(state).call or state.table.challenge.called_roll)
    return calls.choice_for(state.game, state.character, call) if call and state.character else None


def _is_skill(choice: RollChoice) -> bool:
    return str(choice.ref).startswith("#") and not choice.kind


def named_choices(state: State) -> list[RollChoice]:
    """List the roll choices that have names, including those that are only under Other rolls.

    On the Roll tab, a character's skills are in the order of the alphabet, after the rest.
    """
    choices = roll_choices(state)
    if state.character:
        if not ROLLING_TAB.first(state):
            choices.sort(key=lambda each: name_key(each.name) if _is_skill(each) else "")
        further = chain(*FURTHER_CHOICES.ask(state, state.character))
        choices += [choice for choice in further if choice not in choices]
    return [choice for choice in choices if choice.name]


def find_choice(state: State, ref: int | str) -> RollChoice:
    """Find a roll choice by its `ref`: a bare number, `BUILT_POOL`, or one of a character's."""
    if isinstance(ref, int):
        return number_choice(state, ref)
    if ref == BUILT_POOL and (pools := state.game.mechanic(Pools)):
        inputs = state.table.check.pool_inputs
        size = pools.build(inputs).dice
        return RollChoice(ref=BUILT_POOL, name="", size=size, source=PoolSource("", inputs))
    # The second list is made only if it is needed, since it may load another feature.
    for list_choices in (roll_choices, named_choices):
        for listed in list_choices(state):
            for choice in (listed, *listed.attribute_choices):
                if choice.ref == ref:
                    return choice
    raise AplombError("That roll is no longer one of this character’s.")


def likely_choice(state: State) -> RollChoice | None:
    """Guess the next roll: the one picked under Odds, or else the last one, or else a default."""
    choices = [choice for choice in roll_choices(state) if not choice.attribute_choices]
    if not choices:
        return None
    picked = state.selection(ChosenRoll).ref
    last_rolled = [roll.roll_name or roll.attempt.size for roll in rolls_on_card(state)]
    if not choices[0].name:  # the buttons are bare numbers
        for size in (picked, *last_rolled):
            if isinstance(size, int) and size > 0:
                return number_choice(state, min(size, state.game.sizes.limit.high))
        return number_choice(state, state.game.sizes.usual_at(4))
    for choice in choices:
        if choice.ref == picked:
            return choice
    return next((choice for choice in choices if choice.name in last_rolled), choices[0])
