"""A fighter's numbers in O.L.D./N.E.W., and the initiative that they roll once a fight."""

from typing import TypeVar

from aplomb.games.combat import FighterNumber, Fighters, Situation, TurnOrder, defence_value
from aplomb.games.game import Game
from aplomb.games.woin import forecasting, samples
from aplomb.games.woin.resistances import left_to_the_gm, read_immune, read_vuln
from aplomb.model import Character, number, plural
from aplomb.model.immutable import replace
from aplomb.rules import Die, dice, forecast, turns, woin
from aplomb.rules.conditions import Effects
from aplomb.rules.dice import Throw
from aplomb.rules.turns import Contender

T = TypeVar("T")

_NATURAL_SOAK = FighterNumber("Natural SOAK", "from hide or scales", range(24))
_HEALTH = FighterNumber("HEALTH", "when unhurt; 0 if not known", range(42))
_ACTIONS = FighterNumber("ACTIONS", "in a round", range(0))
_INITIATIVE = FighterNumber("INITIATIVE", "dice; 0 for an INT check", range(16))
_MOST_COUNTS_SHOWN = 3  # of the initiative counts on which a large creature acts


def _initiative_dice(game: Game, character: Character) -> int:
    """Give a fighter's INITIATIVE dice or, if they have none, those of an INT check."""
    choices = game.roll_choices(character)
    return character.initiative or next((each.size for each in choices if each.ref == "INT"), 0)


class WoinFighters(Fighters):
    defences = tuple(
        FighterNumber(f"{name.title()} DEFENSE", "", range(6, 46)) for name in woin.DEFENSES
    )
    armour = FighterNumber("SOAK", "from armour", range(24))
    foe_stats = ()

    def __init__(self, game: Game) -> None:
        self.game = game

    def new_foe(self, blank: Character) -> Character:
        """Make a foe with no attribute scores, since a foe's attacks are given as printed pools."""
        return replace(blank, foe=True, stats=tuple(replace(stat, value=0) for stat in blank.stats))

    def describe(self, character: Character) -> str:
        values = [defence_value(character, index) for index in range(len(woin.DEFENSES))]
        defences = "/".join(str(value or "?") for value in values)
        return f"DEFENSE {defences} · {self._describe_soak(character)}"

    def describe_in_full(self, character: Character) -> str:
        defences = ", ".join(
            f"{name.lower()} {defence_value(character, index) or '?'}"
            for index, name in enumerate(woin.DEFENSES)
        )
        return f"DEFENSE: {defences} · {self._describe_soak(character)}"

    def _describe_soak(self, character: Character) -> str:
        theirs = character.resistance
        soak = str(max(character.armour, theirs.natural_soak))
        if theirs.soak_types:
            both = f"{character.armour}, and " if character.armour and theirs.natural_soak else ""
            soak = f"{both}{theirs.natural_soak or character.armour} ({theirs.soak_types})"
        return f"SOAK {soak}"

    def other_numbers(self, character: Character) -> list[tuple[str, FighterNumber, bool]]:
        """List the other numbers. A foe is asked for natural SOAK, and a hero for armour."""
        soaks = [("armour", self.armour), ("resistance.natural_soak", _NATURAL_SOAK)]
        if character.foe:
            soaks.reverse()
        return [
            (*soaks[0], True),
            ("max_health", _HEALTH, True),
            (*soaks[1], False),
            ("initiative", _INITIATIVE, character.foe),
            ("actions", _ACTIONS, False),
        ]

    def explain_resistances(self, character: Character) -> tuple[str, str, list[str]]:
        vuln, immune = (
            read_vuln(character.resistance.vuln),
            read_immune(character.resistance.immune),
        )
        return str(vuln), str(immune), left_to_the_gm(character.resistance)

    def for_forecast(self, character: Character, situation: Situation) -> "forecast.Fighter":
        return forecasting.make_fighter(
            character, situation, _initiative_dice(self.game, character)
        )

    def samples(self) -> list[tuple[Character, int]]:
        return samples.party_and_foes("woin")


class WoinOrder(TurnOrder):
    rule = turns.ByInitiative()
    score_name = start_label = join_label = "Initiative"
    turn_name = "Round"
    usual_scores = range(1, 41)
    ambush_actions = turns.AMBUSH_ACTIONS

    def __init__(self, game: Game) -> None:
        self.game = game

    def roll_initiative(
        self, character: Character, effects: Effects, throw: Throw
    ) -> tuple[tuple[Die, ...], int]:
        pool = _initiative_dice(self.game, character) - effects.dice_penalty
        thrown = woin.roll(pool, throw=throw)
        return thrown, dice.total(thrown)

    def contender(self, character: Character, score: int) -> Contender:
        """Break a tie in the order by AGI, and then by a roll-off of a d6 each."""
        return Contender(character.id, score, character.stat("AGI").value, sides=6)

    def who_rolls(self, everyone: list[T], standing: list[T], is_first_roll: bool) -> list[T]:
        """Those who are down as a fight starts roll too, since they have countdowns to roll."""
        return everyone if is_first_roll else standing

    def places_kept(self, places: dict[str, T]) -> dict[str, T]:
        return places

    def describe_goes(self, turn: turns.Turn, goes: list[turns.Go]) -> str:
        if not (turn.goes and turn.goes[-1][0] == goes[0].fighter):
            return ", ".join(number(go.score) for go in goes[:_MOST_COUNTS_SHOWN])
        go = goes[min(turn.goes[-1][1], len(goes) - 1)]
        return plural(go.actions_left(turn), "action")

    def describe_first_aid_cost(self, score: int, spent: int) -> str:
        return plural(turns.FIRST_AID_ACTIONS, "action")
