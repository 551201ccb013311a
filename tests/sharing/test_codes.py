"""With no signal, a QR code is the only way to share."""

import pytest

from aplomb.model.characters import Character
from aplomb.model.scenes import Scene
from aplomb.rules import AplombError
from aplomb.sharing import codes, links
from tests import shareable
from tests.tabletop import Tab


def test_a_scene_of_eight_steps_and_a_russian_label_fit():
    russian = Tab("#cr=12&label=Поднять тяжёлую железную решётку"), ("Share",)
    for tab, taps in (shareable.scene(), russian):
        (code,) = tab.press(*taps).codes()
        assert links.read(code) == links.read(tab.sent())
        assert len(code) < len(tab.sent()) * 0.75


@pytest.mark.parametrize("game", ["olde", "woin"])
def test_a_new_hero_with_eight_named_rolls_fits_one_code(game):
    old, taps = shareable.hero(game)
    (code,) = old.press(*taps).codes()
    assert Tab(code).press("Add to this phone").state.character == old.state.character


def test_a_veteran_moves_exactly_in_a_few_codes_scanned_in_any_order():
    old, taps = shareable.veteran()
    first, *rest = found = old.press(*taps).codes()
    assert (len(found) <= 5, max(map(len, found)) <= codes.QR_BYTES) == (True, True)
    new = Tab().scan([*reversed(rest), rest[0]])
    assert f"{len(rest)} of {len(found)} codes scanned" in new.text
    assert not new.state.records.all(Character)
    new = new.scan([first])
    hero = new.reloaded(new.session.link).press("Add to this phone").state.character
    assert (hero, hero.points, len(hero.rolls)) == (old.state.character, 156, 16)


def test_codes_made_before_and_after_an_edit_are_never_joined():
    old, taps = shareable.hero("olde", claims=40)
    before = old.press(*taps).codes()
    after = old.press("Back", "Raise Brawn", "Move to a phone").codes()
    assert "codes scanned" in Tab().scan([before[0], *after[1:]]).text


def test_a_long_scene_goes_in_several_codes():
    gm = Tab("#scene=A&" + "&".join(f"{n}.label={3 ** (90 + n)}" for n in range(1, 31)))
    found = gm.press("Menu", "I am the GM", "Scenes", "A 30", "Share scene").codes()
    (scene,) = Tab().scan(found).state.records.all(Scene)
    assert (len(found) > 1, scene.steps) == (True, gm.state.records.all(Scene)[0].steps)


@pytest.mark.parametrize("name", ["0000000000012-0000000a", "\1\2\n", "1" * 40, "門-deadbeef99"])
def test_a_name_that_looks_like_a_time_or_an_id_is_packed_as_it_is(name):
    old = Tab()
    old.edit(old.state.records.need(Character, old.character("x")), name=name)
    (code,) = codes.for_character(old.state.character, "")
    assert Tab(code).press("Add to this phone").state.character.name == name


def test_a_damaged_code_is_refused():
    tab, taps = shareable.scene()
    (code,) = tab.press(*taps).codes()
    for damaged in (
        code.lower(),
        code[:90] + code[91:],
        code[:-9] + "&end",
        "#v=1&kind=packed&end",
        "#v=1&kind=part&p=3-2-abcdef-xyz&end",
    ):
        with pytest.raises(AplombError, match="damaged"):
            links.read(damaged)


def test_length_is_checked_before_anything_else():
    with pytest.raises(AplombError, match="16,000"):
        links.read("#" + "%" * 20_000)
