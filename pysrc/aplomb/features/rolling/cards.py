"""Changing a card after its dice have fallen: claiming its CP, saving a fix, deleting it."""

from collections.abc import Sequence

from aplomb.app import Announce, State, Tap, do, go_back
from aplomb.app.asking import with_answers_so_far
from aplomb.features.rolling.kinds import roll_kind
from aplomb.features.rolling.setup import return_unused_help
from aplomb.features.rolling.sheets import FIX_DIE_SHEET
from aplomb.features.rolling.state import setup_of
from aplomb.games import card_text, cards, real_dice
from aplomb.model import SETUP_LISTS, Character, LoggedRoll, Roll, Setup, plural
from aplomb.model.immutable import replace
from aplomb.rules.dice import Throw
from aplomb.store import changes, encoding, rolls, schema
from aplomb.store.undo import reverting


def save_change(state: State, roll: LoggedRoll) -> State:
    """Save a changed roll in place of the old one, as a fix that can be undone."""
    state = return_unused_help(state, state.records.need_roll(roll.id), roll)
    state = replace(state, records=rolls.change(state.records, roll, state.environment.now))
    return state.undoable("fix", f"the fix to roll {roll.number}")


def claim_points(state: State, roll_id: str, wanted: bool, by_defender: bool = False) -> State:
    """Claim the character points (CP) that a roll's outcome offers, or give them back."""
    roll = state.records.need(Roll, roll_id)
    state = save_change(state, roll.with_claim(by_defender, wanted))
    verb = "claiming" if wanted else "giving back"
    return state.undoable("claim", f"{verb} roll {roll.number}’s CP")


def save_and_regrade(state: State, roll: Roll, throw_all: bool = False) -> State:
    """Save a fixed roll. Any further dice, and any claim of CP, follow its new outcome."""
    old_claim = cards.read(state.records.need(Roll, roll.id)).points_claimed
    kind = roll_kind(state, roll.attempt)
    roll = kind.follow_outcome(roll, state.environment.throw, throw_all=throw_all)
    card = cards.read(roll)
    state = save_change(state, roll).with_effect(Announce(card_text.as_speech(card)))
    if card.points_claimed == old_claim:
        return state
    return state.with_notice(
        f"The claim on this card went from {old_claim} CP to {card.points_claimed}."
    )


def try_with_real_dice(
    state: State, fix: Tap, faces: tuple[int, ...], *, throw_rest: bool
) -> State | real_dice.NextDie:
    """Run a fix, using these faces for any dice that it throws.

    If it needs more dice than that, give the next one to ask for; or with `throw_rest`, let the
    phone throw them.
    """

    def run(throw: Throw) -> State:
        fixed = fix.run(replace(state, environment=state.environment._replace(throw=throw)))
        return replace(fixed, environment=state.environment)

    return real_dice.replay(run, faces, state.environment.throw if throw_rest else None)


def _fix_or_ask(
    state: State, fix: Tap, faces: tuple[int, ...], *, throw_rest: bool = False
) -> State:
    """Make a fix if these faces are enough for it. Otherwise ask for the next real die."""
    fix = do(with_answers_so_far(state, fix.run))  # it runs again for each die
    result = try_with_real_dice(state, fix, faces, throw_rest=throw_rest)
    if isinstance(result, real_dice.NextDie):
        return state.with_sheet(FIX_DIE_SHEET, fix, faces)
    return result


def run_fix(state: State, roll_id: str, fix: Tap, *, adds_to_pool: bool = False) -> State:
    """Make a fix. On a card of real dice, any die that it needs is asked for and never thrown.

    With a total that was called out, only the pool is the player's, and other dice are thrown here.
    """
    real = state.records.need(Roll, roll_id).real
    if real.entered and (adds_to_pool or not real.called):
        return _fix_or_ask(state, fix, ())
    return fix.run(state)


def enter_fix_die(state: State, fix: Tap, faces: tuple[int, ...], face: int) -> State:
    """Take the face of the real die that a fix has asked for, and try the fix again."""
    return _fix_or_ask(go_back(state), fix, (*faces, face))


def throw_fix_dice(state: State, fix: Tap, faces: tuple[int, ...]) -> State:
    """Finish a fix by letting the phone throw the dice that it still needs."""
    return _fix_or_ask(go_back(state), fix, faces, throw_rest=True)


def _has_newer_setup(state: State, path: list[str]) -> bool:
    """Say whether a character has something new set up, which an old setup must not replace.

    `path` names a field of the table in an undo entry: one of `SETUP_LISTS`, and then the game and
    the character's id with a space between them.
    """
    _, _, character_id = path[1].partition(" ")
    if path[0] == "setups":  # help that was for another stat has only been left over
        return replace(setup_of(state, character_id), help=()) != Setup()
    return changes.has_item(schema.encode(state.table), *path[:2])


def _give_back_setup(state: State, deleted_ids: Sequence[str]) -> State:
    """If the deleted rolls were the latest, give back the help and adjustments that they used.

    The undo history knows what those were.
    """
    prefix = encoding.key_prefix(Roll)
    deleted_keys = {prefix + roll_id for roll_id in deleted_ids}
    for entry in reversed(state.history):
        created_keys = {
            key
            for key, earlier in entry.reversals.items()
            if earlier is None and key.startswith(prefix)
        }
        if not created_keys <= deleted_keys:  # this action made a roll that still stands
            break
        if created_keys:
            setups = [
                (path, value)
                for path, value in entry.table
                if path[0] in SETUP_LISTS and not _has_newer_setup(state, path)
            ]
            table = reverting.earlier_table(state.table, entry._replace(table=setups))
            state = replace(state, table=table)
    return state


def _describe_refunds(before: Character, after: Character) -> list[str]:
    """Say what deleting rolls has done to a character's CP and LUC."""
    sentences = []
    if points := before.points - after.points:
        sentences.append(f"{before.title} gives back {points} CP.")
    if after.points < 0 <= before.points:
        sentences.append(f"They had spent those, and now owe {-after.points}.")
    if luck := before.luck_spent - after.luck_spent:
        sentences.append(f"{before.title} gets {plural(luck, 'LUC die', 'LUC dice')} back.")
    return sentences


def delete_rolls(state: State, roll_ids: Sequence[str], name: str) -> State:
    """Delete rolls, and say what that gives back. `name` starts a sentence, as in "Roll 3"."""
    records = state.records
    for roll_id in roll_ids:
        records = rolls.delete(records, records.need_roll(roll_id), state.environment.now)
    sentences = [f"{name} is deleted."]
    for character in state.records.all(Character):
        sentences += _describe_refunds(character, records.need(Character, character.id))
    after = _give_back_setup(replace(state, sheets=(), records=records), roll_ids)
    if after.table.check.setups != state.table.check.setups:
        sentences.append("What was set up for it is back.")
    after = after.with_notice(" ".join(sentences))
    return after.undoable("delete", f"deleting {name[0].lower()}{name[1:]}")


def delete_roll(state: State, roll_id: str) -> State:
    return delete_rolls(state, [roll_id], f"Roll {state.records.need_roll(roll_id).number}")
