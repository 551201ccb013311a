"""Rolling: one tap, one roll, saved at once."""

from collections.abc import Sequence
from dataclasses import replace

from aplomb.games import cards
from aplomb.games.catalogue import kind_of
from aplomb.games.mechanics import Pick
from aplomb.model import Attempt, Character, Damage, Logged, PlainRoll, Roll, Setup
from aplomb.model.fields import moment_of
from aplomb.model.seat import ShownRolls
from aplomb.rules import AplombError, Die, dice
from aplomb.store import rolls as saved_rolls
from aplomb.table import log
from aplomb.table.actions.card import struck
from aplomb.table.actions.setup import check_luck, keep_help
from aplomb.table.attempts import find_pick, help_for, plans
from aplomb.table.effects import Say
from aplomb.table.state import State

_CARDS_REMEMBERED = 8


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
    for id, luck in roll.luck_spent.items():
        if who := state.shelf.get(Character, id):
            check_luck(who, luck)
    shelf, new_rolls = saved_rolls.add(state.shelf, roll), (*state.new_rolls, roll)
    state = replace(state.seated(counted=roll.number), shelf=shelf, new_rolls=new_rolls)
    name = "roll"
    if isinstance(roll, Roll) and kind_of(roll.attempt.challenge).fights:
        name = kind_of(roll.attempt.challenge).name.lower() if roll.attempt.blow else "defence"
    if name == "roll":
        return state.undoable(name, f"roll {roll.number}")
    whose = f"{roll.who}’s" if roll.who else "the"
    return state.undoable(name, f"{whose} {name}, roll {roll.number}")


def shown(state: State, rolls: Sequence[Logged]) -> State:
    said = " ".join(cards.spoken(cards.read(roll)) for roll in rolls)
    state = state.at_table().causing(Say(said)).causing("reveal")
    return state.causing("vibrate") if state.settings.vibrate else state


def put_on_show(state: State, card: ShownRolls) -> State:
    return state.seated(shown=(*state.seat.shown, card)[-_CARDS_REMEMBERED:], damage="")


def use_up_setup(state: State, roll: Roll, pick: Pick | None) -> State:
    """Clear what was set up for a roll. Help for another stat goes on waiting."""
    who, setup = state.shelf.get(Character, roll.character), state.setup_of(roll.character)
    waiting = [each.help for each in help_for(state, setup, who) if not each.fits(pick)]
    state = state.setting_up(Setup(help=tuple(waiting)), roll.character)
    return keep_help(state, roll.id) if state.seat.aside and cards.read(roll).gift else state


def dealt(state: State, rolls: Sequence[Roll], *, party: bool = False) -> State:
    """Show saved rolls as a new card."""
    if state.seat.fighting:
        state = state.seated(damage="")
    else:
        ids = tuple(roll.id for roll in rolls)
        state = put_on_show(state, ShownRolls(ids, state.seat.asked, party))
    return shown(replace(state, deals=state.deals + 1), rolls)


def played(state: State, roll: Roll, pick: Pick | None) -> State:
    roll = struck(roll, state.world.throw)
    state = logging(state, roll)
    return dealt(state if state.seat.fighting else use_up_setup(state, roll, pick), [roll])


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
