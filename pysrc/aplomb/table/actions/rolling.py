"""Rolling: one tap, one roll, saved at once."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from aplomb.games import cards
from aplomb.games.catalogue import kind_of
from aplomb.games.mechanics import Pick
from aplomb.model import Attempt, Character, Damage, Logged, PlainRoll, Roll, Setup
from aplomb.rules import AplombError, Die, dice
from aplomb.table import log
from aplomb.table.actions.setup import check_luck, keep_help
from aplomb.table.attempts import Planner, find_pick
from aplomb.table.effects import Say
from aplomb.table.state import State


def _next_place(state: State) -> tuple[str, int, int]:
    """The id, the number and the time of the log's next entry."""
    known, now = [*islice(log.newest_first(state.shelf), 1), *state.cards], state.world.now
    # Rolls made in one millisecond, as a group's are, must still sort in their order.
    at = max([now, *(roll.at + 1 for roll in known if 0 <= roll.at - now < 1000)])
    number = 1 + max((roll.number for roll in known), default=0)
    return log.new_id(at, state.world.token), number, at


def blank(state: State, attempt: Attempt, pick: Pick | None, who: Character | None) -> Roll:
    """The next entry of the log, before its dice."""
    return Roll(
        *_next_place(state),
        attempt,
        character=who.id if who else "",
        who=who.name if who else "",
        what=pick.name if pick else "",
        damage=pick.damage if pick else None,
    )


def their_dice(state: State, attempt: Attempt) -> tuple[Die, ...]:
    challenge = attempt.challenge
    if kind_of(challenge).aim == "stat" and challenge.target is None:
        raise AplombError("First choose the stat of the one who is being helped.")
    return () if challenge.rival is None else state.game.throw(attempt.theirs, state.world.throw)


def shown(state: State, rolls: Sequence[Logged]) -> State:
    said = " ".join(cards.spoken(cards.read(roll)) for roll in rolls)
    state = state.at_table().causing(Say(said)).causing("reveal")
    return state.causing("vibrate") if state.settings.vibrate else state


def dealt(state: State, rolls: Sequence[Roll], setup: Setup) -> State:
    """Show saved rolls as the cards, and leave `setup` for the next."""
    for roll in rolls:
        if state.seat.aside and cards.read(roll).gift:
            state = keep_help(state, roll.id)
    ids = tuple(roll.id for roll in rolls)
    state = state.seated(cards=ids, damage="", setup=setup, tried=True)
    return shown(replace(state, deals=state.deals + 1), rolls)


def played(state: State, roll: Roll) -> State:
    """Save the chosen character's roll, and spend what it used."""
    luck, character = roll.attempt.luck, state.character
    if character and luck:
        check_luck(state, luck)
        spent = character.luck_spent + luck
        state = state.saving(replace(character, luck_spent=spent, changed=state.world.now))
    return dealt(state.saving(roll), [roll], Setup())


def roll(state: State, ref: int | str) -> State:
    pick = find_pick(state, ref)
    attempt = Planner.of(state).attempt(pick)
    theirs = their_dice(state, attempt)
    ours = state.game.throw(attempt, state.world.throw)
    entry = blank(state, attempt, pick, state.character)
    return played(state, replace(entry, dice=ours, theirs=theirs))


def roll_group(state: State, name: str) -> State:
    """Everyone faces the same roll of the other side. LUC, skill and help wait for their owner."""
    setup = state.seat.setup
    planner = Planner.of(state.seated(setup=Setup(setup.adjustment)))
    theirs = their_dice(state, planner.attempt(None))
    rolls = []
    for character in group(state):
        pick = next((each for each in state.game.picks(character) if each.name == name), None)
        if pick is None:
            raise AplombError(f"{character.name} has no roll named {name}.")
        attempt = planner.attempt(pick)
        entry = replace(
            blank(state, attempt, pick, character),
            dice=state.game.throw(attempt, state.world.throw),
            theirs=theirs if attempt.challenge.rival is not None else (),
        )
        state = state.saving(entry)
        rolls.append(entry)
    if not rolls:
        raise AplombError("First choose who rolls.")
    return dealt(state, rolls, replace(setup, adjustment=0))


def group(state: State) -> list[Character]:
    """Those who take part in a group roll: everyone in this game who has not been left out."""
    return [
        character
        for character in state.shelf.all(Character)
        if character.game == state.game.key and character.id not in state.choices.left_out
    ]


def roll_damage(state: State, damage: Damage, roller: str) -> State:
    """Plain dice, shown beneath the card. They are the chosen character's unless `roller` says."""
    who = state.shelf.get(Character, roller) or state.character
    thrown = dice.plain(damage.count, damage.sides, throw=state.world.throw)
    entry = PlainRoll(*_next_place(state), state.game.key, thrown, damage.bonus)
    entry = replace(entry, character=who.id, who=who.name) if who else entry
    return shown(state.saving(entry).seated(damage=entry.id, plain=damage), [entry])
