"""However two phones exchange characters and scenes, they end as if they had used backups.

Two pairs of phones do the same things at the same times. One pair always exchanges by backup, and
the other by a backup, links or QR codes at random. A plain record of the edits checks both.
"""

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from aplomb.app.navigation import close_sheets
from aplomb.features.backup.sheets import RESTORE_SHEET
from aplomb.features.backup.state import waiting_offer
from aplomb.features.characters.actions import delete_named_roll, play_as
from aplomb.features.characters.sheets import SHARE_CHARACTER_SHEET
from aplomb.features.links.characters import accept_character
from aplomb.features.links.gm_scenes import accept_gm_scene
from aplomb.features.rolling.cards import claim_points, delete_roll
from aplomb.features.rolling.challenge import show_challenge
from aplomb.features.rolling.fixing import fix_target
from aplomb.features.rolling.making import roll_check
from aplomb.features.rolling.setup import set_luck
from aplomb.features.scenes.sheets import SEND_SCENE_SHEET, SHARE_SCENE_SHEET
from aplomb.model.attempts import Challenge, DamageFormula
from aplomb.model.characters import Character, NamedRoll
from aplomb.model.immutable import replace
from aplomb.model.rolls import Roll
from aplomb.model.scenes import CheckStep, Scene
from aplomb.ui.tree import name_of
from tests.tabletop import EVENING, Tab

PHONES, PICKS = st.integers(0, 1), st.integers(0, 99)
NAMES = ("Briven", "Sable")


def plain(name, *values):
    return (
        name,
        lambda character: getattr(character, name),
        lambda character, v: replace(character, **{name: v}),
        values,
    )


def of_item(items, place, name, *values):
    def put(character, value):
        held = list(getattr(character, items))
        held[place] = replace(held[place], **{name: value})
        return replace(character, **{items: tuple(held)})

    return (
        (items, place, name),
        lambda character: getattr(getattr(character, items)[place], name),
        put,
        values,
    )


def defence(place):
    def get(character):
        return (*character.defences, 0, 0, 0, 0)[place]

    def put(character, value):
        held = [*character.defences, 0, 0, 0, 0][:4]
        held[place] = value
        return replace(character, defences=tuple(held))

    return ("defences", place), get, put, (0, 3, 14)


# Each is a key, a function that reads the field, one that sets it, and values to try.
FIELDS = [
    *(plain("name", "Ash", "Bo", "門"), plain("grade", 5, 6, 9), plain("cap", 0, 7)),
    *(plain("out_of_fight", False, True), plain("armour", 0, 2, 5), plain("initiative", 0, 1, 3)),
    *(defence(place) for place in range(4)),
    *(of_item("stats", 1, "value", 4, 7, 11), of_item("stats", 1, "modifier", 0, -2, 1)),
    *(of_item("stats", 1, "alias", "", "DEX"), of_item("stats", 1, "printed_dice", None, 3)),
    *(of_item("rolls", 0, "name", "Axe", "Bow"), of_item("rolls", 0, "skill", 0, 1, 3)),
    *(of_item("rolls", 0, "bonus", 0, 1, 2), of_item("rolls", 0, "damage_type", "", "cold")),
    *(of_item("rolls", 0, "printed_dice", None, 5), of_item("rolls", 0, "defends", False, True)),
    *(of_item("rolls", 0, "uses_skill", "", "Axes"), of_item("rolls", 0, "last_stat", "", "AGI")),
    of_item("rolls", 0, "damage", DamageFormula(1), DamageFormula(2), DamageFormula(3)),
]


def heroes(tab):
    return sorted(tab.state.records.all(Character), key=lambda character: character.game)


def steps_of(scene):
    return [(step.challenge.label, step.challenge.target) for step in scene.steps]


def scenes(tab):
    return sorted(tab.state.records.all(Scene), key=lambda scene: (scene.name, steps_of(scene)))


def seen(tab):
    """All that a person could see of the characters and scenes."""
    people = [
        ([get(character) for _, get, _, _ in FIELDS], [each.name for each in character.rolls[1:]])
        for character in heroes(tab)
    ]
    totals = [(character.points, character.luck_spent) for character in heroes(tab)]
    return people, totals, [(scene.name, steps_of(scene)) for scene in scenes(tab)]


def everything(buttons):
    """Pick the answer that discards nothing."""
    return next((each for each in buttons if "Keep both" in name_of(each)), buttons[-1])


def send(sender, receiver, way):
    if way == "backup":
        receiver.offer(sender.backup()).answer(everything)
        if receiver.state.sheets and receiver.state.sheets[-1].sheet is RESTORE_SHEET:
            receiver.press("Done" if "Nothing to restore" in receiver.text else "Restore")
        assert not receiver.alert
        return
    shares = [(SHARE_CHARACTER_SHEET, character.id) for character in heroes(sender)]
    scene_sheet = SEND_SCENE_SHEET if way == "whole" else SHARE_SCENE_SHEET
    shares += [(scene_sheet, scene.id) for scene in sender.state.records.all(Scene)]
    for sheet, record_id in shares:
        sender.apply(lambda state, s=sheet, id=record_id: state.back_at_table().with_sheet(s, id))
        for address in [sender.sent()] if way == "link" else sender.codes():
            receiver.open(address)
        if offer := waiting_offer(receiver.answer(everything).state):
            receiver.do(accept_gm_scene if sheet is SEND_SCENE_SHEET else accept_character)
            assert waiting_offer(receiver.state) is not offer
        assert not receiver.alert
    sender.do(close_sheets)


