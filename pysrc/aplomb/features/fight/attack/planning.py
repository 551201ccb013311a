"""Working out the attempt that each roll button of the Fight tab would make."""

from typing import NamedTuple

from aplomb.app import State
from aplomb.features.fight.replay import FightState
from aplomb.features.fight.state import (
    Hindrances,
    attack_setup,
    current_fight,
    fight_before,
    fight_setup,
    health_of,
    is_down,
    is_players_tab,
    once_for_a_state,
    possible_targets,
    target_of,
)
from aplomb.features.rolling.planning import Plan, RollingTab
from aplomb.games.catalogue import GAMES
from aplomb.games.game import Game
from aplomb.games.mechanics import RollChoice
from aplomb.model import (
    DEFENDING,
    AreaTarget,
    AttackAdjustments,
    AttackSetup,
    AttackSpec,
    Attempt,
    Challenge,
    Character,
    Health,
    NamedRoll,
    Roll,
    Setup,
)
from aplomb.model.immutable import replace
from aplomb.rules.conditions import Effects

_WEAPONS_BEFORE_DEFENCE = 3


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
    if defence and (aims_at_nobody or is_players_tab(state)):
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
    def of(
        character: Character, fight: FightState, health: Health | None, before: str = ""
    ) -> "Defender":
        """Give a fighter as they stand now, or stood just before the roll with an id."""
        given_defences = tuple(
            (defence_name, number)
            for (fighter_id, defence_name), number in fight.given_defences.items()
            if fighter_id == character.id
        )
        return Defender(
            replace(character, ledger=()),  # a plan is hashed, and a ledger can be long
            health,
            stunned=character.id in fight.stunned,
            stumble=fight.stumble(character.id),
            conditions=tuple(fight.conditions_of(character, before).items()),
            given_defences=given_defences,
        )

    @staticmethod
    def at_roll(state: State, character: Character, roll: Roll) -> "Defender":
        """Give a fighter as they stood when an attack was made, which is being moved to them."""
        attack = roll.attempt.attack
        is_counted = state.settings.counts_health
        if attack and attack.defender.id:
            is_counted = attack.defender.health is not None
        rules = GAMES[character.game].combat.health
        health = rules.health_of(character, before=roll.id) if is_counted else None
        return Defender.of(character, fight_before(state, roll), health, roll.id)

    @property
    def effects(self) -> Effects:
        return GAMES[self.character.game].combat.conditions.effects(dict(self.conditions))

    def aim(self, game: Game, attack: AttackSpec) -> tuple[Challenge, AttackSpec]:
        """Give what an attack on this fighter must beat, and the attack with them as defender."""
        character, combat = self.character, game.combat
        has_fallen = bool(self.health and self.health.is_down)
        is_helpless = bool(combat.attacks.defend_kind) and (self.stunned or has_fallen)
        attack = replace(combat.damage.against(attack, character), defender_luck=0, others=())
        attack = attack.with_rulings(
            damage=None, luck_called=0, knocks_out=False, defence_given=False, is_relapse=False
        )
        attack = attack.with_defender(
            id=character.id,
            name=character.title,
            is_hero=not character.foe,
            stunned=is_helpless,
            stumble=0 if is_helpless else self.stumble,
            health=self.health,
            exposure=self.effects.exposure,
            caveat="",
        )
        challenge = combat.attacks.challenge_against(attack, character, is_helpless, self.stumble)
        if attack.defence_name:
            attack = attack.with_defender(full_defence=challenge.target)
        if not challenge.has_target:
            challenge = challenge.with_target(dict(self.given_defences).get(attack.defence_name))
        if challenge.target is not None:
            rules, full, name = combat.conditions, challenge.target, attack.defence_name
            challenge = challenge.with_target(rules.defence_under(full, name, self.effects))
            if caveat := rules.describe_exception(full, name, dict(self.conditions)):
                attack = attack.with_defender(caveat=caveat)
        return challenge, combat.damage.with_what_follows(attack)


class NextAttack(NamedTuple):
    """What the Fight tab has set up for the next roll, as a circumstance of it."""

    setup: AttackSetup
    kept: AttackAdjustments  # those that apply to all of the acting fighter's attacks
    target: Defender | None  # None unless the roll is aimed at a fighter
    area: tuple[Defender, ...]  # those whom an area attack would be aimed at instead
    weapon: NamedRoll  # what the plain, numbered roll buttons attack with

    @staticmethod
    @once_for_a_state
    def of(state: State) -> "NextAttack":
        fight, setup = current_fight(state), attack_setup(state)
        target = target_of(state, setup)
        in_area = possible_targets(
            state.character, [each for each in state.fighters if each.id in setup.area]
        )
        return NextAttack(
            setup=setup,
            kept=fight.kept.get(state.roller_id, AttackAdjustments()),
            target=Defender.of(target, fight, health_of(state, target)) if target else None,
            area=tuple(Defender.of(each, fight, health_of(state, each)) for each in in_area),
            weapon=fight_setup(state).weapon or state.game.combat.attacks.new_weapon(),
        )

    def apply(self, attempt: Attempt, choice: RollChoice | None) -> Attempt:
        """Give an attack its adjustments, its weapon and its target. A Defense has none."""
        game, adjustments = GAMES[attempt.challenge.game], self.kept.plus(self.setup.once)
        if attempt.challenge.kind != game.combat.attacks.kind:
            return attempt
        parts = attempt.parts + adjustments.parts
        attempt = replace(attempt, parts=parts, adjustment=adjustments.adjustment, kept=self.kept)
        challenge = attempt.challenge.with_target(self.setup.number)
        attack = attempt.attack or game.combat.attacks.attack_spec(self.weapon)
        if attack.damage:
            attack = replace(attack, power=adjustments.power, damage_luck=self.setup.damage_luck)
        if attack.traits.area and self.area:
            (challenge, attack), *others = (each.aim(game, attack) for each in self.area)
            attack = replace(attack, others=tuple(AreaTarget.of(*each) for each in others))
        elif self.target:
            challenge, attack = self.target.aim(game, attack)
        return replace(attempt, challenge=challenge, attack=attack)


def plan_attack(state: State) -> Plan:
    """Plan the Fight tab's next roll, which is an attack unless it is set up as a Defense."""
    attacks, attack = state.game.combat.attacks, NextAttack.of(state)
    defend_kind = attacks.defend_kind if attack.setup.target == DEFENDING else None
    return Plan(
        Challenge(state.game.key, defend_kind or attacks.kind),
        state.settings,
        Setup(attack.setup.once.adjustment, luck=attack.setup.luck),
        (attack, Hindrances.of(current_fight(state), state.character)),
    )


FIGHT_TAB = RollingTab(weapon_choices, plan_attack, lambda state: current_fight(state).latest_roll)
