"""Working out the attempt that each roll button of the Fight tab would make."""

from dataclasses import replace
from typing import NamedTuple

from aplomb.app.state import State
from aplomb.features.fight.replay import FightState
from aplomb.features.fight.state import (
    attack_setup,
    current_fight,
    fight_before,
    fight_setup,
    health_of,
    is_down,
    target_of,
)
from aplomb.games.catalogue import GAMES
from aplomb.games.game import Game
from aplomb.games.mechanics import RollChoice, RollRequest
from aplomb.model.attempts import AttackAdjustments, AttackSpec, Attempt, Challenge
from aplomb.model.characters import Character, NamedRoll
from aplomb.model.health import Health
from aplomb.model.rolls import Roll
from aplomb.model.settings import Settings
from aplomb.model.setups import DEFENDING, AttackSetup, Setup

_WEAPONS_BEFORE_DEFENCE = 3


def is_on_own_phone(state: State) -> bool:
    """Say whether the acting fighter is a hero whose foes are on some other phone."""
    actor = state.character
    if actor is None or actor.foe:
        return False
    return not any(each.foe for each in state.fighters)


def cannot_defend(state: State, fighter: Character) -> bool:
    return fighter.id in current_fight(state).stunned or is_down(state, fighter)


def weapon_choices(state: State) -> list[RollChoice]:
    """List the acting fighter's weapons, and their Defense roll if others attack them aloud.

    The list is empty for someone with no weapon, who uses the plain, numbered roll buttons.
    """
    character, combat = state.character, state.game.combat
    if character is None or not (weapons := combat.attacks.weapons(character)):
        return []
    aims_at_nobody = target_of(state, attack_setup(state)) is None
    defence = None if cannot_defend(state, character) else combat.attacks.defence_choice(character)
    if defence and (aims_at_nobody or is_on_own_phone(state)):
        # Buttons that do not fit are left off the end, and this one must always be in view.
        return [*weapons[:_WEAPONS_BEFORE_DEFENCE], defence, *weapons[_WEAPONS_BEFORE_DEFENCE:]]
    return weapons


class Defender(NamedTuple):
    """A fighter, and what the fight so far does to an attack on them."""

    character: Character
    health: Health | None  # None if it is not being counted
    stunned: bool
    stumble: int  # what a bad miss of theirs in this turn adds to their Defense: 0, or a penalty
    conditions: tuple[tuple[str, int], ...]  # the name and the level of each
    given_defences: tuple[tuple[str, int], ...]  # the name and value of each one entered by hand

    @staticmethod
    def of(character: Character, fight: FightState, health: Health | None) -> "Defender":
        given_defences = tuple(
            (defence_name, number)
            for (fighter_id, defence_name), number in fight.given_defences.items()
            if fighter_id == character.id
        )
        return Defender(
            replace(character, ledger=()),  # a planner is hashed, and a ledger can be long
            health,
            stunned=character.id in fight.stunned,
            stumble=fight.stumble(character.id),
            conditions=tuple(fight.conditions_of(character.id).items()),
            given_defences=given_defences,
        )

    @staticmethod
    def at_roll(state: State, character: Character, roll: Roll) -> "Defender":
        """Give a fighter as they stood when an attack was made, which is being moved to them."""
        attack = roll.attempt.attack
        is_counted = state.settings.counts_health
        if attack and attack.defender_id:
            is_counted = attack.health is not None
        rules = GAMES[character.game].combat.health
        health = rules.health_of(character, before=roll.id) if is_counted else None
        return Defender.of(character, fight_before(state, roll), health)

    def aim(self, game: Game, attack: AttackSpec) -> tuple[Challenge, AttackSpec]:
        """Give what an attack on this fighter must beat, and the attack with them as defender."""
        character, combat = self.character, game.combat
        has_fallen = bool(self.health and self.health.is_down)
        is_helpless = bool(combat.attacks.defend_kind) and (self.stunned or has_fallen)
        attack = replace(
            combat.damage.against(attack, character),
            damage_given=None,
            knocks_out=False,
            health=self.health,
            defender_id=character.id,
            defender_name=character.title,
            defender_is_hero=not character.foe,
            stunned=is_helpless,
            stumble=0 if is_helpless else self.stumble,
            defender_luck=0,
            defence_given=False,
        )
        challenge = combat.attacks.challenge_against(attack, character, is_helpless, self.stumble)
        if attack.defence_name:
            attack = replace(attack, full_defence=challenge.target)
        if not challenge.has_target:
            challenge = challenge.with_target(dict(self.given_defences).get(attack.defence_name))
        if challenge.target is not None:
            lowered = combat.conditions.defence_under(
                challenge.target, attack.defence_name, dict(self.conditions)
            )
            challenge = challenge.with_target(lowered)
        return challenge, attack


class AttackPlanner(NamedTuple):
    """All that shapes the next roll in a fight, apart from which button will be tapped.

    It is hashable and holds no `State`, so it can be the key of a cache.
    """

    game: Game
    setup: AttackSetup
    kept: AttackAdjustments  # those that apply to all of the acting fighter's rolls
    stumble: int  # the penalty, if any, to the acting fighter's own Defense
    conditions: tuple[tuple[str, int], ...]  # the acting fighter's, each with its level
    target: Defender | None  # None unless the roll is aimed at a fighter
    weapon: NamedRoll | None  # what the plain, numbered roll buttons attack with
    settings: Settings

    @staticmethod
    def of(state: State) -> "AttackPlanner":
        fight, setup = current_fight(state), attack_setup(state)
        target = target_of(state, setup)
        return AttackPlanner(
            game=state.game,
            setup=setup,
            kept=fight.kept.get(state.roller_id, AttackAdjustments()),
            stumble=fight.stumble(state.roller_id),
            conditions=tuple(fight.conditions_of(state.roller_id).items()),
            target=Defender.of(target, fight, health_of(state, target)) if target else None,
            weapon=fight_setup(state).weapon,
            settings=state.settings,
        )

    def _defends(self, choice: RollChoice | None) -> bool:
        """Say whether this button would roll a Defense, and not an attack."""
        if choice and choice.kind:
            return choice.kind == self.game.combat.attacks.defend_kind
        return self.setup.target == DEFENDING

    def attempt(self, choice: RollChoice | None) -> Attempt:
        """Give the attempt that this roll button would make. An entered total has no button."""
        game, setup = self.game, self.setup
        combat = game.combat
        adjustments = self.kept.plus(setup.once)
        attack = None
        if combat.attacks.defend_kind and self._defends(choice):
            challenge = Challenge(game.key, combat.attacks.defend_kind)
        else:
            challenge = Challenge(game.key, combat.attacks.kind, setup.number)
            if choice and choice.attack:
                attack = choice.attack
            else:
                attack = combat.attacks.attack_spec(self.weapon or combat.attacks.new_weapon())
            if attack.damage:
                attack = replace(attack, power=adjustments.power, damage_luck=setup.damage_luck)
            if self.target:
                challenge, attack = self.target.aim(game, attack)
        roll_setup = Setup(adjustments.adjustment, luck=setup.luck)
        attempt = game.attempt(challenge, RollRequest(choice, roll_setup, self.settings, ()))
        parts = attempt.parts + adjustments.parts
        attempt = replace(attempt, parts=parts, attack=attack, kept=self.kept)
        attempt = combat.conditions.with_conditions(attempt, dict(self.conditions))
        return combat.attacks.with_stumble(attempt, self.stumble)