def pair():
    first = Tab()
    for game, name in zip(("olde", "woin"), NAMES, strict=True):
        first.open(f"#game={game}")
        first.character(name, **({"LUC": 999} if game == "woin" else {}))
        weapon = NamedRoll("Axe", first.state.character.stats[0].name, damage=DamageFormula(1))
        first.edit(first.state.character, rolls=(weapon,))
    first.press("Menu", "Scenes", "New scene").type("Name", "Crypt").press("Add a step", "Routine")
    first.do(close_sheets)
    return [first, Tab().restore(first.backup())]


class Exchanges(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.pairs, self.clock, self.count = [pair(), pair()], EVENING + 3_600_000, 0
        self.values = {}  # the last value given to each field
        self.skills, self.steps = set(), set()  # those that were added and never taken away
        self.points = 0
        self.own_rolls = {id(tab): [] for tabs in self.pairs for tab in tabs}

    def each(self, phone):
        """One phone of each pair, a while later."""
        self.clock, self.count = self.clock + 600_000, self.count + 1
        for tabs in self.pairs:
            for tab in tabs:
                tab.now = self.clock
            yield tabs[phone]

    @rule(phone=PHONES, hero=PHONES, field=st.sampled_from(FIELDS), choice=PICKS)
    def edit(self, phone, hero, field, choice):
        key, get, put, values = field
        for tab in self.each(phone):
            character = heroes(tab)[hero]
            others = [value for value in values if value != get(character)]
            self.values[hero, key] = value = others[choice % len(others)]
            tab.edit(character, **vars(put(character, value)))

    @rule(phone=PHONES, hero=PHONES, removes=st.booleans())
    def change_skills(self, phone, hero, removes):
        for tab in self.each(phone):
            character = heroes(tab)[hero]
            if removes and character.rolls[1:]:
                self.skills.discard((hero, character.rolls[1].name))
                tab.do(delete_named_roll, character, 1)
            else:
                self.skills.add((hero, name := f"Skill {self.count}"))
                tab.edit(
                    character, rolls=(*character.rolls, NamedRoll(name, character.stats[0].name))
                )

    @rule(phone=PHONES, hero=PHONES)
    def roll(self, phone, hero):
        for tab in self.each(phone):
            tab.do(play_as, heroes(tab)[hero].id)
            tab.do(show_challenge, Challenge(tab.state.game.key, target=-9))
            tab.do(set_luck, hero)
            tab.do(roll_check, 2, faces=[1] * (2 + hero))
            if not hero:
                tab.do(claim_points, tab.card.id, True)
                self.own_rolls[id(tab)].append(tab.card.id)
        self.points += 0 if hero else 2

    @rule(phone=PHONES, what=st.sampled_from(["fix", "give back", "delete"]))
    def correct_a_claim(self, phone, what):
        lost = 0
        for tab in self.each(phone):
            if self.own_rolls[id(tab)]:
                found = tab.state.records.need(Roll, self.own_rolls[id(tab)].pop())
                action, lost, *args = {
                    "fix": (fix_target, 1, -5),
                    "give back": (claim_points, 2, False),
                    "delete": (delete_roll, 2),
                }[what]
                tab.do(action, found.id, *args)
        self.points -= lost

    @rule(phone=PHONES, choice=PICKS, what=st.sampled_from(["add", "change", "delete", "move"]))
    def edit_scene(self, phone, choice, what):
        for tab in self.each(phone):
            scene = scenes(tab)[choice % len(scenes(tab))]
            steps, place = list(scene.steps), choice % len(scene.steps)
            fresh = Challenge("woin", target=self.count, label=f"Step {self.count}")
            if what == "move":
                steps.append(steps.pop(place))
            elif what == "add" or not steps[1:]:
                steps.insert(place, CheckStep(fresh))
                self.steps.add((fresh.label, fresh.target))
            else:
                self.steps.discard(steps_of(scene)[place])
                old = steps.pop(place)
                if what == "change":
                    steps.insert(place, replace(old, challenge=fresh))
                    self.steps.add((fresh.label, fresh.target))
            tab.edit(scene, steps=tuple(steps))

    @rule(phone=PHONES, way=st.sampled_from(["backup", "link", "code", "whole"]))
    def exchange(self, phone, way):
        for sender, tabs, each_way in zip(
            self.each(phone), self.pairs, ("backup", way), strict=True
        ):
            send(sender, tabs[1 - phone], each_way)

    @invariant()
    def the_way_makes_no_difference(self):
        by_backup, by_any = ([seen(tab) for tab in tabs] for tabs in self.pairs)
        assert by_any == by_backup

    def teardown(self):
        for phone, way in ((0, "code"), (1, "link"), (0, "link")):
            self.exchange(phone, way)
        self.the_way_makes_no_difference()
        for tab in self.pairs[1]:
            getters = {key: get for key, get, _, _ in FIELDS}
            people = heroes(tab)
            assert {at: getters[at[1]](people[at[0]]) for at in self.values} == self.values
            skills = {
                (n, each.name) for n, character in enumerate(people) for each in character.rolls[1:]
            }
            assert (skills, people[0].points) == (self.skills, self.points)
            assert self.steps <= {step for scene in scenes(tab) for step in steps_of(scene)}


TestExchanges = Exchanges.TestCase
# Shrinking a run of this length takes minutes.
TestExchanges.settings = settings(
    max_examples=settings().max_examples // 4, stateful_step_count=40, phases=[Phase.generate]
)
