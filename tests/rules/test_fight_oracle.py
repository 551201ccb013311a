"""The odds that the Fight view shows, against icepool."""

import icepool
import pytest

from tests import fights

EXPLODING = {sides: icepool.d(sides).explode(depth=12) for sides in (6, 8, 9)}


def _brawn(margin, rolled, top):
    table = (rolled - 2, rolled, top, 2 * top - 2)
    return max(0, *table[: margin // 3 + 1]) if margin >= 0 else 0


def _finesse(margin, rolled):
    table = (rolled - 2, max(2, rolled - 2), rolled, 4)
    return max(0, *table[: margin // 3 + 1]) if margin >= 0 else 0


@pytest.mark.parametrize(
    ("taps", "stat", "rank", "sides", "deal"),
    [
        (("Odds", "Axe"), 9, 0, 8, lambda margin, face: _brawn(margin, face, 8)),
        # Brak has no Brawling, so his fist is untrained.
        (("Odds", "Fist"), 9, -2, 9, lambda margin, face: _brawn(margin, (face + 1) // 2, 5)),
        (("Isa", "Odds"), 8, 0, 4, _finesse),
    ],
)
def test_olde(taps, stat, rank, sides, deal):
    margin = 2 @ EXPLODING[stat] + rank - (2 @ EXPLODING[6] + 2)
    mean = icepool.map(deal, margin, icepool.d(sides)).mean()
    chance = round(100 * margin.probability(">=", 0))
    tab = fights.olde().press("Fighters", "Hurt Orc A", 6)
    enough = round(100 * icepool.map(deal, margin, icepool.d(sides)).probability(">=", 4))
    odds = f"{chance}% to hit · mean damage {float(mean):.2f} · {enough}% to bring them down"
    assert odds in tab.press(*taps).text


def test_woin_for_each_number_of_dice_spent():
    tab = fights.woin().press("+1", "+1", "Odds")
    die = icepool.Die([icepool.Vector((face, face == 6)) for face in range(1, 7)])
    means = []
    for power in range(5):
        hits = ((7 - power) @ die).map(lambda fall: fall[0] >= 15 or fall[1] >= 3, star=False)
        damage_result = ((2 + power) @ die).map(
            lambda fall: max(fall[0] + 2 - 9, fall[1]), star=False
        )
        means.append(f"{float(hits.probability(True) * damage_result.mean()):.2f}")
        assert f"{power} {round(100 * hits.probability(True))}% {means[-1]}" in tab.text
    assert f"{max(means, key=float)}, the best" in tab.text
    assert "Power 2" in tab.press("Spend 2").text
