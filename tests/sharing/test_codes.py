"""With no signal, a QR code is the only way to share."""

import pytest

from aplomb.model import Character
from aplomb.rules import AplombError
from aplomb.sharing import links
from tests import shareable
from tests.tabletop import Tab


def test_a_scene_of_eight_steps_and_a_russian_label_fit():
    russian = Tab("#cr=12&label=Поднять тяжёлую железную решётку"), ("Share",)
    for tab, taps in (shareable.scene(), russian):
        (code,) = tab.press(*taps).codes()
        assert links.read(code) == links.read(tab.sent())
        assert len(code) < len(tab.sent()) * 0.75


@pytest.mark.parametrize(("game", "claims"), [("olde", 0), ("olde", 40), ("woin", 0)])
def test_a_hero_with_eight_named_rolls_fits_and_is_one_character_with_their_backup(game, claims):
    old, taps = shareable.hero(game, claims)
    (code,), who = old.press(*taps).codes(), old.state.character
    new = Tab(code, now=old.now).press("Add to this phone")
    for _ in range(2):
        (got,) = new.state.shelf.all(Character)
        assert (got.name, got.stats, got.rolls, got.points) == (
            who.name,
            who.stats,
            who.rolls,
            2 * claims,
        )
        new.restore(old.backup())


def test_a_damaged_code_is_refused():
    tab, taps = shareable.scene()
    (code,) = tab.press(*taps).codes()
    for damaged in (
        code.lower(),
        code[:90] + code[91:],
        code[:-9] + "&end",
        "#v=1&kind=packed&end",
    ):
        with pytest.raises(AplombError, match="damaged"):
            links.read(damaged)


def test_length_is_checked_before_anything_else():
    with pytest.raises(AplombError, match="16,000"):
        links.read("#" + "%" * 20_000)
