"""The two kinds of roll that a fight adds: an attack with a weapon, and any other of its rolls."""

from aplomb.app import State, do, time_after_fight
from aplomb.features.fight.attack import area, card, fixing, real_defence
from aplomb.features.fight.attack.called_damage import ask_for_damage
from aplomb.features.fight.attack.damage import attack_of, roll_damage
from aplomb.features.fight.sheets import TOLD_HIT_SHEET
from aplomb.features.fight.state import Hindrances, fight_before
from aplomb.features.rolling.kinds import RollKind, TargetQuestion
from aplomb.games import cards
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.games.mechanics import RollChoice
from aplomb.model import AttackAdjustments, Attempt, Character, Roll
from aplomb.model.immutable import replace
from aplomb.rules.dice import Throw
from aplomb.ui import Child, Element, SheetContent, button


class FightRoll(RollKind):
    """A Defense, or an attack by a bare number that deals no damage."""

    def earliest_time(self, state: State, roller: list[Character]) -> int:
        return time_after_fight(state, *roller)

    def undo_names(self, roll: Roll) -> tuple[str, str]:
        name = kind_of(roll.attempt.challenge).total_name
        whose = f"{roll.character_name}’s" if roll.character_name else "the"
        return name, f"{whose} {name}, roll {roll.number}"

    def after_told(self, state: State, roll: Roll) -> State:
        is_hit = kind_of(roll.attempt.challenge).answered_by and (cards.read(roll).tier or 0) < 0
        if is_hit and roll.character and state.settings.counts_health:
            return state.with_sheet(TOLD_HIT_SHEET, roll.character)
        return state

    def possible_choices(self, roll: Roll, character: Character) -> list[RollChoice]:
        game = GAMES[character.game]
        choices = [*game.roll_choices(character), game.combat.attacks.defence_choice(character)]
        return [each for each in choices if each and each.kind == roll.attempt.challenge.kind]

    def as_made_by(self, state: State, old: Roll, new: Roll, choice: RollChoice) -> Roll:
        """Give it the kept adjustments and the hindrances that its new maker had at the time."""
        fight, attempt = fight_before(state, old), new.attempt
        kept = AttackAdjustments()
        if attempt.attack:
            kept = fight.kept.get(new.character, kept)
        adjustment = attempt.adjustment - attempt.kept.adjustment + kept.adjustment
        attempt = replace(
            attempt, parts=attempt.parts + kept.parts, adjustment=adjustment, kept=kept
        )
        hindrances = Hindrances.of(fight, state.records.get(Character, new.character), old.id)
        return replace(new, attempt=hindrances.apply(attempt))


class WeaponAttack(FightRoll):
    """An attack that deals damage if it hits."""

    choice_noun = "weapon"
    has_own_choices = can_wait_for_target = True

    def ask_for_targets(self, state: State, attempt: Attempt) -> TargetQuestion | None:
        attack = attempt.attack
        is_area = attack and attack.traits.area and attack.defender.id
        return area.ask_for_targets(state, attack.traits.area) if attack and is_area else None

    def follow_outcome(self, roll: Roll, throw: Throw, *, throw_all: bool = False) -> Roll:
        return roll_damage(roll, throw, throw_all=throw_all)

    def draw_card(self, state: State, roll: Roll) -> Element | None:
        if attack_of(roll).others:
            return area.area_card(roll)
        return card.attack_card(state, roll, can_take_out=False)

    def with_their_total(self, state: State, roll: Roll) -> Roll:
        return real_defence.with_called_defence(state, roll)

    def ask_first(self, state: State, attempt: Attempt) -> SheetContent | None:
        defender = real_defence.rolling_defender(attempt)
        return real_defence.ask_for_defence(state, attempt, defender) if defender else None

    def reentry_buttons(self, attempt: Attempt) -> Child:
        again = button("", do(real_defence.enter_defence_again), "Enter their Defense again")
        return again if real_defence.rolling_defender(attempt) else None

    def after_real_dice(self, state: State, roll: Roll) -> State:
        awaits_damage = cards.read(state.records.need(Roll, roll.id)).awaits_damage
        return ask_for_damage(state, roll.id) if awaits_damage else state

    def possible_choices(self, roll: Roll, character: Character) -> list[RollChoice]:
        return GAMES[character.game].combat.attacks.weapons(character)

    def as_made_by(self, state: State, old: Roll, new: Roll, choice: RollChoice) -> Roll:
        new = super().as_made_by(state, old, new, choice)
        return fixing.with_weapon(state, old, new, choice.attack) if choice.attack else new

    def describe_choice(self, old: Roll, new: Roll, choice: RollChoice) -> tuple[str, str]:
        damage = choice.attack and choice.attack.damage
        loses_dice = old.damage_dice.landed and old.damage_dice.dice and not new.damage_dice.dice
        return f", {damage} damage" if damage else "", "the damage" if loses_dice else ""

    def target_buttons(self, state: State, roll: Roll, numbers: Child) -> Child:
        if attack_of(roll).traits.area and roll.target_id:
            return area.target_fix_buttons(state, roll, numbers)
        return [fixing.target_fix_buttons(state, roll), numbers]

    def with_given_target(self, roll: Roll, *, completes: bool) -> Roll:
        attack = attack_of(roll)
        if completes or attack.defender.id:
            attack = attack.with_rulings(defence_given=roll.attempt.challenge.target is not None)
        return roll.with_attack(attack)

    def after_given_target(self, state: State, old: Roll, target: int | None) -> State:
        attack = attack_of(old)
        is_first = target is not None and not old.attempt.challenge.has_target
        if not (is_first and attack.defence_name and attack.defender.name):
            return state
        defence = f"{attack.defender.name}’s {attack.defence_name} DEFENSE"
        return state.with_notice(f"{defence} is {target} until this fight ends.")
