"""For every game and kind, the total shown, the verdict and the odds agree with each other and
with the library. Every fall of a few small dice is rolled through the screen's own buttons."""

from collections import Counter
from fractions import Fraction

import pytest

from aplomb.features.rolling.fixing import fix_target
from aplomb.games import card_text, real_dice
from aplomb.games.catalogue import GAMES
from aplomb.model.words import number, percent
from aplomb.rules import olde, woin
from aplomb.ui.tree import name_of
from tests.games import toy
from tests.tabletop import Tab, walk, words

TARGET, SIZE, ADJUSTMENT = 7, 2, 1
LONGEST = 16  # throws; with d2s, every longer fall is the best outcome there is


def _attack(total, faces):
    return woin.grade_attack(total, TARGET, faces.count(6)).name


def _check(total, faces):
    return olde.grade(total, TARGET).name


# What the library says: the points added to the dice, the outcome of a total, and the odds.
LIBRARY = {
    **dict.fromkeys(
        [("olde", "check"), ("olde", "opposed"), ("olde", "assist")],
        (1, _check, olde.odds(SIZE, TARGET, 1)),
    ),
    ("olde", "attack"): (
        1,
        lambda total, _: olde.grade_attack(total, TARGET).name,
        olde.attack_odds(SIZE, TARGET, 1),
    ),
    ("olde", "defend"): (1, lambda total, _: olde.grade_attack(TARGET, total).name, None),
    **dict.fromkeys(
        [("woin", "check"), ("woin", "opposed")],
        (0, lambda total, _: woin.grade(total, TARGET).name, woin.odds(SIZE + 1, TARGET)),
    ),
    **dict.fromkeys(
        [("olde", "resist"), ("woin", "resist")],
        (None, lambda total, _: "You resist" if total > TARGET else "They succeed", None),
    ),
    ("woin", "attack"): (0, _attack, woin.attack_odds(SIZE + 1, TARGET)),
    ("toy", "check"): (2, lambda total, _: toy.grade(total, 4), toy.odds(SIZE, 4, 2)),
}


@pytest.fixture(autouse=True)
def with_the_toy(monkeypatch):
    monkeypatch.setitem(GAMES, "toy", toy.Toy())


def falls(attempt, faces=(), chance=Fraction(1)):
    wanted = real_dice.replay_attempt(attempt, faces)
    if not isinstance(wanted, real_dice.NextDie):
        yield faces, chance
    elif len(faces) < LONGEST:
        for face in range(1, wanted.sides + 1):
            yield from falls(attempt, (*faces, face), chance / wanted.sides)


def small_roll(tab):
    """The button for the smallest dice, which may be under a sheet."""
    if SIZE not in tab.state.game.sizes.usual:
        tab.press("Other rolls")
    return next(each for each in walk(tab.layer) if each.attrs.get("data-roll") == str(SIZE))


def test_every_kind_of_every_game_is_covered():
    assert set(LIBRARY) == {(key, kind.key) for key, game in GAMES.items() for kind in game.kinds}


@pytest.mark.parametrize(("key", "kind"), LIBRARY)
def test_the_card_and_the_odds_agree_with_the_library(key, kind):
    points, outcome, odds = LIBRARY[key, kind]
    game, target = GAMES[key], 4 if key == "toy" else TARGET
    points = int(key == "olde") if points is None else points
    comes_after = game.kind(kind).target_type == "none"
    tab = Tab(f"#game={key}&kind={kind}" + f"&cr={target}" * (not comes_after)).press("+1")
    button = small_roll(tab)
    tab.apply(button.on.run)
    attempt, seen = tab.card.attempt, Counter()
    for faces, chance in falls(attempt):
        tab.press("+1").apply(button.on.run, faces)
        if comes_after:
            tab.do(fix_target, tab.card.id, target)
        total = sum(faces) + points
        (card,) = [each for each in walk(tab.layer) if "data-card" in each.attrs]
        name = tab.read.verdict.name
        assert (name, card.attrs["data-total"]) == (outcome(total, faces), str(total))
        assert f"{tab.read.headline} Total {number(total)} " in words([card])
        assert name in game.kind(kind).outcomes(attempt, target)
        assert tab.read.tier == game.kind(kind).tier(name)
        seen[name] += chance
    if odds:
        seen[list(odds)[-1]] += 1 - seen.total()
        assert +Counter(game.odds(attempt)) == +Counter(odds) == +seen
        success = sum(share for name, share in odds.items() if game.kind(kind).tier(name) > 0)
        assert game.chance(attempt) == success
        assert name_of(button).endswith(f", {percent(success)}")


@pytest.mark.parametrize(
    ("link", "odds"),
    [
        ("#kind=opposed&vs=6&vsadj=2", olde.opposed_odds(5, 6, 1, their_adjustment=2)),
        ("#kind=attack&vs=6&vsadj=-3", olde.opposed_odds(5, 6, 1, their_adjustment=-3)),
        ("#game=woin&kind=opposed&vs=6&vsadj=-2", woin.opposed_odds(6, 4)),
    ],
)
def test_the_other_sides_adjustment_counts_for_them_on_the_card_and_in_the_odds(link, odds):
    tab = Tab(link).press("+1")
    game = tab.state.game
    shown = name_of(tab.button(f"Roll {game.sizes.noun} 5"))
    tab.press(shown)
    attempt, theirs = tab.card.attempt, tab.card.their_dice
    assert list(game.odds(attempt).values()) == list(odds.values())
    success = sum(share for name, share in odds.items() if "Success" in name)
    assert shown.endswith(f", {percent(success)}")
    points = attempt.challenge.rival_adjustment if game.key == "olde" else 0
    assert tab.read.target == sum(die.total for die in theirs) + points
    assert len(theirs) == (2 if game.key == "olde" else 4)


def test_a_total_past_the_limit_on_input_is_still_graded_exactly():
    tab = Tab("#cr=999").press("Adjust").type("Adjustment", 999).press("Master")
    tab.press("Roll stat 8", faces=[3, 3])
    assert (tab.result, tab.read.note) == (("Legendary Success", 1008), "4 ranks · a major bonus")


def test_the_toy_gets_links_storage_characters_and_every_view():
    tab = Tab("#game=toy&cr=high&label=Hop")
    assert tab.session.link == "#v=1&game=toy&cr=6&label=Hop&end"
    tab.character("Pip", Vim=8)
    tab = tab.press("+1", "Roll Vim", faces=[8]).reloaded()
    assert card_text.as_text(tab.read) == "#1 · Pip · Vim · Hop\nTriumph (High, Bar 6)\n[8] +2 = 10"
    assert "38% to succeed" in tab.press("Odds").text
    assert "Triumph 1 0.1" in tab.press("Log", "Summary").text
    assert "Clear the bar by 4" in tab.press("Close", "Rules").text


def test_a_game_with_few_buttons_and_few_sizes_has_odds_and_other_rolls(monkeypatch):
    monkeypatch.setitem(GAMES, "toy", toy.SmallToy())
    tab = Tab("#game=toy&cr=high")
    assert "Die 6 17% to succeed" in tab.press("Odds").text
    sizes = [each.attrs.get("data-roll") for each in walk(tab.press("Roll", "Other rolls").layer)]
    assert [*filter(None, sizes)] == ["7", "8"]
