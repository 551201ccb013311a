"""A GM and their players play a fight, and pass on nothing but what the screens say to call out."""

import re
from collections import Counter

from aplomb.features.characters.actions import delete_character
from aplomb.ui.tree import name_of
from tests import fights
from tests.tabletop import Tab, walk

OWN_PHONE, REAL_DICE = "Their player, on their own", "Their player, with real"
PLAYERS = {"olde": ("Brak", "Isa"), "woin": ("Sable", "Tor")}
# The GM taps these whenever a card offers one, and the players do what is then asked of them.
_PROMPTS = re.compile(r"(.*: )?([Rr]esist stun|recover|Roll countdown|Shake off \w|Apply)")


def link_to(tab, name):
    """Give the link that moves a hero to another phone."""
    link = tab.press("Fighters", name, "Edit", "Move to a phone").sent()
    tab.press("Back", "Back", "Back", "Close")
    return link


def seat_a_table(game, ways=(OWN_PHONE, OWN_PHONE), seed=1):
    """Give a GM's phone, with two heroes and two foes, and each player's phone by their hero."""
    gm, players = Tab(f"#game={game}", seed=seed).press("Fight", "Try a sample party"), {}
    foes = [each for each in gm.state.fighters if each.foe]
    for fighter in [*foes[2:], *gm.state.heroes[2:]]:
        gm.do(delete_character, fighter)
    for index, (name, way) in enumerate(zip(PLAYERS[game], ways, strict=True), 1):
        player = players[name] = Tab(link_to(gm, name), now=gm.now, seed=seed + 1000 * index)
        gm.open(link_to(player.press("Add to this phone", "Fight"), name))
        gm.press(way, "Done")
    return gm, players


def club(gm, defence, faces):
    """Have Orc A attack Brak, who calls out this Defense."""
    return gm.press("Orc A", "on Brak", "Roll Club").press(defence, faces=faces)


class Phone:
    """What a person sees and does on a phone without a browser."""

    def __init__(self, tab):
        self.tab, self.taps = tab, 0

    def tap(self, *names):
        self.taps += len(names)
        self.tab.press(*names)
        assert not self.tab.alert

    def type(self, number):
        self.taps += 2
        self.tab.type("Another number", number, enter=True)

    def look(self):
        """Give the sheet's title, the buttons, the calls, the notice, the card and each health."""
        tab, seen = self.tab, list(walk(self.tab.layer))
        title = next((name_of(each) for each in seen if each.tag == "h2"), "")
        pressed = (each for each in seen if "data-fighter" in each.attrs)
        return {
            "sheet": title if tab.state.sheets else "",
            "buttons": [name_of(each) for each in seen if each.tag == "button" and each.on],
            "calls": tab.says,
            "notice": tab.state.notice.text if tab.state.notice else "",
            "card": next((e.attrs["data-number"] for e in seen if "data-card" in e.attrs), ""),
            "acting": next(
                (e.attrs["data-name"] for e in pressed if e.attrs.get("aria-pressed") == "true"), ""
            ),
            "health": {name: str(left) for name, left in fights.healths(tab).items()},
        }


def _enter(phone, number):
    number = number.replace("−", "-")
    if number in phone.look()["buttons"]:
        phone.tap(number)
    else:
        phone.type(number)


def _button(phone, pattern):
    return next((name for name in phone.look()["buttons"] if re.match(pattern, name)), None)


