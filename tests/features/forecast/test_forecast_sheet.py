"""The Forecast sheet, from Fighters and from a scene's step."""

import pytest

from aplomb.app import set_role
from aplomb.features.forecast.words import describe_forecast, describe_share
from aplomb.model import Creature, Scene
from aplomb.rules.forecast import Forecast
from aplomb.ui import Timer, name_of
from tests import fights, forecasts
from tests.reading import reading, sheet
from tests.tabletop import walk


def tick(tab):
    """Run the open sheet's timer once, and say whether it has one."""
    timer = next((each.on for each in walk(tab.layer) if isinstance(each.on, Timer)), None)
    if timer:
        tab.session.tick(timer.on_tick.run)
    return bool(timer)


def finish(tab):
    while tick(tab):
        pass
    return tab


def hook(tab):
    return next((each.attrs for each in walk(tab.layer) if "data-forecast" in each.attrs), None)


def opened(tab):
    return tab.press("Fighters", "Forecast")


def figures(tab):
    while "data-done" not in hook(tab):
        tick(tab)
    return reading(tab, "forecast")


def wins(tab):
    figures(tab)
    return describe_share(round(2000 * float(hook(tab)["data-win"])), 2000)


def test_the_sheet_gives_a_sentence_the_endings_each_hero_and_other_counts():
    assert sheet(finish(opened(forecasts.samples("olde")))).startswith(
        "Forecast: The party wins 8 fights in 10, usually in 2 turns. In 6 of 10, someone goes "
        "down. Won unhurt 10% Won, but hurt 30% Won, some down 30% Won, some dead 15% "
        "Stalemate <1% Defeated 15% Hero Goes down Dies before it ends "
        "Brak 12/12 30% 4% Isa 8/8 35% 10% Odo 10/10 35% 5% Wren 10/10 40% 10% "
        "3 × Orc [Remove one Orc Party wins 95% Someone down 45% A death 15%] [Add one Orc "
    )


def test_figures_firm_up_in_slices_and_nothing_is_saved_or_thrown():
    tab = opened(forecasts.samples("woin"))
    before = dict(tab.store.texts), tab.state.history, tab.random.getstate()
    assert hook(tab)["data-fights"] == "0"
    tick(tab)
    assert 0 < int(hook(tab)["data-fights"]) < 2000
    assert "data-win" in hook(tab)
    assert "data-done" not in hook(tab)
    assert hook(finish(tab))["data-fights"] == "2000"
    assert "almost every fight, usually in 2 rounds" in figures(tab)
    assert (tab.store.texts, tab.state.history, tab.random.getstate()) == before


def test_it_stops_with_its_sheet_and_a_reload_gives_the_same_figures():
    tab = opened(forecasts.samples("olde"))
    assert tick(tab)
    assert not tick(tab.press("Back"))
    assert figures(tab.press("Forecast")) == figures(opened(tab.reloaded()))


def test_only_the_gm_has_the_button_and_only_with_foes():
    tab = forecasts.samples("olde").press("Fighters")
    assert "Forecast" in tab.text
    assert "Forecast" not in tab.press("End the fight", "Fighters").text
    tab.press("Close", "Undo").do(set_role, False)
    assert "Forecast" not in tab.press("Fighters").text


@pytest.mark.parametrize(("name", "count"), [("Add one Orc", 4), ("Remove one Orc", 2)])
def test_a_tap_gives_the_fight_that_its_button_foretold_and_undo_takes_it_back(name, count):
    tab = finish(opened(forecasts.samples("olde")))
    before, foretold = figures(tab), name_of(tab.button(name))
    tab.press(name)
    assert "data-done" in hook(tab)
    assert f"wins {wins(tab)}" in foretold
    assert figures(tab) != before
    assert sum(each.name.startswith("Orc") for each in tab.state.characters) == count
    assert figures(tab.press("Undo")) == before


def test_a_foe_who_has_fought_is_taken_out_and_the_last_one_stays():
    tab = opened(forecasts.samples("olde").press("New turn")).press(*["Remove one Orc"] * 3)
    assert fights.who(tab, "Orc A").out_of_fight
    assert not tab.button("Remove one Ogre").on


def test_a_full_fight_takes_no_more():
    tab = forecasts.samples("olde").press("Fighters", "Creatures", "Orc", 32, "Forecast")
    assert not tab.button("Add one Orc").on


