"""Rolling: one tap, one roll, saved at once."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from aplomb.rules import AplombError, dice
from aplomb.rules.dice import Die
from aplomb.table import cards, log
from aplomb.table.actions import action
from aplomb.table.actions.setup import check_luck, keep_help
from aplomb.table.attempts import Planner, find_pick
from aplomb.table.game import Pick
from aplomb.table.games import rival_attempt
from aplomb.table.model import Attempt, Challenge, Character, Damage, Roll, Setup
from aplomb.table.state import State, World

# A second tap this soon, in milliseconds, is the same finger bouncing.
BOUNCE = 250


def bounced(state: State, world: World) -> bool:
    last = state.last_roll_tapped
    return last is not None and 0 <= world.tapped - last < BOUNCE


def blank(
    state: State, world: World, attempt: Attempt, pick: Pick | None, who: Character | None
) -> Roll:
    """The next entry of the log, before its dice."""
    known = [*islice(log.newest_first(state.shelf), 1), *state.cards]
    # Rolls made in one millisecond, as a group's are, must still sort in their order.
    at = max([world.now, *(roll.at + 1 for roll in known if 0 <= roll.at - world.now < 1000)])
    return Roll(
        id=log.new_id(at, world.token),
        number=1 + max((roll.number for roll in known), default=0),
        at=at,
        attempt=attempt,
        character=who.id if who else "",
        who=who.name if who else "",
        what=pick.name if pick else "",
        damage=pick.damage if pick else None,
    )


def their_dice(state: State, world: World, challenge: Challenge) -> tuple[Die, ...]:
    if challenge.kind == "assist" and challenge.target is None:
        raise AplombError("First choose the stat of the one who is being helped.")
    return (
        () if challenge.rival is None else state.game.throw(rival_attempt(challenge), world.throw)
    )


def shown(state: State, world: World, rolls: Sequence[Roll]) -> State:
    state = replace(state.at_table(), last_roll_tapped=world.tapped)
    state = state.causing("say", " ".join(map(cards.spoken, rolls))).causing("reveal")
    return state.causing("vibrate") if state.settings.vibrate else state


def dealt(state: State, world: World, rolls: Sequence[Roll], setup: Setup) -> State:
    """Show saved rolls as the cards, and leave `setup` for the next."""
    for roll in rolls:
        if state.seat.aside and roll.attempt.challenge.kind == "assist":
            state = keep_help(state, roll.id)
    ids = tuple(roll.id for roll in rolls)
    state = state.seated(cards=ids, damage="", setup=setup, tried=True)
    return shown(replace(state, deals=state.deals + 1), world, rolls)


def played(state: State, world: World, roll: Roll) -> State:
    """Save the chosen character's roll, and spend what it used."""
    luck, character = roll.attempt.luck, state.character
    if character and luck:
        check_luck(state, luck)
        spent = character.luck_spent + luck
        state = state.saving(replace(character, luck_spent=spent, changed=world.now))
    return dealt(state.saving(roll), world, [roll], Setup())


@action
def roll(state: State, world: World, ref: int | str) -> State:
    if bounced(state, world):
        return state
    pick = find_pick(state, ref)
    attempt = Planner.of(state).attempt(pick)
    theirs = their_dice(state, world, attempt.challenge)
    ours = state.game.throw(attempt, world.throw)
    entry = blank(state, world, attempt, pick, state.character)
    return played(state, world, replace(entry, dice=ours, theirs=theirs))


@action
def roll_group(state: State, world: World, name: str) -> State:
    """Everyone faces the same roll of the other side. LUC, skill and help wait for their owner."""
    if bounced(state, world):
        return state
    setup = state.seat.setup
    planner = Planner.of(state.seated(setup=Setup(setup.adjustment)))
    theirs = their_dice(state, world, planner.challenge)
    rolls = []
    for character in group(state):
        pick = next((each for each in state.game.picks(character) if each.name == name), None)
        if pick is None:
            raise AplombError(f"{character.name} has no roll named {name}.")
        attempt = planner.attempt(pick)
        entry = replace(
            blank(state, world, attempt, pick, character),
            dice=state.game.throw(attempt, world.throw),
            theirs=theirs if attempt.challenge.rival is not None else (),
        )
        state = state.saving(entry)
        rolls.append(entry)
    if not rolls:
        raise AplombError("First choose who rolls.")
    return dealt(state, world, rolls, replace(setup, adjustment=0))


def group(state: State) -> list[Character]:
    """Those who take part in a group roll: everyone in this game who has not been left out."""
    return [
        character
        for character in state.shelf.all(Character)
        if character.game == state.game.key and character.id not in state.choices.left_out
    ]


@action
def roll_damage(
    state: State, world: World, count: int, sides: int, bonus: int, roller: str = ""
) -> State:
    """Plain dice, shown beneath the card. They are the chosen character's unless `roller` says."""
    if bounced(state, world):
        return state
    attempt = Attempt(Challenge(state.game.key, "damage"), adjustment=bonus)
    who = state.shelf.get(Character, roller) or state.character
    entry = blank(state, world, attempt, None, who)
    entry = replace(entry, dice=dice.plain(count, sides, throw=world.throw))
    state = state.saving(entry).seated(damage=entry.id, plain=Damage(count, sides, bonus))
    return shown(state, world, [entry])
