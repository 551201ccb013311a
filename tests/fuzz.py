"""`./run fuzz [seconds] [target…]`: coverage-guided fuzzing of everything that reads outside text.

Any input must give a value that the app can draw and write again, or our own error.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import atheris

from aplomb.features.creatures.sheets import THE_FIGHT
from aplomb.model.immutable import replace
from tests.tabletop import SAMPLES

with atheris.instrument_imports(include=["aplomb"]):
    from aplomb.app.navigation import open_sheet, show_view
    from aplomb.app.sheets import OpenSheet
    from aplomb.features.characters import pasting
    from aplomb.features.characters.sheets import CHARACTERS_SHEET, PASTE_SHEET
    from aplomb.features.check.sheets import (
        ADJUST_SHEET,
        OTHER_ROLLS_SHEET,
        POOL_SHEET,
        REAL_DICE_SHEET,
    )
    from aplomb.features.fight.sheets import FIGHTERS_SHEET
    from aplomb.features.log import export
    from aplomb.features.log.sheets import SUMMARY_SHEET
    from aplomb.features.party.sheets import PARTY_SHEET
    from aplomb.features.scenes.sheets import SCENES_SHEET
    from aplomb.games.catalogue import GAMES
    from aplomb.games.woin.resistances import protection_against, read_immune, read_vuln
    from aplomb.model.attempts import AttackSpec, DamageFormula, Resistance
    from aplomb.model.characters import assign_roll_ids
    from aplomb.rules import AplombError
    from aplomb.sharing import creatures, links, packed
    from aplomb.shell.frame import draw_screen
    from aplomb.store import backup, encoding, log
    from aplomb.store.records import MemoryStore
    from tests.games.creatures import COPIES, GOBLIN, HUGE, MENU, PLAYER, WRAITH
    from tests.tabletop import Tab

STORED = {
    key: text
    for sample in sorted(SAMPLES.glob("stored-v*.json"))
    for key, text in json.loads(sample.read_bytes()).items()
}
CHARACTER = next(encoding.read(key, STORED[key]) for key in STORED if "character" in key)
LINKS = [
    "#v=1&game=olde&cr=12&label=Lift%20the%20gate&end",
    "?cr=difficult&ff=1#kind=attack",
    "#v=1&scene=A&1.game=woin&1.kind=opposed&1.vs=6&1.vsadj=-2&2.kind=assist&2.cr=8&end",
    "#v=1&scene=A&sid=a1&rev=5&1.kind=countdown&1.dice=3&1.id=7&2.needs=3&2.party=x&end",
    f"#v=1&kind=packed&p={packed.pack_text('scene=A&ex=0|cr=9&secret=1|kind=fight')}&end",
    f"#v=1&character={packed.pack_character(CHARACTER)}&end",
]
BLOCKS = [
    *(GOBLIN, HUGE, PLAYER, WRAITH, f"{MENU}{GOBLIN}{PLAYER}"),
    COPIES["forum post"](COPIES["two rows"](WRAITH)),
]
ATTACKS = [
    "Crossbow 5d6 to hit, range 10, 3d6+1 piercing/poison",
    "🅡 Slugger 5d6 (2d6 ballistic damage; range 10)",
    "Stare (vs. MENTAL DEFENSE): 4d6 - no damage - afraid",
    "Claw | 4d6 | dmg: 2d6 plus 1 | cold iron slash",
]
# Each is an attack's types of damage, and then the target's VULN and IMMUNE.
RESISTANCES = [
    "silver/heat\n1d6 fire and 2d6 (cold), silver\nSick, blunt attacks; all but acid",
    "psychic\nholy (3d6)\nmental, psionic (while asleep)",
]
WOIN = GAMES["woin"].combat
WRAITH_CHARACTER = assign_roll_ids(
    replace(WOIN.read_blocks(WRAITH)[0].character, id=CHARACTER.id), 1
)
# The sample records, and one that has HEALTH, VULN and IMMUNE.
RECORDS = STORED | {encoding.key_of(WRAITH_CHARACTER): encoding.write(WRAITH_CHARACTER)}
SHEETS = (
    CHARACTERS_SHEET,
    SUMMARY_SHEET,
    SCENES_SHEET,
    PARTY_SHEET,
    FIGHTERS_SHEET,
    ADJUST_SHEET,
    POOL_SHEET,
    REAL_DICE_SHEET,
    OTHER_ROLLS_SHEET,
)


def _use_everything(tab):
    """Draw the main views and sheets, export the log, and restore a backup on another phone."""
    for view in ("odds", "log", "roll"):
        tab.do(show_view, view)
        draw_screen(tab.state)
    for sheet in SHEETS:
        tab.do(open_sheet, OpenSheet(sheet, ()))
        draw_screen(tab.state)
    export.as_csv(log.newest_first(tab.state.records)).encode()
    other = Tab()
    other.restore(backup.write(tab.state.records).encode())
    assert not other.alert, other.alert


def _check_can_be_saved(character):
    """Check that a character is within every limit on a saved record."""
    character = assign_roll_ids(replace(character, id=CHARACTER.id), 1)
    assert encoding.read(encoding.key_of(character), encoding.write(character)) == character


def fuzz_link(content):
    tab = Tab(content.decode(errors="surrogateescape"))
    draw_screen(tab.state)
    assert links.read(tab.session.link)


def fuzz_pasted_link(content):
    tab = Tab()
    tab.do(pasting.open_pasted, content.decode(errors="surrogateescape"))
    assert links.read(tab.session.link)


def fuzz_stat_block(content):
    """Check that whatever the preview offers can be added, and then drawn."""
    text = content.decode(errors="ignore")
    tab = Tab()
    tab.do(open_sheet, OpenSheet(PASTE_SHEET, (THE_FIGHT,)))
    tab.do(pasting.paste_from_clipboard, text)
    draw_screen(tab.state)
    for index, creature in enumerate(creatures.find(text)[:2]):
        _check_can_be_saved(creature.character)
        tab.do(pasting.set_choice, index, creature, pasting.PasteChoice(how_many=2))
    tab.do(pasting.add_chosen, THE_FIGHT)
    assert not (creatures.find(text) and tab.alert), tab.alert
    draw_screen(tab.state)


def fuzz_typed_attack(content):
    """Check that an attack is refused, or else has no dice in its name and can be saved."""
    try:
        weapon = WOIN.read_attack(content.decode(errors="ignore"))
    except AplombError:
        return
    assert weapon.name
    assert not re.search("[0-9] ?d[0-9]", weapon.name.lower()), weapon
    assert not re.search("[0-9] ?d[0-9]", weapon.remark), weapon
    _check_can_be_saved(replace(WRAITH_CHARACTER, rolls=(weapon,)))


def fuzz_resistance(content):
    """Check that any VULN and IMMUNE can be applied, and mean the same when read back."""
    types, vuln, immune, *_ = [*content.decode(errors="ignore")[:400].split("\n"), "", ""]
    for read, text in ((read_vuln, vuln), (read_immune, immune)):
        assert read(str(read(text))).applied == read(text).applied
    theirs = Resistance(natural_soak=3, vuln=vuln, immune=immune)
    attack = AttackSpec(DamageFormula(2), types, "melee", armour=5, resistance=theirs)
    protection = protection_against(attack)
    assert protection.soak in (0, 3, 5)
    assert 0 <= protection.extra_dice <= 2
    assert all(WOIN.left_to_the_gm(attack))


def fuzz_backup(content):
    """Check that a file is either refused with nothing saved, or restored and usable."""
    tab = Tab()
    tab.restore(content)
    if tab.alert:
        assert not tab.store.texts
    else:
        _use_everything(tab)


def fuzz_record(content):
    """Check that a stored record that can be read is usable. Its key is the first line."""
    key, _, text = content.decode(errors="surrogateescape").partition("\n")
    try:
        encoding.read(key, text)
    except AplombError:
        return
    store = MemoryStore()
    store.texts = STORED | {key: text}
    _use_everything(Tab(store=store))


# Each target's function, and the inputs that the fuzzer starts from.
TARGETS = {
    "link": (fuzz_link, LINKS),
    "pasted": (fuzz_pasted_link, [f"GM: see https://example.org/{each}. OK?\n" for each in LINKS]),
    "block": (fuzz_stat_block, BLOCKS),
    "attack": (fuzz_typed_attack, ATTACKS),
    "resistance": (fuzz_resistance, RESISTANCES),
    "backup": (
        fuzz_backup,
        [
            f'{{"app":"aplomb","v":1,"records":{{"{key}":{text}}},"unreadable":{{"roll:1":"x"}}}}'
            for key, text in RECORDS.items()
        ],
    ),
    "record": (fuzz_record, [f"{key}\n{text}" for key, text in RECORDS.items()]),
}


def main(seconds="180", *names):
    if len(names) != 1:  # libFuzzer ends its process, so each target needs its own
        command = [sys.executable, "-m", "tests.fuzz", seconds]
        sys.exit(max(subprocess.call([*command, name]) for name in names or TARGETS))
    target, seeds = TARGETS[names[0]]
    with tempfile.TemporaryDirectory() as corpus:
        for index, seed in enumerate(seeds):
            Path(corpus, str(index)).write_bytes(seed.encode())
        flags = [f"-max_total_time={seconds}", "-timeout=5", "-verbosity=0", "-print_final_stats=1"]
        atheris.Setup([sys.argv[0], corpus, *flags], target)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
