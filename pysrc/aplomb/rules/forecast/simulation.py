"""Playing a fight many times, and counting how it ends."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from aplomb.rules.forecast import olde_fight, woin_fight
from aplomb.rules.forecast.fighters import Fighter, OldeFighter, WoinFighter
from aplomb.rules.limits import AplombError, Limit, check_list, check_whole

# How a fight can end for the heroes, best first.
ENDINGS = (
    "Won unhurt",
    "Won, but hurt",
    "Won, some down",
    "Won, some dead",
    "Stalemate",
    "Defeated",
)
_UNHURT, _HURT, _DOWN, _DEAD, _STALEMATE, _DEFEATED = ENDINGS
_FIGHTS = Limit("The number of fights", 1, 10**6)
# A slice ends after this many attacks and goes, which take some hundredths of a second on a phone.
_WORK_IN_A_SLICE = 20_000


class Forecast(NamedTuple):
    """How some fights went. Harm that was done before they started is not counted."""

    fights: int = 0
    endings: Mapping[str, int] = {}  # how many had each of `ENDINGS`
    turns: Mapping[int, int] = {}  # how many were won in each number of turns
    someone_down: int = 0  # how many brought any hero down
    someone_dead: int = 0  # how many killed any hero before they ended
    downs: Sequence[int] = ()  # how many brought each hero down
    deaths: Sequence[int] = ()  # how many killed each hero before they ended
    attacks: int = 0  # made in all of them

    @property
    def wins(self) -> int:
        return sum(self.turns.values())

    @property
    def usual_turns(self) -> int | None:
        """The median length of the fights that the heroes won, or None if they won none."""
        lengths = sorted(self.turns)
        so_far = accumulate(self.turns[length] for length in lengths)
        pairs = zip(lengths, so_far, strict=True)
        return next((length for length, count in pairs if 2 * count >= self.wins), None)


def _make_fight(
    heroes: Sequence[Fighter], foes: Sequence[Fighter]
) -> "olde_fight.OldeFight | woin_fight.WoinFight":
    if not (heroes and foes):
        raise AplombError("A fight needs at least one hero and one foe.")
    sides = [(each, False) for each in heroes] + [(each, True) for each in foes]
    olde = [
        olde_fight.OldeCombatant(each.checked(), is_foe)
        for each, is_foe in sides
        if isinstance(each, OldeFighter)
    ]
    woin = [
        woin_fight.WoinCombatant(each.checked(), is_foe)
        for each, is_foe in sides
        if isinstance(each, WoinFighter)
    ]
    if len(olde) == len(sides):
        return olde_fight.OldeFight(olde[: len(heroes)], olde[len(heroes) :])
    if len(woin) == len(sides):
        return woin_fight.WoinFight(woin[: len(heroes)], woin[len(heroes) :])
    raise AplombError("Every fighter must be an OldeFighter, or every one a WoinFighter.")


class Simulation:
    """One fight, which is played a slice at a time so that a page can respond in between."""

    def __init__(self, heroes: Sequence[Fighter], foes: Sequence[Fighter], seed: int = 0) -> None:
        self._fight = _make_fight(check_list("The heroes", heroes), check_list("The foes", foes))
        self._seed = check_whole("A seed", seed)
        self._were_dead = [hero.is_dead for hero in self._fight.heroes]

    def play_slice(self, so_far: Forecast, fights: int) -> Forecast:
        """Give a forecast with some more fights in it, but no more than `fights` in all.

        The result depends only on the fighters, the seed and `so_far`.
        """
        _FIGHTS.check(fights)
        fight, played, attacks = self._fight, so_far.fights, so_far.attacks
        random = Random(self._seed * _FIGHTS.high + played).random
        endings, turns_to_win = Counter(so_far.endings), Counter(so_far.turns)
        downs = list(so_far.downs or [0] * len(fight.heroes))
        deaths = list(so_far.deaths or [0] * len(fight.heroes))
        someone_down, someone_dead, work = so_far.someone_down, so_far.someone_dead, 0
        while played < fights and work < _WORK_IN_A_SLICE:
            turns = fight.play(random)
            played += 1
            attacks += fight.attacks
            work += fight.attacks + (turns + 1) * len(fight.everyone)
            is_hurt = is_down = is_dead = False
            for index, hero in enumerate(fight.heroes):
                is_hurt = is_hurt or hero.starting_health > max(0, hero.health)
                if hero.health <= 0 < hero.starting_health:
                    downs[index] += 1
                    is_down = True
                if hero.health <= 0 and hero.is_dead and not self._were_dead[index]:
                    deaths[index] += 1
                    is_dead = True
            someone_down += is_down
            someone_dead += is_dead
            if not fight.standing_heroes:
                endings[_DEFEATED] += 1
            elif fight.standing_foes:
                endings[_STALEMATE] += 1
            else:
                turns_to_win[turns] += 1
                endings[
                    _DEAD if is_dead else _DOWN if is_down else _HURT if is_hurt else _UNHURT
                ] += 1
        by_ending = {name: endings[name] for name in ENDINGS}
        return Forecast(
            played,
            by_ending,
            dict(turns_to_win),
            someone_down,
            someone_dead,
            tuple(downs),
            tuple(deaths),
            attacks,
        )


def play(
    heroes: Sequence[Fighter], foes: Sequence[Fighter], fights: int = 2000, *, seed: int = 0
) -> Forecast:
    """Play a fight this many times. The same fighters and seed always give the same result."""
    simulation, forecast = Simulation(heroes, foes, seed), Forecast()
    while forecast.fights < _FIGHTS.check(fights):
        forecast = simulation.play_slice(forecast, fights)
    return forecast
