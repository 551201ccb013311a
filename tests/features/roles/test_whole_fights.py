"""Whole fights on three phones, in which the table passes on only what the cards say."""

import pytest

from aplomb.model import Roll
from aplomb.store import log
from tests.fights import healths, who
from tests.talking import OWN_PHONE, PLAYERS, REAL_DICE, Phone, Table, link_to, seat_a_table


def figures(tab, name):
    hero = who(tab, name)
    return healths(tab)[name], hero.points, hero.luck_spent


def play(game, seed, ways=(OWN_PHONE, OWN_PHONE)):
    gm, players = seat_a_table(game, ways, seed)
    real = [name for name, way in zip(players, ways, strict=True) if way == REAL_DICE]
    phones = {name: Phone(tab) for name, tab in players.items()}
    return gm, players, Table(Phone(gm), phones, real).fight()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", PLAYERS)
def test_the_phones_agree_throughout_and_no_merge_changes_a_total(game, seed):
    gm, players, table = play(game, seed)
    gm.press("End the fight")
    backup = gm.backup()
    for name, player in players.items():
        own = figures(player, name)
        assert own[:2] == (healths(gm)[name], table.points_told[name])
        player.open(link_to(gm, name))
        assert not player.questions
        assert figures(player.press("Done"), name) == own
        gm.open(link_to(player, name))
        assert not gm.questions
        assert figures(gm.press("Update" if "Update" in gm.text else "Done"), name) == own
        assert not player.offer(backup).questions
        assert figures(player.press("Restore"), name) == own


@pytest.mark.parametrize("game", PLAYERS)
def test_it_costs_the_gm_two_taps_an_attack_and_a_player_three(game):
    tables = [play(game, seed)[2] for seed in range(10, 14)]
    assert sum(each.extra_taps for each in tables) <= 2 * sum(each.attacks for each in tables)
    taps = sum(phone.taps for each in tables for phone in each.players.values())
    assert taps <= 3 * sum(each.made_or_faced.total() for each in tables)


@pytest.mark.parametrize("game", PLAYERS)
def test_a_player_with_real_dice_is_asked_for_the_same_numbers_and_told_nothing(game):
    gm, _, table = play(game, 5, (REAL_DICE, OWN_PHONE))
    with_dice, _ = PLAYERS[game]
    hero = who(gm, with_dice)
    assert table.made_or_faced[with_dice]
    assert not table.points_told[with_dice]
    assert any(
        roll.real.called
        for roll in log.newest_first(gm.state.records, hero.id)
        if isinstance(roll, Roll)
    )
