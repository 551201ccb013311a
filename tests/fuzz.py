"""`./run fuzz [seconds] [target…]`: coverage-guided fuzzing of everything that reads outside text.

Any input must give a value that the app can draw and write again, or our own error.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import atheris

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
    from aplomb.rules import AplombError
    from aplomb.sharing import creatures, links, packed
    from aplomb.shell.frame import draw_screen
    from aplomb.store import backup, encoding, log
    from aplomb.store.records import MemoryStore
    from tests.games.creatures import GOBLIN, HUGE, MENU, PLAYER
    from tests.tabletop import Tab

SAMPLES = Path(__file__).parent / "table/samples"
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
    tab.do(open_sheet, OpenSheet(PASTE_SHEET, (False,)))
    tab.do(pasting.paste_from_clipboard, text)
    draw_screen(tab.state)
    for creature in creatures.find(text)[:2]:
        tab.do(pasting.add_creatures, ((creature.character, 2),), False, False)
        assert not tab.alert, tab.alert
        draw_screen(tab.state)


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
    "block": (fuzz_stat_block, [GOBLIN, HUGE, PLAYER, f"{MENU}{GOBLIN}{PLAYER}"]),
    "backup": (
        fuzz_backup,
        [
            f'{{"app":"aplomb","v":1,"records":{{"{key}":{text}}},"unreadable":{{"roll:1":"x"}}}}'
            for key, text in STORED.items()
        ],
    ),
    "record": (fuzz_record, [f"{key}\n{text}" for key, text in STORED.items()]),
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
