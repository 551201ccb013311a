"""Who is in the fight, on whom, with what: from there to the attack that a tap would make."""

from dataclasses import replace
from typing import NamedTuple

from aplomb.games import cards
from aplomb.games.game import Game
from aplomb.games.mechanics import Order, Pick
from aplomb.model import Attempt, Blow, Challenge, Character, Roll, Settings, Setup
from aplomb.model.fight import DEFENDING, SPOKEN, Fight, Fighter
from aplomb.table.state import State


def fight_of(state: State) -> Fight:
    return state.shelf.own(Fight, f"{state.game.key}-")


def everyone(state: State) -> list[Character]:
    return [who for who in state.shelf.all(Character) if who.game == state.game.key]


def cast(state: State) -> list[Character]:
    """In their order. Whoever has no place in it yet comes last."""
    places = {place.id: index for index, place in enumerate(fight_of(state).order)}
    present = (who for who in everyone(state) if not who.out)
    return sorted(present, key=lambda who: places.get(who.id, len(places)))


def targets(actor: Character | None, people: list[Character]) -> list[Character]:
    """The other side first, and each side in the order of the cast list, so that none moves."""
    foe = bool(actor and actor.foe)
    others = (who for who in people if not actor or who.id != actor.id)
    return sorted(others, key=lambda who: (who.foe == foe, who.id))


def target_of(state: State, fighter: Fighter) -> Character | None:
    """Whom they last attacked, if still there; else the first of the other side; else a number."""
    if fighter.target in (SPOKEN, DEFENDING):
        return None
    known, actor = state.shelf.get(Character, fighter.target), state.character
    if known and not known.out and known.game == state.game.key:
        return known
    found = targets(actor, cast(state))
    return found[0] if found and found[0].foe != bool(actor and actor.foe) else None


def picks(state: State) -> list[Pick]:
    """Nothing for someone with no weapon: the plain buttons serve them."""
    who, combat = state.character, state.game.combat
    if who is None or not (weapons := combat.weapons(who)):
        return []
    spoken = target_of(state, fight_of(state).fighter(who.id)) is None
    return [*weapons, *filter(None, [combat.defence(who) if spoken else None])]


def stumble(state: State, fighter: Fighter) -> int:
    """Read from the roll, so that fixing it puts them back on their feet."""
    roll = state.shelf.get(Roll, fighter.fumble)
    return state.game.combat.stumble(cards.read(roll).tier) if roll else 0


def landing_on(blow: Blow, target: Character, fighter: Fighter) -> Blow:
    blow = replace(blow, armour=target.armour, target=target.id, whom=target.title, ward=0)
    return replace(blow, hero=not target.foe, stunned=fighter.stunned)


class Planner(NamedTuple):
    game: Game
    fight: Fight
    fighter: Fighter
    target: Character | None
    settings: Settings
    guard: int

    @staticmethod
    def of(state: State) -> "Planner":
        fight = fight_of(state)
        fighter = fight.fighter(state.roller)
        target = target_of(state, fighter)
        guard = stumble(state, fight.fighter(target.id)) if target else 0
        return Planner(state.game, fight, fighter, target, state.settings, guard)

    def attempt(self, pick: Pick | None) -> Attempt:
        game, combat, fighter, target = self.game, self.game.combat, self.fighter, self.target
        if combat.defend and (
            pick.kind == combat.defend if pick and pick.kind else fighter.target == DEFENDING
        ):
            order = Order(pick, Setup(fighter.once.adjustment), self.settings, ())
            return game.attempt(Challenge(game.key, combat.defend), order)
        blow = (pick and pick.blow) or combat.blow(self.fight.weapon or combat.new_weapon())
        stance = fighter.kept.plus(fighter.once)
        if blow.damage:
            blow = replace(blow, power=stance.power, luck=fighter.damage_luck)
        challenge = Challenge(game.key, combat.attack, fighter.number)
        if target:
            blow = landing_on(blow, target, self.fight.fighter(target.id))
            challenge = combat.aimed(blow, target, blow.stunned, self.guard)
        order = Order(pick, Setup(stance.adjustment, luck=fighter.luck), self.settings, ())
        attempt = game.attempt(challenge, order)
        return replace(attempt, parts=attempt.parts + stance.parts, blow=blow)
