"""Rolling: one tap, one roll, saved at once."""

from collections.abc import Sequence
from dataclasses import replace

from aplomb.games import cards
from aplomb.games.catalogue import kind_of
from aplomb.games.mechanics import Pick
from aplomb.model import Attempt, Character, Damage, Logged, PlainRoll, Roll, Setup
from aplomb.model.fields import moment_of
from aplomb.rules import AplombError, Die, dice
from aplomb.store import books
from aplomb.table import log
from aplomb.table.actions.card import struck
from aplomb.table.actions.setup import check_luck, keep_help
from aplomb.table.attempts import find_pick, help_for, plans
from aplomb.table.effects import Say
from aplomb.table.state import State


def next_place(state: State, who: Character | None) -> tuple[str, int, int]:
    """The id, the number and the time of the log's next entry."""
    _, now, token = state.world
    newest = next(log.newest_first(state.shelf), None)
    known = [each.number for each in (newest, *state.cards) if each]
    after = max(moment_of(newest.id) + 1 if newest else 0, who.refilled if who else 0)
    id, at = log.place(now, after, token)
    return id, 1 + max([state.seat.counted, *known]), at


def blank(state: State, attempt: Attempt, pick: Pick | None, who: Character | None) -> Roll:
    """The next entry of the log, before its dice."""
    return Roll(
        *next_place(state, who),
        attempt,
        character=who.id if who else "",
        who=who.name if who else "",
        what=pick.name if pick else "",
        foe=bool(who and who.foe),
    )


def their_dice(state: State, attempt: Attempt) -> tuple[Die, ...]:
    challenge = attempt.challenge
    if kind_of(challenge).aim == "stat" and challenge.target is None:
        raise AplombError("First choose the stat of the one who is being helped.")
    return () if challenge.rival is None else state.game.throw(attempt.theirs, state.world.throw)


def logging(state: State, roll: Logged) -> State:
    """Save a new roll, and spend what it used."""
    for id, (_, luck) in roll.costs.items():
        if who := state.shelf.get(Character, id):
            check_luck(who, luck)
    return replace(state.seated(counted=roll.number), shelf=books.add(state.shelf, roll))


def shown(state: State, rolls: Sequence[Logged]) -> State:
    said = " ".join(cards.spoken(cards.read(roll)) for roll in rolls)
    state = state.at_table().causing(Say(said)).causing("reveal")
    return state.causing("vibrate") if state.settings.vibrate else state


def counted(state: State, rolls: Sequence[Roll]) -> State:
    """Toward the task or contest, if they were rolled for one."""
    ids = tuple(roll.id for roll in rolls if roll.attempt.challenge.needs)
    return state.seated(tally=state.seat.tally + ids) if ids else state


def dealt(state: State, rolls: Sequence[Roll]) -> State:
    """Show saved rolls as the cards. What was set up for their rollers is used up."""
    for roll in rolls:
        who, setup = state.shelf.get(Character, roll.character), state.setup_of(roll.character)
        waiting = (h.id for h in help_for(state, setup, who) if not h.fits(roll.attempt.size))
        state = state.setting_up(Setup(help=tuple(waiting)), roll.character)
        if state.seat.aside and cards.read(roll).gift:
            state = keep_help(state, roll.id)
    ids = tuple(roll.id for roll in rolls)
    state = counted(state, rolls).seated(cards=ids, damage="", tried=True, party=False)
    return shown(replace(state, deals=state.deals + 1), rolls)


def played(state: State, roll: Roll, pick: Pick | None) -> State:
    roll = struck(state, roll)
    state = logging(state, roll)
    if not state.seat.fighting:
        return dealt(state, [roll])
    from aplomb.table.actions import fighting  # not needed at start-up

    return shown(replace(fighting.dealt(state, roll, pick), deals=state.deals + 1), [roll])


def roll(state: State, ref: int | str) -> State:
    pick = find_pick(state, ref)
    attempt = plans(state).attempt(pick)
    theirs = their_dice(state, attempt)
    ours = state.game.throw(attempt, state.world.throw)
    entry = blank(state, attempt, pick, state.character)
    return played(state, replace(entry, dice=ours, theirs=theirs), pick)


def _plain(state: State, thrown: tuple[Die, ...], bonus: int, effect: str) -> State:
    """Shown beneath the card."""
    who = state.character
    entry = PlainRoll(*next_place(state, None), state.game.key, thrown, bonus, effect=effect)
    entry = replace(entry, character=who.id, who=who.name) if who else entry
    return shown(logging(state, entry).seated(damage=entry.id), [entry])


def roll_damage(state: State, damage: Damage) -> State:
    thrown = dice.plain(damage.count, damage.sides, throw=state.world.throw)
    return _plain(state, thrown, damage.bonus, "")


def roll_effect(state: State, name: str, count: int, sides: int, bonus: int) -> State:
    from aplomb.rules.blows import stat_dice  # not needed at start-up

    return _plain(state, stat_dice(count, sides, state.world.throw), bonus, name)