def test_a_step_is_forecast_in_its_own_game_and_a_tap_changes_only_the_step():
    tab = forecasts.samples("olde")
    tab.open("#game=woin")
    tab.press("Menu", "Scenes", "New scene", "Add a step", "Olde", "Fight")
    assert "Forecast" not in tab.text
    tab.press("Creatures", "Ogre", 2, "Forecast")
    with_two = figures(tab)
    assert "Brak 12/12" in with_two
    assert figures(tab.press("Add one Ogre")) != with_two
    assert figures(tab.press("Undo")) == with_two
    (scene,) = tab.press("Remove one Ogre").state.records.all(Scene)
    assert (len(scene.steps[0].foes), len(tab.state.records.fighters())) == (1, 8)


def test_a_wide_screen_has_the_button_beside_a_fight_step():
    tab = forecasts.samples("olde").press("Menu", "Scenes", "New scene", "Add a step", "Fight")
    tab.press("Creatures", "Ogre", 2, "Done")
    tab.session.set_device(tab.state.device._replace(wide=True))
    assert "2 × Ogre" in tab.press("Forecast step 1").text


def test_it_starts_from_present_health_conditions_and_stuns():
    heroes, foes = forecasts.matchup_of(forecasts.battered("olde"))
    assert [each.damage for each in heroes] == [0, 0, 4, 9]
    assert (heroes[0].stun_cr, heroes[1].conditions) == (0, (("Slowed", 1),))
    assert foes[-1].stun_checks == (8,)
    said = figures(opened(forecasts.battered("woin")))
    assert "Sable −2/22 is down" in said
    assert "someone else goes down" in said


def test_initiative_that_has_been_rolled_stands():
    heroes, foes = forecasts.matchup_of(fights.in_order(fights.copy_of(fights.woin)))
    assert [each.score for each in (*heroes, *foes)] == [18, 15, 12, 9]


def test_a_fighter_who_lacks_a_number_is_named_with_a_way_to_mend_it():
    tab = forecasts.samples("woin")
    raider = tab.state.records.all(Creature)[0]
    tab.edit(raider, max_health=0, defences=(14, 0, 0, 0))
    tab.edit(fights.who(tab, "Tor"), rolls=())
    assert sheet(opened(tab)) == (
        "Forecast: A forecast needs these numbers, and does not guess. "
        "Tor has no attack. [Take out | Take out Tor] [Edit | Edit Tor] "
        "Raider has no HEALTH or ranged DEFENSE. [Edit | Edit Raider]"
    )
    tab.press("Take out Tor", "Edit Raider").type("HEALTH", 14).type("Ranged DEFENSE", 13)
    assert "The party wins" in figures(tab.press("Back"))


def test_it_says_what_it_leaves_out():
    tab = fights.tag(forecasts.samples("woin"), "Pike", "Deaf", "Sick")
    tab.edit(
        tab.state.records.all(Creature)[0], notes="incorporeal", prose="SPEED 5\nCharge. It runs."
    )
    fights.arm(tab, "Tor", "Net 4d6, 1d6 blunt damage; pulls the target")
    assert (
        "Ignores, for Tor: “pulls the target” on Net. Ignores, for Pike: Deaf. "
        "Ignores, for Raider: Charge; incorporeal. It plays"
    ) in sheet(finish(opened(tab)))
    tab = forecasts.samples("olde")
    tab.edit(fights.who(tab, "Isa"), rolls=())
    assert "Has no weapon, so uses a fist: Isa. It plays" in sheet(finish(opened(tab)))


def test_with_one_side_down_there_is_nothing_to_forecast():
    tab = fights.copy_of(fights.olde).press(
        "Fighters", "Hurt Orc A", 12, "Fighters", "Hurt Orc B", 12
    )
    assert sheet(opened(tab)) == "Forecast: A forecast needs a standing foe."


@pytest.mark.parametrize(
    ("count", "fights", "said"),
    [
        (1046, 2000, "50%"),
        (62, 2000, "3%"),
        (0, 2000, "<1%"),
        (2000, 2000, ">99%"),
        (54, 150, "40%"),
    ],
)
def test_a_share_is_rounded_to_what_the_sample_supports(count, fights, said):
    assert describe_share(count, fights) == said


def test_the_sentence_for_a_fight_that_never_ends():
    assert describe_forecast(Forecast(9, {"Stalemate": 9}), "turn", is_anyone_down=False) == (
        "The party almost never wins, and it is usually a stalemate. "
        "It is rare that someone goes down."
    )
