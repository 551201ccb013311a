"""Rough fights, beside a model that is written from the games' rules and shares no app code.

The GM does things at random, through the screen. The model is told what was done and which faces
were thrown. After every step, each fighter's line in the roster must be as the model has it.
"""

import random
from collections import Counter
from dataclasses import dataclass, field

import pytest

from aplomb.features.fight.attack.setup import aim_at
from aplomb.features.fight.health.care import hurt
from aplomb.features.fight.state import current_fight
from aplomb.games.catalogue import GAMES
from aplomb.model.immutable import replace
from aplomb.ui.tree import name_of
from tests import fights
from tests.tabletop import walk


class Dice:
    """Throws fair faces, with extra sixes on a d6, and keeps them for the model."""

    def __init__(self, seed):
        self.random, self.faces = random.Random(seed), []

    def randint(self, _, sides):
        lucky = sides == 6 and self.random.random() < 0.15
        self.faces.append(6 if lucky else self.random.randint(1, sides))
        return self.faces[-1]

    def take(self, count):
        taken, self.faces = self.faces[:count], self.faces[count:]
        assert len(taken) == count
        return taken

    def exploding(self, count, sides):
        total = 0
        while count:
            (face,) = self.take(1)
            total, count = total + face, count - (face < sides)
        return total


def labels(tab):
    return [name_of(each) for each in walk(tab.layer) if each.tag == "button"]


def roster(tab, names):
    lines = labels(tab.press("Fighters"))
    tab.press("Close")
    return {name: next(each for each in lines if each.startswith(f"{name} ")) for name in names}


def on_sheet(tab, name, *taps):
    """Tap through a fighter's own sheet, and close whatever is left open."""
    tab.press("Fighters", name, *taps)
    while tab.state.sheets:
        tab.press("Back" if len(tab.state.sheets) > 1 else "Close")


def play_on(tab):
    if "Play on" in labels(tab):
        tab.press("Play on")


def minus(value):
    return str(value).replace("-", "−")


# O.L.D./N.E.W.

# The typed line; the dice of damage, its type and the DEFENSE; and what else it does.
WEAPONS = {
    "Pistol": ("5d6 ranged, 2d6 ballistic", 2, "ballistic", 1, ""),
    "Taser": ("5d6 melee, 3d6 electricity, stun", 3, "electricity", 0, "stun"),
    "Grenade": ("5d6, 3d6 heat, burst 2", 3, "heat", 3, "area"),
    "Roar": ("5d6 mental (burst 7; afraid)", 0, "", 2, "area Afraid"),
    "Net": ("5d6 ranged (restrains)", 0, "", 1, "Restrained"),
}
CRITICALS = {
    "ballistic": ["Bleeding"] * 4 + ["Slowed"] * 2,
    "electricity": ["Dazed"] * 3 + ["Pained"] * 3,
}
# The level from which each condition does these things.
ONE_FEWER = {"Slowed": 2, "Sick": 1, "Dazed": 1, "Fatigued": 1, "Sleeping": 1}
NO_ACTIONS = {"Downed": 3, "Restrained": 3, "Dazed": 2, "Sleeping": 2, "Drunk": 3, "Manic": 2}
DEFENSE_10 = {"Slowed": 2, "Downed": 2, "Restrained": 2, "Blind": 3, "Angry": 3, "Manic": 3}
TURN_DICE = {
    "Afraid": (0, 0, 1),
    "Bleeding": (1, 2, 2),
    "Burning": (1, 2, 3),
    "Poisoned": (0, 1, 2),
}
BY_HAND = sorted({*ONE_FEWER, *NO_ACTIONS, *DEFENSE_10, *TURN_DICE, "Exposed", "Disarmed"})


