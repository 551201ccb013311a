"""A fighter's numbers and stuns in Dungeons of Olde, and their action points (AP) for each turn."""

from typing import TypeVar

from aplomb.games.combat import (
    FighterNumber,
    Fighters,
    Situation,
    Stuns,
    Surprise,
    TurnOrder,
    defence_value,
)
from aplomb.games.olde import forecasting, samples
from aplomb.games.olde.stats import die_sides
from aplomb.model import Character, signed
from aplomb.rules import Die, dice, forecast, injury, olde, turns
from aplomb.rules.conditions import Effects
from aplomb.rules.dice import Throw
from aplomb.rules.turns import Contender

T = TypeVar("T")

STUNS = Stuns(
    target=lambda before, damage: injury.stun_cr(damage, before.left - damage, before.maximum),
    effect=f"Hit on CR {injury.STUNNED_CR}, and no AP, until they recover.",
)


class OldeFighters(Fighters):
    defences = (
        FighterNumber(
            "Defense", "a shield’s bonus, plus your rank with it or with your weapon", range(10)
        ),
    )
    armour = FighterNumber("Armour", "1 is leather, 6 full plate", range(8))
    foe_stats = ("Brawn", "Finesse", "Nerve")

    def describe(self, character: Character) -> str:
        defence = f"2d{die_sides(character, 'Finesse')}!{signed(defence_value(character, 0))}"
        return f"Defense {defence} · armour {character.armour}"

    def other_numbers(self, character: Character) -> list[tuple[str, FighterNumber, bool]]:
        usual = olde.hit_points(character.stat("Brawn").value, character.stat("Nerve").value)
        hit_points = FighterNumber("Hit points", f"Brawn and Nerve give {usual}", range(0), usual)
        return [
            ("armour", self.armour, True),
            ("max_health", hit_points, False),
            (
                "initiative",
                FighterNumber("AP adjustment", "added to action points", range(0)),
                False,
            ),
        ]

    def for_forecast(self, character: Character, situation: Situation) -> "forecast.Fighter":
        return forecasting.make_fighter(character, situation)

    def samples(self) -> list[tuple[Character, int]]:
        return samples.party_and_foes("olde")


class OldeOrder(TurnOrder):
    rule = turns.ByActionPoints()
    score_name = "AP"
    turn_name = "Turn"
    start_label = "New turn"
    join_label = "Roll AP"
    usual_scores = range(24)
    move_cost = turns.MOVE_AP
    surprise = Surprise(
        turns.SURPRISED_AP, f"They have {turns.SURPRISED_AP} AP in the next turn that you roll."
    )

    def roll_initiative(
        self, character: Character, effects: Effects, throw: Throw
    ) -> tuple[tuple[Die, ...], int]:
        thrown = dice.exploding(1, die_sides(character, "Finesse"), throw=throw)
        return thrown, effects.action_points(dice.total(thrown) + character.initiative)

    def contender(self, character: Character, score: int) -> Contender:
        """Break a tie in the order by Finesse, and then by a roll-off of Finesse dice."""
        finesse = character.stat("Finesse").value
        return Contender(character.id, score, finesse, die_sides(character, "Finesse"))

    def who_rolls(self, everyone: list[T], standing: list[T], is_first_roll: bool) -> list[T]:
        return standing

    def places_kept(self, places: dict[str, T]) -> dict[str, T]:
        return {}

    def describe_goes(self, turn: turns.Turn, goes: list[turns.Go]) -> str:
        return f"{max(0, goes[0].score - turn.spent_this_round[goes[0].fighter])} AP"

    def describe_first_aid_cost(self, score: int, spent: int) -> str:
        cost = turns.first_aid_ap(score, spent)
        if cost is None:
            return "too few AP left"
        return f"{cost} AP" if cost == turns.FIRST_AID_AP else f"all of their {cost} AP"
