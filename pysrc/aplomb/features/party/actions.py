"""Rolling a party check for every hero on this phone, and fixing or deleting it as a whole."""

from aplomb.app import Announce, State
from aplomb.features.party import results
from aplomb.features.party.state import with_party
from aplomb.features.rolling.cards import delete_rolls, save_and_regrade
from aplomb.features.rolling.fixing import with_target
from aplomb.features.rolling.making import (
    ask_for_total,
    new_roll,
    remember_stat,
    save_roll,
    show_cards,
    throw_their_dice,
    use_up_setup,
)
from aplomb.features.rolling.planning import plan_check
from aplomb.features.rolling.state import (
    rolls_on_card,
    setup_of,
    shown_card,
    with_check,
)
from aplomb.games import cards
from aplomb.games.calls import Call
from aplomb.games.mechanics import RollChoice
from aplomb.model import Attempt, Challenge, Character, Roll, ShownRolls
from aplomb.model.immutable import replace
from aplomb.rules import AplombError, limits

PARTY_SIZE = limits.Limit("The number of rollers in a party check", 1, 40)


def is_able_to_roll(state: State, hero: Character) -> bool:
    """Say whether a hero is conscious, as far as this phone knows."""
    if not (state.settings.counts_health and state.game.has_fights):
        return True
    return not state.game.combat.health.health_of(hero).is_down


def taking_part(state: State) -> list[Character]:
    """List the heroes who roll in a party check."""
    chosen = [hero for hero in state.heroes if hero.id not in state.table.party.left_out]
    return [hero for hero in chosen if is_able_to_roll(state, hero)]


def set_taking_part(state: State, character_id: str, takes_part: bool) -> State:
    """Include a hero in party checks or leave them out, and forget any who have been deleted."""
    other_ids = {character.id for character in state.records.all(Character)} - {character_id}
    left_out = [each for each in state.table.party.left_out if each in other_ids]
    if not takes_part:
        left_out.append(character_id)
    return with_party(state, left_out=tuple(left_out))


def adjust_everyone(state: State, adjustment: int) -> State:
    """Set the adjustment that every hero adds to the next party check."""
    return with_party(state, adjustment=adjustment)


def plan_party_rolls(state: State, call: Call) -> list[tuple[Character, RollChoice, Attempt]]:
    """Work out what each hero would roll, with their own setup and everyone's adjustment."""
    shared_adjustment = state.table.party.adjustment
    plans = []
    for hero in taking_part(state):
        choice = results.choice_in_party(state.game, hero, state.heroes, call)
        setup = setup_of(state, hero.id)
        setup = replace(setup, adjustment=setup.adjustment + shared_adjustment)
        plans.append((hero, choice, plan_check(state, setup, hero).attempt(choice)))
    return plans


def _say_result(rolls: list[Roll]) -> Announce:
    """Make the effect that reads the party's result out to a screen reader."""
    result = results.party_result([cards.read(roll) for roll in rolls])
    return Announce(f"{result.headline}. {result.detail}")


def roll_party(state: State, call: Call) -> State:
    """Roll for every hero who takes part, or ask their player for the total.

    If another side rolls, it rolls once against them all.
    """
    plans = plan_party_rolls(state, call)
    if not plans:
        raise AplombError("First choose who rolls.")
    PARTY_SIZE.check(len(plans))
    _, _, first_attempt = plans[0]
    their_dice = throw_their_dice(state, first_attempt)
    rolls = []
    for hero, choice, attempt in plans:
        roll = replace(new_roll(state, attempt, choice, hero), their_dice=their_dice)
        called = ask_for_total(state, roll)
        roll = called or replace(roll, dice=state.game.throw(attempt, state.environment.throw))
        state = use_up_setup(save_roll(state, roll), roll, choice)
        state = remember_stat(state, hero, choice)
        rolls.append(roll)
    state = adjust_everyone(state, 0).with_table(fighting=False)
    ids, challenge = tuple(roll.id for roll in rolls), first_attempt.challenge
    card = ShownRolls(ids, state.table.challenge_number, True, challenge, call.title)
    state = show_cards(state, rolls, card).undoable("party", "the party check")
    return state.with_effect(_say_result(rolls))


def party_challenge(state: State) -> Challenge:
    """Give what the party on the card rolled against, or refuse if their rolls are all gone."""
    rolls = rolls_on_card(state)
    if not rolls:
        raise AplombError("That party check is no longer on this phone.")
    return shown_card(state).challenge or rolls[0].attempt.challenge


def change_card(state: State, card: ShownRolls) -> State:
    """Put this in place of the card that is on show."""
    old = shown_card(state)
    return with_check(
        state, shown=tuple(card if each == old else each for each in state.table.check.shown)
    )


def fix_party_target(state: State, target: int | None) -> State:
    """Grade every roll on the party's card against another target."""
    for roll in rolls_on_card(state):
        if cards.read(roll).target != target:
            state = save_and_regrade(state, with_target(state, roll, target))
    state = change_card(
        state, replace(shown_card(state), challenge=rolls_on_card(state)[0].attempt.challenge)
    )
    # The party's result is announced in place of anything that was said of each roll.
    state = replace(state, sheets=(), effects=(_say_result(rolls_on_card(state)),), notice=None)
    return state.undoable("fix", "the fix to the party check")


def delete_party_check(state: State) -> State:
    return delete_rolls(state, [roll.id for roll in rolls_on_card(state)], "The party check")