@dataclass
class Woin:
    left: int
    defences: tuple
    soak: int
    countdown: int = 0
    soak_type: str = ""
    immune: tuple = ()
    levels: Counter = field(default_factory=Counter)
    persistent: set = field(default_factory=set)
    state: str = ""  # "stable" or "stunned", once they are down and not dying
    was_stopped: bool = False

    def __post_init__(self):
        self.maximum, self.dice = self.left, self.countdown

    def has(self, table):
        return any(self.levels[name] >= level for name, level in table.items())

    @property
    def actions(self):
        return 0 if self.has(NO_ACTIONS) else 2 - self.has(ONE_FEWER)

    @property
    def is_dying(self):
        return self.left <= 0 < self.dice and not self.state

    def defence(self, aim):
        if aim > 1:
            return self.defences[aim]
        lowered = self.defences[aim] - 4 * bool(self.levels["Slowed"])
        return min(lowered, 10) if self.has(DEFENSE_10) else lowered

    def inflict(self, name):
        if name not in self.immune:
            self.levels[name] = min(3, self.levels[name] + 1)

    def hurt(self, points, stuns=False):
        was_down, self.left = self.left <= 0, self.left - points
        if stuns and (self.state or not was_down):
            self.state = self.state or ("stunned" if self.left <= 0 else "")
        elif points:
            self.state, self.dice = "", max(0, self.dice - was_down)

    def heal(self, points):
        self.left = min(self.maximum, self.left + points)
        if self.left > 0:
            self.state = ""
            self.was_stopped = bool(self.was_stopped and self.dice and self.left < self.maximum)
            self.dice = self.dice if self.was_stopped else self.countdown

    def line(self):
        dice = f"{self.dice} {'die' if self.dice == 1 else 'dice'}"
        if self.left > 0:
            status = f"countdown stopped at {dice} until a rest" if self.was_stopped else ""
        elif self.countdown and not self.dice:
            status = "dead"
        else:
            by_state = {"stable": "down, stable", "stunned": "knocked out until the fight ends"}
            status = by_state.get(self.state, f"dying, {dice} left" if self.dice else "down")
        titles = {
            f"{name}{('', ' (severe)', ' (extreme)')[level - 1]}"
            for name, level in (+self.levels).items()
        }
        return ", ".join(filter(None, (f"{minus(self.left)}/{self.maximum}", status))), titles


