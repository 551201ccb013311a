"""Playing the sample party's fight to its end, beside a model that shares no code with the app.

The model reads only the dice on each card. A `screen` drives the app, in a browser or without one,
and has `tap`, `reload`, `buttons`, `dice`, `healths`, `acting`, `target` and `text`.
"""

import random
from collections import Counter
from typing import NamedTuple

HEROES = {"olde": ("Brak", "Isa", "Odo", "Wren"), "woin": ("Sable", "Tor", "Juno", "Pike")}


def random_bytes(seed):
    return list(random.Random(seed).randbytes(6000))


class OldeFighter(NamedTuple):
    hit_points: int
    weapon: str
    by_brawn: bool
    top: int
    rank: int
    defence: int
    armour: int


class WoinFighter(NamedTuple):
    health: int
    weapon: str
    bonus: int
    aim: int  # 0 for melee DEFENSE, 1 for ranged
    defences: tuple
    soak: int
    pool: int = 5
    endurance: int = 0


OLDE = {
    "Brak": OldeFighter(12, "Broad axe", True, 8, 1, 1, 3),
    "Isa": OldeFighter(8, "Rapier", False, 8, 1, 1, 1),
    "Odo": OldeFighter(10, "Mace", True, 8, 1, 2, 2),
    "Wren": OldeFighter(10, "Shortbow", False, 6, 1, 0, 1),
    **dict.fromkeys(("Orc A", "Orc B", "Orc C"), OldeFighter(10, "Club", True, 6, 0, 0, 1)),
    "Ogre": OldeFighter(14, "Maul", True, 10, 0, 0, 2),
}
WOIN = {
    "Sable": WoinFighter(22, "Pistol", 0, 1, (14, 18), 4, endurance=2),
    "Tor": WoinFighter(32, "Sword", 0, 0, (18, 12), 6, endurance=4),
    "Juno": WoinFighter(24, "Laser", 0, 1, (13, 14), 4, endurance=3),
    "Pike": WoinFighter(26, "Spear", 0, 0, (16, 16), 4, endurance=3),
    **dict.fromkeys(
        ("Raider A", "Raider B", "Raider C"), WoinFighter(14, "Cleaver", 2, 0, (14, 13), 3, 4)
    ),
    "Bog hulk": WoinFighter(30, "Slam", 0, 0, (13, 10), 5),
}


