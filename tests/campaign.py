"""A phone in the third year of a campaign, and one on its first night, each in the same fight."""

import json
import random

from aplomb.features.fight.health import care
from aplomb.features.fight.state import fighters_in_order, health_of
from aplomb.model import ledger
from aplomb.model.attempts import Challenge
from aplomb.model.characters import Creature, LedgerLine
from aplomb.model.fields import new_id
from aplomb.model.health import Injury, Rested
from aplomb.model.immutable import replace
from aplomb.model.scenes import CheckStep, FightStep, Scene
from aplomb.store import encoding, log
from tests.games.creatures import GOBLIN
from tests.tabletop import EVENING, Tab

WEEK = 7 * 86_400_000
WEEKS = 150


def _save(tab, record):
    tab.store.set(encoding.key_of(record), encoding.write(record))


def attack(tab):
    """Go on to the next fighter, and attack with their first weapon."""
    tab.press("Pass" if " Pass " in tab.text else "Next")
    tab.press(f"Roll {tab.state.character.rolls[0].name}")


def long_fight(now, attacks):
    """Play the sample fight for this many attacks, with hit points enough that nobody falls."""
    tab = Tab("#cr=12&label=Lift the portcullis", now=now).press("Fight", "Try a sample party")
    for fighter in fighters_in_order(tab.state):
        tab.edit(fighter, max_health=2000)
    tab.press("New turn")
    for _ in range(attacks):
        attack(tab)
    return tab


def _add_earlier_rolls(tab, total):
    """Fill the log to this many rolls, two checks to each attack, spread over the past weeks."""
    attacks = [tab.store.get(key) for key in log.keys(tab.state.records)]
    # They become other fighters' attacks, or a restore would add their wounds to these ledgers.
    attacks = [text.replace("-sample-", "-before-") for text in attacks]
    for _ in range(20):
        tab.press("Roll", "Roll Brawn", "Fight")
    checks = [tab.store.get(key) for key in log.keys(tab.state.records)[-20:]]
    missing = total - len(log.keys(tab.state.records))
    weeks = max(1, WEEKS * total // 10_000)
    for index in range(missing):
        at = EVENING - (weeks - index * weeks // missing) * WEEK + index % 1000 * 10_000
        texts = checks if index % 3 else attacks
        roll = json.loads(texts[index % len(texts)]) | {"id": new_id(at, f"{index:08x}"), "at": at}
        tab.store.set(f"roll:{roll['id']}", json.dumps(roll, separators=(",", ":")))


def _years_of_ledger(seed):
    """Make two claims of CP for each week, and wounds that were healed each time."""
    tokens = random.Random(seed)
    for week in range(1, WEEKS + 1):
        at = EVENING - week * WEEK
        for minute, change in enumerate((None, Injury(3), Injury(2), None, Rested(5))):
            moment = at + 60_000 * minute
            line = LedgerLine(new_id(moment, f"{tokens.getrandbits(32):08x}"))
            if change:
                yield replace(line, health=change, maximum=2000)
            else:
                yield replace(line, points=1, given=(moment,))


def _add_heroes(tab):
    """Bring the party up to twelve heroes, of whom four are in the fight."""
    for index, hero in enumerate(tab.state.heroes * 3):
        if index >= 4:
            hero = replace(hero, id=new_id(EVENING, f"hero{index}"), name=f"Hero {index}")
            hero = replace(hero, out_of_fight=True, ledger=())
        _save(tab, ledger.merge_lines(hero, _years_of_ledger(index)))
    tab.do(care.forget_old_wounds)
    assert all(hero.points == 2 * WEEKS and health_of(tab.state, hero) for hero in tab.state.heroes)


def _add_creatures_and_scenes(tab):
    pasted = Tab().press("Menu", "Open a link").type("Paste", GOBLIN).press("Just save")
    (goblin,) = pasted.state.records.all(Creature)
    for index in range(600):
        creature_id = new_id(EVENING - index, "made-creature")
        _save(tab, replace(goblin, id=creature_id, name=f"Creature {index}"))
        if index < 100:
            steps = [
                CheckStep(Challenge("woin", target=13, label=f"Step {n}"), n) for n in range(1, 8)
            ]
            steps.append(FightStep(Challenge("woin"), 8, foes=(creature_id,) * 4))
            _save(
                tab,
                Scene(new_id(EVENING - index, "a"), f"Scene {index}", f"s{index}", tuple(steps)),
            )


def first_night():
    """Give a phone with the eight fighters, a fight just begun, and one page of the log."""
    tab = long_fight(EVENING, attacks=2)
    _add_earlier_rolls(tab, 100)
    return tab


def long_log(rolls):
    """Give a phone with many rolls, and little else."""
    tab = long_fight(EVENING, 1)
    _add_earlier_rolls(tab, rolls)
    return tab


def third_year(rolls=10_000, attacks=300):
    """Give a phone with a long log, 12 heroes, 600 creatures, 100 scenes and a long fight."""
    tab = long_fight(EVENING, attacks)
    _add_earlier_rolls(tab, rolls)
    _add_heroes(tab)
    _add_creatures_and_scenes(tab)
    return tab
