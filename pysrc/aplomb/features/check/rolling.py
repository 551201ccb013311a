"""Rolling: one tap, one roll, saved at once."""

from collections.abc import Sequence
from dataclasses import replace

from aplomb.app.effects import Say
from aplomb.app.state import State
from aplomb.features.check.cards import roll_damage
from aplomb.features.check.planning import current_planner, find_choice, help_results
from aplomb.features.check.setup import add_help, check_luck
from aplomb.features.check.state import rolls_on_card, setup_of, with_check, with_setup
from aplomb.games import cards
from aplomb.games.catalogue import kind_of
from aplomb.games.mechanics import RollChoice
from aplomb.model.attempts import Attempt, DamageFormula
from aplomb.model.characters import Character
from aplomb.model.fields import time_of_id
from aplomb.model.rolls import DamageRoll, EffectRoll, LoggedRoll, Roll
from aplomb.model.setups import Setup, ShownRolls
from aplomb.rules import AplombError, Die, combat, dice
from aplomb.store import log
from aplomb.store import rolls as saved_rolls

_CARDS_REMEMBERED = 8


def next_log_entry(state: State, character: Character | None) -> tuple[str, int, int]:
    """The id, the number and the time of the log's next entry."""
    _, now, token = state.environment
    newest = next(log.newest_first(state.records), None)
    known = [each.number for each in (newest, *rolls_on_card(state)) if each]
    after = max(time_of_id(newest.id) + 1 if newest else 0, character.refilled if character else 0)
    record_id, at = log.next_id_and_time(now, after, token)
    return record_id, 1 + max([state.table.last_roll_number, *known]), at


def new_roll(
    state: State, attempt: Attempt, choice: RollChoice | None, character: Character | None
) -> Roll:
    """The next entry of the log, before its dice."""
    return Roll(
        *next_log_entry(state, character),
        attempt,
        character=character.id if character else "",
        character_name=character.name if character else "",
        roll_name=choice.name if choice else "",
        foe=bool(character and character.foe),
    )


def throw_their_dice(state: State, attempt: Attempt) -> tuple[Die, ...]:
    challenge = attempt.challenge
    if kind_of(challenge).target_type == "stat" and challenge.target is None:
        raise AplombError("First choose the stat of the one who is being helped.")
    return (
        ()
        if challenge.rival is None
        else state.game.throw(attempt.rival_attempt, state.environment.throw)
    )


def save_roll(state: State, roll: LoggedRoll) -> State:
    """Save a new roll, and spend what it used."""
    for record_id, luck in roll.luck_spent.items():
        if character := state.records.get(Character, record_id):
            check_luck(character, luck)
    records, new_rolls = saved_rolls.add(state.records, roll), (*state.new_rolls, roll)
    state = replace(
        state.with_table(last_roll_number=roll.number), records=records, new_rolls=new_rolls
    )
    name = "roll"
    if isinstance(roll, Roll) and kind_of(roll.attempt.challenge).is_for_fights:
        name = kind_of(roll.attempt.challenge).name.lower() if roll.attempt.attack else "defence"
    if name == "roll":
        return state.undoable(name, f"roll {roll.number}")
    whose = f"{roll.character_name}’s" if roll.character_name else "the"
    return state.undoable(name, f"{whose} {name}, roll {roll.number}")


def announce_rolls(state: State, rolls: Sequence[LoggedRoll]) -> State:
    said = " ".join(cards.as_speech(cards.read(roll)) for roll in rolls)
    state = state.back_at_table().with_effect(Say(said)).with_effect("scroll_to_card")
    return state.with_effect("vibrate") if state.settings.vibrate else state


def put_on_show(state: State, card: ShownRolls) -> State:
    return with_check(
        state, shown=(*state.table.check.shown, card)[-_CARDS_REMEMBERED:], plain_roll=""
    )


def use_up_setup(state: State, roll: Roll, choice: RollChoice | None) -> State:
    """Clear what was set up for a roll. Help for another stat goes on waiting."""
    character, setup = state.records.get(Character, roll.character), setup_of(state, roll.character)
    waiting = [each.help for each in help_results(state, setup, character) if not each.fits(choice)]
    state = with_setup(state, Setup(help=tuple(waiting)), roll.character)
    return (
        add_help(state, roll.id)
        if state.table.check.suspended and cards.read(roll).help_text
        else state
    )


def show_cards(state: State, rolls: Sequence[Roll], *, party: bool = False) -> State:
    """Show saved rolls as a new card."""
    if state.table.fighting:
        state = with_check(state, plain_roll="")
    else:
        ids = tuple(roll.id for roll in rolls)
        state = put_on_show(state, ShownRolls(ids, state.table.challenge_number, party))
    return announce_rolls(replace(state, cards_shown=state.cards_shown + 1), rolls)


def finish_roll(state: State, roll: Roll, choice: RollChoice | None) -> State:
    roll = roll_damage(roll, state.environment.throw)
    state = save_roll(state, roll)
    return show_cards(state if state.table.fighting else use_up_setup(state, roll, choice), [roll])


def roll_check(state: State, ref: int | str) -> State:
    choice = find_choice(state, ref)
    attempt = current_planner(state).attempt(choice)
    theirs = throw_their_dice(state, attempt)
    ours = state.game.throw(attempt, state.environment.throw)
    entry = new_roll(state, attempt, choice, state.character)
    return finish_roll(state, replace(entry, dice=ours, their_dice=theirs), choice)


def _finish_plain_roll(state: State, roll: DamageRoll | EffectRoll) -> State:
    """Save a roll of plain dice as the chosen character's, and show it beneath the card."""
    if character := state.character:
        roll = replace(roll, character=character.id, character_name=character.name)
    return announce_rolls(with_check(save_roll(state, roll), plain_roll=roll.id), [roll])


def roll_plain_dice(state: State, damage: DamageFormula) -> State:
    thrown = dice.plain(damage.count, damage.sides, throw=state.environment.throw)
    roll = DamageRoll(*next_log_entry(state, None), state.game.key, thrown, damage.bonus)
    return _finish_plain_roll(state, roll)


def roll_effect(state: State, name: str, count: int, sides: int, bonus: int) -> State:

    thrown = combat.roll_stat_dice(count, sides, state.environment.throw)
    roll = EffectRoll(*next_log_entry(state, None), state.game.key, thrown, bonus, name=name)
    return _finish_plain_roll(state, roll)
