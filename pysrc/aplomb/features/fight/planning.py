from dataclasses import replace
from typing import NamedTuple

from aplomb.app.state import State
from aplomb.features.fight.state import attack_setup, current_fight, fight_setup, target_of
from aplomb.games.fight import FightState
from aplomb.games.game import Game
from aplomb.games.mechanics import RollChoice, RollRequest
from aplomb.model.attempts import AttackAdjustments, AttackSpec, Attempt, Challenge
from aplomb.model.characters import Character, NamedRoll
from aplomb.model.settings import Settings
from aplomb.model.setups import DEFENDING, AttackSetup, Setup


def weapon_choices(state: State) -> list[RollChoice]:
    """Nothing for someone with no weapon: the plain buttons serve them."""
    character, combat = state.character, state.game.combat
    if character is None or not (weapons := combat.weapons(character)):
        return []
    spoken = target_of(state, attack_setup(state)) is None
    return [*weapons, *filter(None, [combat.defence_choice(character) if spoken else None])]


class Target(NamedTuple):
    """A fighter, and what the fight so far does to an attack on them."""

    character: Character
    stunned: bool
    stumble: int
    given_defences: tuple[tuple[str, int], ...]  # by which DEFENSE it is

    @staticmethod
    def of(character: Character, fight: FightState) -> "Target":
        given = [
            (aim, number)
            for (fighter, aim), number in fight.given_defences.items()
            if fighter == character.id
        ]
        stunned = character.id in fight.stunned
        return Target(character, stunned, fight.stumble(character.id), tuple(given))

    def aim(self, game: Game, attack: AttackSpec) -> tuple[Challenge, AttackSpec]:
        """Give the challenge and the blow of an attack on this fighter."""
        character = self.character
        attack = replace(
            attack,
            armour=character.armour,
            defender_id=character.id,
            defender_name=character.title,
            defender_is_hero=not character.foe,
            stunned=self.stunned,
            stumble=0 if self.stunned else self.stumble,
            defender_luck=0,
            defence_given=False,
        )
        challenge = game.combat.challenge_against(attack, character, self.stunned, self.stumble)
        if not challenge.has_target:
            challenge = challenge.with_target(dict(self.given_defences).get(attack.defence_name))
        return challenge, attack


class AttackPlanner(NamedTuple):
    """All that shapes the next roll in a fight but its button. It can key a cache."""

    game: Game
    setup: AttackSetup
    kept: AttackAdjustments
    stumble: int
    target: Target | None
    weapon: NamedRoll | None  # for the plain roll buttons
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
            target=Target.of(target, fight) if target else None,
            weapon=fight_setup(state).weapon,
            settings=state.settings,
        )

    def _defends(self, choice: RollChoice | None) -> bool:
        if choice and choice.kind:
            return choice.kind == self.game.combat.defend_kind
        return self.setup.target == DEFENDING

    def attempt(self, choice: RollChoice | None) -> Attempt:
        game, combat, setup = self.game, self.game.combat, self.setup
        adjustments, attack = self.kept.plus(setup.once), None
        if combat.defend_kind and self._defends(choice):
            challenge = Challenge(game.key, combat.defend_kind)
        else:
            challenge = Challenge(game.key, combat.attack_kind, setup.number)
            attack = (choice and choice.attack) or combat.attack_spec(
                self.weapon or combat.new_weapon()
            )
            if attack.damage:
                attack = replace(attack, power=adjustments.power, damage_luck=setup.damage_luck)
            if self.target:
                challenge, attack = self.target.aim(game, attack)
        order = RollRequest(
            choice, Setup(adjustments.adjustment, luck=setup.luck), self.settings, ()
        )
        attempt = game.attempt(challenge, order)
        attempt = replace(
            attempt, parts=attempt.parts + adjustments.parts, attack=attack, kept=self.kept
        )
        return combat.with_stumble(attempt, self.stumble)
