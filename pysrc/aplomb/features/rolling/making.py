"""Making a roll: throwing its dice, saving it at once, and showing its card."""

from collections.abc import Sequence

from aplomb.app import Announce, State, time_after
from aplomb.app.asking import NumberQuestion, ask
from aplomb.features.rolling.choices import find_choice
from aplomb.features.rolling.help import help_results
from aplomb.features.rolling.kinds import roll_kind
from aplomb.features.rolling.planning import current_plan
from aplomb.features.rolling.setup import add_help, check_luck
from aplomb.features.rolling.sheets import TARGETS_SHEET
from aplomb.features.rolling.state import (
    rolls_on_card,
    setup_of,
    setup_owner,
    with_check,
    with_setup,
)
from aplomb.features.rolling.targets import NUMBER_GRID
from aplomb.games import calling, card_text, cards
from aplomb.games.catalogue import kind_of, notation
from aplomb.games.mechanics import RollChoice
from aplomb.model import Attempt, Character, LoggedRoll, Roll, Setup, ShownRolls, number
from aplomb.model.immutable import replace
from aplomb.rules import AplombError, Die, limits
from aplomb.store import log, stamps
from aplomb.store import rolls as saved_rolls

_CARDS_REMEMBERED = 8


def next_log_entry(state: State, earliest: int = 0) -> tuple[str, int, int]:
    """Give the id, the number and the time of the log's next entry.

    Whatever the clock says, it sorts after the newest roll, and no sooner than `earliest`.
    """
    newest = next(log.newest_first(state.records), None)
    earliest = max(earliest, time_after(state, ()))
    roll_id, at = log.next_id_and_time(state.environment.now, earliest, state.environment.token)
    numbers = [roll.number for roll in (newest, *rolls_on_card(state)) if roll]
    return roll_id, max([state.table.last_roll_number, *numbers]) + 1, at


def new_roll(
    state: State,
    attempt: Attempt,
    choice: RollChoice | None,
    character: Character | None,
    earliest: int = 0,
) -> Roll:
    """Make the log's next roll, with no dice yet. It comes after all that it builds on."""
    after = roll_kind(state, attempt).earliest_time(state, [character] if character else [])
    return Roll(
        *next_log_entry(state, max(earliest, after)),
        attempt,
        character=character.id if character else "",
        character_name=character.name if character else "",
        roll_name=choice.name if choice else "",
        foe=bool(character and character.foe),
    )


def throw_their_dice(state: State, attempt: Attempt) -> tuple[Die, ...]:
    """Throw the other side's dice, if they are rolled on this phone.

    This is the first step of a roll, so it also refuses an assistant who has no stat to help.
    """
    challenge = attempt.challenge
    if kind_of(challenge).target_type == "stat" and challenge.target is None:
        raise AplombError("First choose the stat of the one who is being helped.")
    if challenge.rival is None:
        return ()
    return state.game.throw(attempt.rival_attempt, state.environment.throw)


def ask_for_total(state: State, roll: Roll) -> Roll | None:
    """Give a roll the total that its hero's player calls out, or None if this phone is to throw."""
    attempt, sixes = roll.attempt, kind_of(roll.attempt.challenge).sixes_question
    if not state.is_rolled_by_player(roll.character):
        return None
    title = f"{roll.character_name or 'Unnamed'}’s {calling.name_of_total(attempt)}?"
    advice = "Tap the total, with everything added."
    if attempt.size is not None:
        names = filter(None, (roll.roll_name, *(part.name for part in attempt.parts if part.value)))
        advice = f"{', '.join(names) or 'The roll'}: {notation(attempt)}. {advice}"
    if roll.purpose:
        advice = f"{attempt.challenge.label}. {advice}"
    answer = ask(state, NumberQuestion(roll.character, title, advice, NUMBER_GRID, bool(sixes)))
    if answer is None:
        return None
    total = limits.TOTAL.check(answer.number)
    # The total is final. Dice cannot add up to less than 0, so a negative one is an adjustment.
    attempt = replace(attempt, size=None, modifier=0, parts=(), adjustment=min(0, total), aid=None)
    if answer.three_sixes and sixes and True not in sixes.answers(attempt, total):
        raise AplombError(f"Three sixes cannot come to {number(total)}.")
    real = replace(roll.real, entered=True, called=True, total=max(0, total))
    real = replace(real, includes_adjustment=True, three_sixes=answer.three_sixes)
    return replace(roll, attempt=attempt, dice=(), dropped=(), real=real)


def with_dice(state: State, roll: Roll) -> Roll:
    """Give a new roll both sides' dice. Any that a player rolls are asked for, and not thrown."""
    roll = roll_kind(state, roll.attempt).with_their_total(state, roll)
    called = ask_for_total(state, roll)
    theirs = throw_their_dice(state, roll.attempt) if roll.real.their_total is None else ()
    roll = called or replace(roll, dice=state.game.throw(roll.attempt, state.environment.throw))
    return replace(roll, their_dice=theirs)


