"""Changing a card after its dice have fallen: claiming its CP, saving a fix, deleting it."""

from collections.abc import Sequence
from dataclasses import replace

from aplomb.app.effects import Say
from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.app.taps import Tap
from aplomb.features.check.sheets import FIX_DIE_SHEET
from aplomb.features.check.state import setup_of
from aplomb.games import cards, real_dice
from aplomb.games.catalogue import GAMES
from aplomb.model.characters import Character
from aplomb.model.rolls import LoggedRoll, Roll
from aplomb.model.setups import Setup
from aplomb.model.words import plural
from aplomb.rules.dice import Throw
from aplomb.store import encoding, history, rolls


def _is_set_up_afresh(state: State, path: list[str]) -> bool:
    """Say whether the character whom a field of the seat names has something new set up."""
    game, _, character = path[1].partition(" ")
    if path[0] == "attacks":
        return any(
            (each.game, each.character) == (game, character) for each in state.table.fight.attacks
        )
    return replace(setup_of(state, character), help=()) != Setup()


def give_back_setup(state: State, deleted: set[str]) -> State:
    """If the deleted rolls were the latest, give back the help and adjustments that they used."""
    deleted_keys = {encoding.key_prefix(Roll) + roll_id for roll_id in deleted}
    for entry in reversed(state.history):
        made = {
            key
            for key, way_back in entry.records.items()
            if way_back is None and key.startswith(encoding.key_prefix(Roll))
        }
        if not made <= deleted_keys:
            break
        if made:
            setups = [
                (path, value)
                for path, value in entry.table
                if path[0] in ("setups", "attacks") and not _is_set_up_afresh(state, path)
            ]
            state = replace(
                state, table=history.earlier_seat(state.table, entry._replace(table=setups))
            )
    return state


def save_change(state: State, roll: LoggedRoll) -> State:
    state = replace(state, records=rolls.change(state.records, roll, state.environment.now))
    return state.undoable("fix", f"the fix to roll {roll.number}")


def claim_points(state: State, roll_id: str, wanted: bool) -> State:
    roll = state.records.need(Roll, roll_id)
    state = save_change(state, replace(roll, claimed=wanted))
    return state.undoable(
        "claim", f"{'claiming' if wanted else 'giving back'} roll {roll.number}’s CP"
    )


def roll_damage(roll: Roll, throw: Throw, *, throw_all: bool = False) -> Roll:
    """With the dice that a hit needs. After real dice, its damage waits to be entered."""
    attack, damage_dice = roll.attempt.attack, roll.damage_dice
    if attack is None:
        return roll
    lacks_luck = (
        len(damage_dice.luck_dice) < attack.damage_luck
        or len(damage_dice.defender_luck_dice) < attack.defender_luck
    )
    throw = real_dice.for_purpose(throw, "LUC" if lacks_luck else "the Critical Hit’s condition")
    combat, tier = GAMES[roll.attempt.challenge.game].combat, cards.read(roll).tier
    return combat.roll_damage(roll, tier, throw, wait=roll.entered and not throw_all)


def save_and_regrade(state: State, roll: Roll, throw_all: bool = False) -> State:
    """Save a fixed roll. Its damage, and a claim that has been made, follow its new outcome."""
    was = cards.read(state.records.need(Roll, roll.id)).points_claimed
    roll = roll_damage(roll, state.environment.throw, throw_all=throw_all)
    card = cards.read(roll)
    state = save_change(state, roll).with_effect(Say(cards.as_speech(card)))
    if card.points_claimed == was:
        return state
    return state.with_notice(f"The claim on this card went from {was} CP to {card.points_claimed}.")


def try_with_real_dice(
    state: State, change: Tap, faces: tuple[int, ...], *, finish: bool
) -> State | real_dice.NextDie:
    """Try a fix with these faces for the dice that it needs. With `finish`, throw the rest."""

    def run(throw: Throw) -> State:
        fixed = change.run(replace(state, environment=state.environment._replace(throw=throw)))
        return replace(fixed, environment=state.environment)

    return real_dice.replay(run, faces, state.environment.throw if finish else None)


def _fix_or_ask(
    state: State, change: Tap, faces: tuple[int, ...], *, finish: bool = False
) -> State:
    result = try_with_real_dice(state, change, faces, finish=finish)
    return (
        state.with_sheet(FIX_DIE_SHEET, change, faces)
        if isinstance(result, real_dice.NextDie)
        else result
    )


def run_fix(state: State, roll_id: str, change: Tap) -> State:
    """Make a fix. On a card of real dice, any die that it needs is asked for and never thrown."""
    return (
        _fix_or_ask(state, change, ())
        if state.records.need(Roll, roll_id).entered
        else change.run(state)
    )


def enter_fix_die(state: State, change: Tap, faces: tuple[int, ...], face: int) -> State:
    return _fix_or_ask(go_back(state), change, (*faces, face))


def throw_fix_dice(state: State, change: Tap, faces: tuple[int, ...]) -> State:
    return _fix_or_ask(go_back(state), change, faces, finish=True)


def _what_returns(before: Character, after: Character) -> list[str]:
    told = []
    if points := before.points - after.points:
        told.append(f"{before.title} gives back {points} CP.")
    if luck := before.luck_spent - after.luck_spent:
        told.append(f"{before.title} gets {plural(luck, 'LUC die', 'LUC dice')} back.")
    return told


def delete_rolls(state: State, roll_ids: Sequence[str], name: str) -> State:
    """`name` is what they are called, at the start of a sentence."""
    records = state.records
    for roll_id in roll_ids:
        records = rolls.delete(records, records.need_roll(roll_id), state.environment.now)
    told = [f"{name} is deleted."]
    for before in state.records.all(Character):
        told += _what_returns(before, records.need(Character, before.id))
    after = give_back_setup(replace(state, sheets=(), records=records), set(roll_ids))
    if after.table.check.setups != state.table.check.setups:
        told.append("What was set up for it is back.")
    return after.with_notice(" ".join(told)).undoable(
        "delete", f"deleting {name[0].lower()}{name[1:]}"
    )


def delete_roll(state: State, record_id: str) -> State:
    return delete_rolls(state, [record_id], f"Roll {state.records.need_roll(record_id).number}")
