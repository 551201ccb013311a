from hypothesis import given
from hypothesis import strategies as st

from aplomb.games.woin.blocks.creature import Attack, Skill
from aplomb.games.woin.blocks.reader import read
from aplomb.model.attempts import DamageFormula
from tests.games.creatures import COPIES, GOBLIN, HUGE, PLAYER, WRAITH

AIMS = ("melee", "ranged", "mental", "vital")
NUMBERS, POOLS = st.integers(0, 999), st.integers(0, 60)
DAMAGES = st.builds(DamageFormula, st.integers(1, 60), st.just(6), st.integers(-999, 999))
NAMES = st.sampled_from(["Peck", "Tail flick", "Horn/hoof", "Far-flung rock", "Mental jab"])
ATTACKS = st.builds(
    lambda name, dice, aim, damage: Attack(
        name, dice, aim, damage, "cold" if damage else "", "" if damage else "range 3; slowed"
    ),
    *(NAMES, POOLS, st.sampled_from(AIMS), st.none() | DAMAGES),
)
SKILLS = st.builds(Skill, st.sampled_from(["climb", "perception", "first aid"]), NUMBERS, POOLS)
VULNS = st.lists(st.sampled_from(["1d6 fire", "2d6 (ion)", "cold (3d6)", "holy"]), unique=True)
IMMUNES = st.lists(st.sampled_from(["sick", "acid", "blunt attacks", "all traps"]), unique=True)
WORDS = (GOBLIN + HUGE + PLAYER + WRAITH).replace("\n", " \n ").split(" ")


def printed(attack):
    detail = f"{attack.damage} {attack.damage_type} damage" if attack.damage else attack.remark
    return f"{attack.name} {attack.dice}d6 {attack.defence_name} ({detail})"


@given(
    st.tuples(*[NUMBERS] * 5),
    st.tuples(POOLS, POOLS),
    st.lists(ATTACKS, min_size=1, max_size=4),
    st.lists(SKILLS, min_size=1, unique_by=lambda skill: skill.name),
    st.tuples(VULNS, IMMUNES),
    st.sets(st.sampled_from(list(COPIES)), max_size=4),
)
def test_what_is_printed_is_read_however_it_is_copied(
    numbers, pools, attacks, skills, lists, copies
):
    vuln, immune = (", ".join(each) or "none" for each in lists)
    lines = [
        GOBLIN[: GOBLIN.index("\nMELEE")],
        *(f"{aim.upper()} DEFENCE {number}" for aim, number in zip(AIMS, numbers, strict=False)),
        f"HEALTH {numbers[0] + 1}\nSOAK {numbers[4]}; VULN {vuln}\nIMMUNE {immune}",
        f"INITIATIVE {pools[0]}d6\nPERCEPTION {pools[1]}d6",
        "ACTIONS 2",
        *map(printed, attacks),
        "Skills " + ", ".join(f"{each.name} {each.score} ({each.dice}d6)" for each in skills),
        GOBLIN[GOBLIN.index("Gear") :],
    ]
    text = "\n".join(lines)
    for name, copy in COPIES.items():
        text = copy(text) if name in copies else text
    (creature,) = read(text)
    assert (*creature.defences, creature.soak) == numbers
    assert (creature.initiative, creature.perception) == pools
    assert (list(creature.attacks), list(creature.skills)) == (attacks, skills)
    toughness = creature.toughness
    assert (toughness.health, toughness.notes) == (numbers[0] + 1, "")
    assert (toughness.vuln, toughness.immune) == tuple(", ".join(each) for each in lists)
    assert (creature.name, creature.unused) == ("Bog Goblin", ())


@given(
    st.lists(
        st.tuples(
            st.integers(0, len(WORDS) - 1),
            st.sampled_from(WORDS) | st.text(max_size=5) | st.integers(-9, 9999).map(str),
        ),
        max_size=30,
    )
)
def test_any_spoilt_page_gives_values_within_the_limits_and_a_slip_for_each_gap(changes):
    words = WORDS.copy()
    for index, word in changes:
        words[index] = word
    for creature in read(" ".join(words)):
        numbers = (*creature.defences, creature.soak)
        pools = (creature.initiative, creature.perception)
        assert creature.unused or (creature.name and None not in numbers + pools)
        assert all(0 <= (number or 0) <= 999 for number in numbers)
        rolls = (*creature.attributes, *creature.skills, *creature.attacks)
        assert all(0 <= (dice or 0) <= 60 for dice in (*pools, *(each.dice for each in rolls)))
        assert all(0 < len(each.name) <= 120 for each in rolls)