def save_roll(state: State, roll: LoggedRoll) -> State:
    """Save a new roll, which spends its LUC dice. Refuse if their owner has too few."""
    for character_id, luck in roll.luck_spent.items():
        if character := state.records.get(Character, character_id):
            check_luck(state, character, luck)
    records = saved_rolls.add(state.records, roll)
    state = replace(
        state, records=records, new_rolls=(*state.new_rolls, records.need_roll(roll.id))
    )
    state = state.with_table(last_roll_number=roll.number)
    if isinstance(roll, Roll):
        return state.undoable(*roll_kind(state, roll.attempt).undo_names(roll))
    return state.undoable("roll", f"roll {roll.number}")


def announce_rolls(state: State, rolls: Sequence[LoggedRoll]) -> State:
    """Bring the card into view, read new rolls out for a screen reader, and vibrate if wanted."""
    speech = " ".join(card_text.as_speech(cards.read(roll)) for roll in rolls)
    state = state.back_at_table().with_effect(Announce(speech)).with_effect("scroll_to_card")
    return state.with_effect("vibrate") if state.settings.vibrate else state


def add_shown_card(state: State, card: ShownRolls) -> State:
    """Make this the Roll tab's latest card, and clear any plain dice from beneath it."""
    shown = (*state.table.check.shown, card)
    return with_check(state, shown=shown[-_CARDS_REMEMBERED:], plain_roll="")


def use_up_setup(state: State, roll: Roll, choice: RollChoice | None) -> State:
    """Clear what was set up for a roll, except help that was for another stat.

    If the roll was an assistant's, add its help to the next roll of the one whom they help.
    """
    owner, helping = roll.character or setup_owner(state), state.table.helping
    results = help_results(state, setup_of(state, owner))
    unused = tuple(each.assistant_roll for each in results if not each.applies_to(choice))
    state = with_setup(state, Setup(help=unused), owner)
    if not (helping and cards.read(roll).help_text):
        return state
    if roll.character and roll.character == helping.character:
        raise AplombError(f"{roll.character_name} is the one being helped. Choose an assistant.")
    earlier = help_results(state, setup_of(state, helping.character))
    rollers = (state.records.get(Roll, each.assistant_roll.roll) for each in earlier)
    if roll.character and any(each and each.character == roll.character for each in rollers):
        raise AplombError(f"{roll.character_name} has helped already. Choose another assistant.")
    return add_help(state, roll.id)


def show_cards(state: State, rolls: Sequence[LoggedRoll], party: ShownRolls | None = None) -> State:
    """Show saved rolls as a new card. `party` is that card, if it is a party's."""
    if state.table.fighting:  # the Fight tab finds its own card
        state = with_check(state, plain_roll="")
    else:
        ids = tuple(roll.id for roll in rolls)
        state = add_shown_card(state, party or ShownRolls(ids, state.table.challenge_number))
    return announce_rolls(replace(state, cards_shown=state.cards_shown + 1), rolls)


def remember_stat(state: State, character: Character, choice: RollChoice) -> State:
    """If a skill with no attribute of its own was rolled, note which one went with it."""
    skill = character.skill_named(choice.name.rpartition(" (")[0])
    if not (skill and choice.source) or skill.stat or skill.last_stat == choice.source.stat:
        return state
    saved = state.records.need(Character, character.id)
    noted = replace(skill, last_stat=choice.source.stat)
    rolls = tuple(noted if each.id == skill.id else each for each in saved.rolls)
    edited = stamps.edit(saved, saved, replace(saved, rolls=rolls), state.environment.now)
    return state.with_record(edited)


def finish_roll(state: State, roll: Roll, choice: RollChoice | None) -> State:
    """Take a new roll whose dice have fallen, add any that follow, then save it and show it."""
    roll = roll_kind(state, roll.attempt).follow_outcome(roll, state.environment.throw)
    state = save_roll(state, roll)
    if not state.table.fighting:
        state = use_up_setup(state, roll, choice)
    if choice and state.character:
        state = remember_stat(state, state.character, choice)
    return show_cards(state, [roll])


def roll_check(state: State, ref: int | str, *, is_aimed: bool = False) -> State:
    """Make the roll of the button with this `ref`, or first ask whom it is aimed at."""
    choice = find_choice(state, ref)
    attempt = current_plan(state).attempt(choice)
    if not is_aimed and roll_kind(state, attempt).ask_for_targets(state, attempt):
        return state.with_sheet(TARGETS_SHEET, ref)
    roll = with_dice(state, new_roll(state, attempt, choice, state.character))
    state = finish_roll(state, roll, choice)
    return roll_kind(state, attempt).after_real_dice(state, roll) if roll.real.entered else state


def roll_at_targets(state: State, ref: int | str) -> State:
    return roll_check(state, ref, is_aimed=True)