class WoinTable:
    def __init__(self, seed):
        self.tab, self.picks, self.seen = fights.copy_of(fights.woin), random.Random(seed), set()
        self.tab.open("#game=woin&kind=fight&ff=0")
        self.tab.press("Fighters", "New hero").type("Name", "Tor").press("Done", "Close")
        self.model = {
            "Sable": Woin(12, (14, 18, 11, 10), 4, countdown=2),
            "Tor": Woin(9, (16, 12, 17, 19), 5, countdown=2),
            "Goblin A": Woin(40, (12, 15, 10, 11), 5, soak_type="heat"),
            "Goblin B": Woin(40, (13, 19, 20, 18), 3, immune=("heat", "Sick")),
            "Goblin C": Woin(30, (17, 9, 14, 21), 0, immune=("Afraid",)),
        }
        read = GAMES["woin"].combat.stat_blocks.read_attack
        weapons = [read(f"{name} {weapon[0]}") for name, weapon in WEAPONS.items()]
        for name, fighter in self.model.items():
            self.tab.edit(
                fights.who(self.tab, name),
                rolls=tuple(replace(each, id=index + 1) for index, each in enumerate(weapons)),
                max_health=fighter.maximum,
                defences=fighter.defences,
                armour=fighter.soak,
                natural_soak=0,
                soak_types=fighter.soak_type,
                immune=", ".join(fighter.immune),
            )
        self.dice = self.tab.random = Dice(seed)
        self.used, self.tried = 0, set()

    @property
    def name(self):
        return self.tab.state.character.name

    def check(self):
        assert not self.dice.faces and not self.tab.alert
        play_on(self.tab)
        for name, line in roster(self.tab, self.model).items():
            health, *titles = line.removeprefix(f"{name} ").split(" · ")
            assert (name, health, set(titles)) == (name, *self.model[name].line())
        actor = self.model[self.name]
        if actor.left > 0:
            most = min(1, actor.actions) if "Ambush" in self.tab.text else actor.actions
            left = max(0, most - self.used)
            assert self.tab.button(f"{self.name} {left} {'action' if left == 1 else 'actions'}")

    def start_go(self, *taps):
        before = current_fight(self.tab.state).turn
        self.tab.press(*taps)
        actor, self.used, self.tried = self.model[self.name], 0, set()
        counts = [
            dice[actor.levels[name] - 1]
            for name, dice in TURN_DICE.items()
            if actor.levels[name] and not (name == "Burning" and "heat" in actor.immune)
        ]
        if not before and current_fight(self.tab.state).turn:  # the dice for initiative come first
            self.dice.take(len(self.dice.faces) - sum(counts))
        for count in counts:
            actor.hurt(sum(self.dice.take(count)))

    def attack(self):
        weapon = self.picks.choice(list(WEAPONS))
        _, count, kind, aim, extra = WEAPONS[weapon]
        others = [name for name in self.model if name != self.name]
        names = self.picks.sample(others, self.picks.randint(1, 4) if "area" in extra else 1)
        self.tab.do(aim_at, fights.who(self.tab, names[0]).id)
        self.tab.press(f"Roll {weapon}")
        if "area" in extra:
            self.tab.press(*(f"on {name}" for name in names), f"Roll {weapon}")
        pool = self.dice.take(3 if self.model[self.name].levels["Sick"] > 1 else 5)
        damage, self.used = [], self.used + 1
        for target in map(self.model.get, names):
            steps = (sum(pool) >= target.defence(aim)) + (pool.count(6) >= 3)
            damage = damage or self.dice.take(count * bool(steps))
            if not steps or kind in target.immune:
                continue
            soak = target.soak if target.soak_type in ("", kind) else 0
            soak = (soak, -(-soak // 2), 0, 0)[target.levels["Exposed"]]
            self.seen.add("hit again" if target.was_stopped and target.left > 0 else "")
            target.hurt(max(sum(damage) - soak, damage.count(6)), stuns="stun" in extra)
            for name in filter(str.istitle, extra.split()):
                target.inflict(name)
            if steps == 2 and kind:
                target.inflict(
                    CRITICALS[kind][self.dice.take(1)[0] - 1] if kind != "heat" else "Burning"
                )
            self.seen |= {weapon, target.state}

    def shake_off(self):
        actor = self.model[self.name]
        for name in sorted((+actor.levels).keys() - actor.persistent - self.tried):
            on_sheet(self.tab, self.name, f"Shake off {name}")
            self.used, self.tried = self.used + 1, {*self.tried, name}
            if self.dice.take(1)[0] >= 5 + (name == "Disarmed" and actor.levels[name] > 1):
                del actor.levels[name]

    def add_condition(self):
        name, condition = self.picks.choice(list(self.model)), self.picks.choice(BY_HAND)
        fighter = self.model[name]
        if condition in fighter.immune or condition in fighter.persistent:
            return
        on_sheet(self.tab, name, "Add a condition", condition)
        fighter.inflict(condition)
        if condition in ("Sick", "Exposed", "Fatigued") and fighter.countdown:
            on_sheet(self.tab, name, f"Persistent {condition}")
            fighter.persistent.add(condition)

    def care(self):
        name = self.picks.choice(["Sable", "Tor"])
        patient = self.model[name]
        if patient.is_dying and self.name in {"Sable", "Tor"} - {name}:
            on_sheet(self.tab, name, "First aid", self.name)
            self.used += 2
            if sum(self.dice.take(len(self.dice.faces))) >= max(10, -patient.left):
                patient.state, patient.was_stopped = "stable", True
        elif patient.is_dying:
            on_sheet(self.tab, name, "First aid", "Someone succeeded")
            patient.state, patient.was_stopped = "stable", True
        if patient.dice and not patient.levels["Poisoned"] and self.picks.random() < 0.7:
            on_sheet(self.tab, name, "Heal", 7)
            patient.heal(7)

    def camp(self):
        self.tab.press("Fighters", "Make camp", "Make camp")
        self.model = {name: self.model[name] for name in ("Sable", "Tor")}
        for hero in self.model.values():
            hero.levels = Counter({name: hero.levels[name] for name in hero.persistent})
            if hero.state == "stunned":
                hero.heal(1 - hero.left)
            needs_rest = hero.left < hero.maximum or hero.persistent
            if needs_rest and hero.dice and not hero.is_dying:
                hero.levels, hero.dice, hero.was_stopped = Counter(), hero.countdown, False
                hero.heal(sum(self.dice.take(hero.countdown)))
        assert not self.dice.faces
        for name, line in roster(self.tab, self.model).items():
            health, *titles = line.removeprefix(f"{name} ").split(" · ")
            assert (health, set(titles)) == self.model[name].line()

    def play(self):
        self.start_go("Ambush", self.picks.choice(["The heroes", "The foes"]))
        for _ in range(50):
            self.check()
            actor = self.model[self.name]
            if actor.is_dying and "Roll countdown" in self.tab.text:
                self.tab.press(next(each for each in labels(self.tab) if "Roll countdown" in each))
                actor.dice -= self.dice.take(actor.dice).count(6)
            elif actor.left <= 0 or self.used >= max(1, actor.actions) or self.is_ambush_over():
                self.start_go("Next")
            else:
                steps = [self.attack] * 5 + [self.shake_off, self.add_condition, self.care] * 2
                self.picks.choice(steps)()
        self.camp()
        return self.seen

    def is_ambush_over(self):
        return self.used and "Ambush" in self.tab.text


def test_woin_fights_agree_with_the_model():
    seen = set().union(*(WoinTable(seed).play() for seed in range(8)))
    assert seen >= {*WEAPONS, "stunned", "hit again"}


# Dungeons of Olde


@dataclass
class Olde:
    left: int
    endurance: int
    savvy: int
    conditions: set = field(default_factory=set)
    is_stable: bool = False
    ap: int = 0
    has_stepped: bool = False

    def __post_init__(self):
        self.maximum = self.left

    @property
    def is_alive(self):
        return self.left > -self.maximum

    @property
    def is_dying(self):
        return self.is_alive and self.left <= 0 and not self.is_stable

    @property
    def is_bruised(self):
        return 2 * self.left >= self.maximum

    def hurt(self, points):
        self.left, self.is_stable = self.left - points, False

    def status(self):
        if self.left <= 0:
            return ("down, dying" if self.is_dying else "down, stable") if self.is_alive else "dead"
        return (
            "healthy" if self.left == self.maximum else "bruised" if self.is_bruised else "wounded"
        )


def ranks(total, cr):
    return (total - cr) // 3 + 1 if total >= cr else 0


class OldeTable:
    def __init__(self, seed):
        self.tab, self.picks = fights.copy_of(fights.olde), random.Random(seed)
        self.dice = self.tab.random = Dice(seed)
        self.model = {"Brak": Olde(12, 9, 5), "Isa": Olde(8, 6, 8)}

    def check(self):
        assert not self.dice.faces and not self.tab.alert
        play_on(self.tab)
        for name, line in roster(self.tab, self.model).items():
            hero = self.model[name]
            health, *marks = line.removeprefix(f"{name} ").split(" · ")
            assert health == f"{minus(hero.left)}/{hero.maximum}, {hero.status()}"
            assert set(marks) - {"stun check"} == hero.conditions
            if hero.left > 0 and hero.ap is not None:
                assert self.tab.button(f"{name} {hero.ap} AP")

    def new_turn(self, is_first=False):
        self.tab.press("New turn")
        self.dice.faces.clear()
        for name, hero in self.model.items():
            place = current_fight(self.tab.state).places.get(fights.who(self.tab, name).id)
            rolled = place and place.dice[0].total
            hero.ap = rolled and max(1, rolled - 3 * ("Slowed" in hero.conditions))
            hero.has_stepped = False
            hero.left -= hero.is_dying and not is_first
            if "Bleeding" in hero.conditions and hero.is_alive:
                hero.hurt(1)
        for name, hero in self.model.items():
            if "Bleeding" in hero.conditions and hero.left > 0:
                self.tab.press(f"{name}: stop Bleeding, CR 9")
                if self.dice.exploding(2, hero.endurance) >= 9:
                    hero.conditions.remove("Bleeding")

    def step(self):
        name, other = self.picks.sample(list(self.model), 2)
        hero, ally, points = self.model[name], self.model[other], self.picks.randint(1, 6)
        what = self.picks.choice(["hurt", "hurt", "heal", "tag", "move", "move", "aid", "turn"])
        if what == "hurt":
            self.tab.do(hurt, fights.who(self.tab, name).id, points)
            hero.hurt(points)
        elif what == "heal" and hero.is_alive:
            on_sheet(self.tab, name, "Heal", points)
            hero.left, hero.is_stable = min(hero.maximum, hero.left + points), True
            hero.conditions.discard("Bleeding")
            self.dice.faces.clear()  # someone who gets up rolls for AP
        elif what == "tag":
            condition = self.picks.choice(["Bleeding", "Slowed", "Rooted"])
            on_sheet(self.tab, name, "Add a condition", condition)
            hero.conditions.add(condition)
        elif what == "move" and hero.left > 0 and hero.ap:
            can_move = self.tab.press(f"{name} {hero.ap} AP").button("Move").on is not None
            assert can_move == ("Rooted" not in hero.conditions)
            if can_move:
                self.tab.press("Move")
                hero.ap, hero.has_stepped = hero.ap - hero.has_stepped, True
        elif what == "aid" and hero.left > 0 and ally.is_alive:
            if ally.is_dying or "Bleeding" in ally.conditions:
                on_sheet(self.tab, other, "First aid", name)
                hero.ap = hero.ap and max(0, hero.ap - 3)
                if self.dice.exploding(2, hero.savvy) - 2 >= (6 if ally.is_bruised else 9):
                    ally.is_stable = True
                    ally.conditions.discard("Bleeding")
        elif what == "turn":
            self.new_turn()

    def camp(self):
        isa = self.model["Isa"]
        caregiver = ["Isa"] if isa.left > 0 else []
        self.tab.press("Fighters", "Make camp", *caregiver, "In comfort")
        for hero in self.model.values():
            hero.conditions, hero.ap, bonus = set(), None, 0
            if hero.left < hero.maximum and hero.is_alive and not hero.is_dying:
                if caregiver and hero is not isa:
                    cr = 12 if hero.left <= 0 else 6 if hero.is_bruised else 9
                    bonus = ranks(self.dice.exploding(2, isa.savvy) - 2, cr)
                restored = ranks(self.dice.exploding(2, hero.endurance) + bonus, 6)
                hero.left = min(hero.maximum, hero.left + restored)


@pytest.mark.parametrize("seed", range(10))
def test_olde_fights_agree_with_the_model(seed):
    table = OldeTable(seed)
    table.new_turn(is_first=True)
    for _ in range(30):
        table.step()
        table.check()
    table.camp()
    table.check()