class Table:
    """The people at the table. Those in `with_real_dice` use a phone only in place of dice."""

    def __init__(self, gm, players, with_real_dice=()):
        self.gm, self.players, self.with_real_dice = gm, players, with_real_dice
        self.attacks = 0
        self.extra_taps = 0  # those that the GM would not make with everyone on one phone
        self.made_or_faced, self.points_told = Counter(), Counter()
        self._told, self._said = set(), ""

    def _roll_for(self, name, what):
        """Have a player make the roll that is asked for, and give the words that they call out."""
        phone = self.players[name]
        weapon, stun = "Roll (?!AP|Defense|Fist|countdown).* ", r"(.*: )?([Rr]esist stun|recover)"
        patterns = {
            "attack": weapon,
            "Defense": "Roll Defense",
            "AP": "Roll AP",
            "Initiative": "Initiative",
            "countdown": "(.*: )?Roll countdown",
            "shake off": "(.*: )?Shake off",
            "total": stun,
        }
        choice = _button(phone, patterns[what])
        if choice is None and name in self.with_real_dice:
            return None
        phone.tap(choice)
        if phone.look()["sheet"]:  # they have several conditions, and take the first as the GM did
            phone.tap(_button(phone, "Shake off "))
        (said,) = phone.look()["calls"]
        assert what in said
        return said

    def _answer(self, title):
        if title == "Damage?":
            return _enter(self.gm, re.search(r"damage (\S?\d+)", self._said)[1])
        if title == "Sixes?":
            sixes = re.search(r"damage \d+, (\d+) six", self._said)
            return _enter(self.gm, sixes[1] if sixes else "0")
        name, what = re.fullmatch(r"(\w+)’s (.*)\?", title).groups()
        self._said = self._roll_for(name, what)
        if self._said is None:
            return self.gm.tap("Roll it here")
        if "three sixes" in self._said:
            self.gm.tap("Three sixes")
        return _enter(self.gm, re.search(rf"{what},? (\S?\d+)", self._said)[1])

    def _hear(self, name, words):
        """Have a player do on their phone what they have been told."""
        phone = self.players[name]
        outcome = re.match(r"(\w+ )?(Hit|Miss|Success|Failure)", words)
        points = re.search(r"(\d) CP", words)
        self.points_told[name] += int(points[1]) if points else 0
        if outcome and _button(phone, "Outcome"):
            phone.tap("Outcome", outcome[0])
        elif outcome and _button(phone, f"{outcome[0]}$"):
            phone.tap(outcome[0])
        elif points and (claim := _button(phone, "Claim")):
            phone.tap(claim)
        elif points:
            phone.tap(*["+1 CP"] * int(points[1]))
        if damage := re.search(r"[Hh]it for (\d+)", words):
            if not phone.look()["sheet"]:
                phone.tap(_button(phone, ".*You are hit"))
            _enter(phone, damage[1])
        for condition in re.findall(r"(\w+) \(d6", words):
            phone.tap("Condition", condition)

    def _gm_taps(self, name):
        """Tap a button on the GM's phone, talk it through, and check that the phones agree."""
        self.gm.tap(name)
        before = self.gm.taps
        while (title := self.gm.look()["sheet"]).endswith("?"):
            self._answer(title)
        self.extra_taps += self.gm.taps - before
        seen = self.gm.look()
        new_calls = [call for call in seen["calls"] if (seen["card"], call) not in self._told]
        self._told.update((seen["card"], call) for call in new_calls)
        noticed = re.findall(r"Tell \w+: [^.]*", seen["notice"])
        for call in noticed or new_calls:
            self._hear(*re.fullmatch(r"Tell (\w+): (.*)", call).groups())
        for hero in self.players.keys() - set(self.with_real_dice):
            assert self.players[hero].look()["health"][hero] == seen["health"][hero], seen

    def _attack(self, seen):
        actor = seen["acting"]
        if actor not in self.players:
            standing = [name for name in self.players if int(seen["health"][name]) > 0]
            actor = standing[self.attacks % len(standing)]
            self.gm.tap(f"on {actor}")
        self.attacks += 1
        self.made_or_faced[actor] += 1
        self._gm_taps(_button(self.gm, r"Roll (?!AP|Fist|countdown).* "))

    def _follow_prompts(self):
        for _ in range(4):
            if prompt := _button(self.gm, _PROMPTS):
                self._gm_taps(prompt)

    def fight(self):
        """Play until one side is down."""
        self._gm_taps(_button(self.gm, "New turn|Initiative"))
        for _ in range(400):
            self._follow_prompts()
            seen = self.gm.look()
            if "End the fight" in seen["buttons"]:
                return self
            actor = seen["acting"]
            if int(seen["health"][actor]) > 0 and _button(self.gm, rf"{actor} (?![01] AP|stun|0 )"):
                self._attack(seen)
                self._follow_prompts()
            if move_on := _button(self.gm, "Next$|Pass$"):
                self._gm_taps(move_on)
        raise AssertionError("The fight does not end.")