class OldeModel:
    fighters = OLDE

    def __init__(self):
        self.left = {name: fighter.hit_points for name, fighter in OLDE.items()}
        self.stunned, self.stumbled, self.stable = {}, set(), set()
        self.stun_due = None

    def attack(self, attacker, target, dice, _text):
        ours, theirs = OLDE[attacker], OLDE[target]
        totals = [sum(throws) for throws in dice]
        total = totals.pop(0) + totals.pop(0) + ours.rank
        defence = 6
        if target not in self.stunned:
            defence = totals.pop(0) + totals.pop(0) + theirs.defence - 2 * (target in self.stumbled)
        margin = total - defence
        if -5 <= margin <= -3:
            self.stumbled.add(attacker)
        if margin < 0:
            return
        face = totals[0] if totals else 1
        if ours.by_brawn:
            table = [each - theirs.armour for each in (face, face + 2, ours.top + 2, 2 * ours.top)]
        else:
            table = [face - theirs.armour, max(2, face - theirs.armour), face, ours.top]
        damage = max(0, *table[: margin // 3 + 1])
        self.left[target] -= damage
        if 2 * damage > theirs.hit_points and self.left[target] > 0:
            self.stun_due = (target, damage)

    def new_turn(self):
        self.stumbled = set()
        for name, left in self.left.items():
            if -OLDE[name].hit_points < left <= 0 and name not in self.stable:
                self.left[name] -= 1

    def is_dying(self, name):
        return -OLDE[name].hit_points < self.left[name] <= 0 and name not in self.stable


class WoinModel:
    fighters = WOIN

    def __init__(self):
        self.left = {name: fighter.health for name, fighter in WOIN.items()}
        self.levels = {name: Counter() for name in WOIN}
        self.stable = set()
        self.dice_left = {name: fighter.endurance for name, fighter in WOIN.items()}

    def attack(self, attacker, target, dice, text):
        ours, theirs, levels = WOIN[attacker], WOIN[target], self.levels[target]
        faces = [throws[0] for throws in dice]
        to_hit, damage_dice = faces[: ours.pool], faces[ours.pool :]
        defence = theirs.defences[ours.aim] - (4 if levels["Slowed"] else 0)
        if levels["Slowed"] > 1 or levels["Downed"] > 1 or levels["Blind"] > 2:
            defence = min(defence, 10)
        if sum(to_hit) < defence and to_hit.count(6) < 3:
            return
        is_vulnerable = (attacker, target) == ("Juno", "Bog hulk")
        assert len(damage_dice) == (2 if ours.bonus else 3) + is_vulnerable
        soak = 0 if is_vulnerable else theirs.soak
        self.left[target] -= max(sum(damage_dice) + ours.bonus - soak, damage_dice.count(6))
        if sum(to_hit) >= defence and to_hit.count(6) >= 3:
            names = ("Bleeding", "Slowed", "Downed", "Blind", "Dazed", "Deaf", "Drunk", "Pained")
            levels[next((name for name in names if f"{name} (d6" in text), "Burning")] += 1

    def new_turn(self):
        pass

    def is_dying(self, name):
        return self.left[name] <= 0 < self.dice_left[name] and name not in self.stable


class Table:
    """A GM who takes every hint on the screen, and makes one mistake."""

    def __init__(self, screen, game):
        self.screen, self.game = screen, game
        self.model = OldeModel() if game == "olde" else WoinModel()
        self.taps = self.attacks = 0
        self.has_bled = set()  # each fighter who has taken damage from conditions, with the round
        self.seen = set()  # the sorts of thing that have happened

    def tap(self, *names):
        for name in names:
            self.screen.tap(name)
            self.taps += 1

    def offered(self, *words):
        return next(
            (name for name in self.screen.buttons() if any(each in name for each in words)), None
        )

    def check(self):
        assert self.screen.healths() == self.model.left

    def attack(self, attacker):
        target = self.screen.target()
        twins = [name for name in self.model.left if name[:-1] == target[:-1] and name != target]
        unharmed = [
            name
            for name in twins
            if self.model.left[name] == max(self.model.left[each] for each in twins) > 0
        ]
        self.tap(f"Roll {self.model.fighters[attacker].weapon}")
        self.attacks += 1
        if "fix" not in self.seen and unharmed and self.screen.healths() != self.model.left:
            target = unharmed[-1]
            self.tap("Fix", "Change target", target)
            self.seen.add("fix")
            self.screen.reload()
        self.model.attack(attacker, target, self.screen.dice(), self.screen.text())
        if self.game == "woin" and any(self.model.levels.values()):
            self.seen.add("stun or condition")

    def total(self):
        return sum(map(sum, self.screen.dice()))

    def resist_stun(self, button):
        name, target = self.model.stun_due
        assert button == f"Resist stun, CR {target}"
        self.tap(button)
        if self.total() < target:
            self.model.stunned[name] = max(target, self.model.stunned.get(name, 0))
            self.seen.add("stun or condition")

    def recover(self, button):
        name = button.partition(":")[0].strip()
        self.tap(button)
        if self.total() >= self.model.stunned[name]:
            del self.model.stunned[name]

    def give_first_aid(self, healer, patient):
        if self.offered(f"{patient}: first aid"):
            self.tap(f"{patient}: first aid", healer)
        else:
            self.tap("Fighters", patient, "First aid", healer)
        if self.game == "olde":
            worked = self.total() + (1 if healer == "Odo" else -2) >= 9
        else:
            worked = self.total() >= max(10, -self.model.left[patient])
        if worked:
            self.model.stable.add(patient)
            self.seen.add("saved")

    def go_on(self):
        turn = self.offered("New turn", "New round")
        self.tap(self.offered("Next", "Pass"))
        if self.offered("New turn", "New round") != turn:
            self.model.new_turn()
        if self.game == "woin":
            name = self.screen.acting()
            levels = self.model.levels[name]
            dice = min(2, levels["Bleeding"]) + min(3, levels["Burning"])
            if (
                dice
                and (name, self.offered("New round")) not in self.has_bled
                and self.model.left[name] > 0
            ):
                self.has_bled.add((name, self.offered("New round")))
                thrown = self.screen.dice()
                self.model.left[name] -= self.total()
                if len(thrown) != dice:  # the card shows the last of two, and a notice the first
                    self.model.left[name] -= int(
                        self.screen.text().partition(" takes ")[2].split()[0]
                    )

    def can_attack(self, name):
        label = next(each for each in self.screen.buttons() if each.startswith(f"{name} "))
        words = label.removeprefix(name).replace(",", "").split()
        if self.game == "olde":
            return words[1:2] == ["AP"] and int(words[0]) >= 2 and self.offered("Pass")
        return words[1].startswith("action") and int(words[0]) > 0

    def step(self):
        name, model = self.screen.acting(), self.model
        dying = [hero for hero in HEROES[self.game] if model.is_dying(hero)]
        if button := self.offered("Resist stun"):
            self.resist_stun(button)
        elif button := self.offered(": recover"):
            self.recover(button)
        elif self.offered("Roll countdown"):
            self.tap("Roll countdown")
            assert len(self.screen.dice()) == model.dice_left[name]
            model.dice_left[name] -= self.screen.dice().count((6,))
        elif not self.can_attack(name):
            self.go_on()
        elif dying and name in HEROES[self.game] and "saved" not in self.seen:
            self.give_first_aid(name, dying[0])
        else:
            self.attack(name)

    def play(self):
        """Play until one side is down, and check everyone's health after each step."""
        self.tap("New turn" if self.game == "olde" else "Initiative")
        while self.offered("Resist stun") or not self.offered("End the fight"):
            self.step()
            self.check()
            assert self.taps < 600
        return self
