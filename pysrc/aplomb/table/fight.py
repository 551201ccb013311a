"""Who is in the fight, on whom, with what: from there to the attack that a tap would make."""

from dataclasses import replace
from typing import NamedTuple

from aplomb.games.game import Game
from aplomb.games.mechanics import Order, Pick
from aplomb.model import Attempt, Challenge, Character, Settings, Setup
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


class Planner(NamedTuple):
    game: Game
    fight: Fight
    fighter: Fighter
    target: Character | None
    settings: Settings

    @staticmethod
    def of(state: State) -> "Planner":
        fight = fight_of(state)
        fighter = fight.fighter(state.roller)
        return Planner(state.game, fight, fighter, target_of(state, fighter), state.settings)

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
            stunned = self.fight.fighter(target.id).stunned
            challenge = combat.aimed(blow, target, stunned)
            blow = replace(blow, armour=target.armour, target=target.id, whom=target.title)
            blow = replace(blow, hero=not target.foe, stunned=stunned)
        order = Order(pick, Setup(stance.adjustment, luck=fighter.luck), self.settings, ())
        attempt = game.attempt(challenge, order)
        return replace(attempt, parts=attempt.parts + stance.parts, blow=blow)
