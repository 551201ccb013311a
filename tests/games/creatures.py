"""Made-up stat blocks in the published layouts, and the ways that copying changes them."""

import re
import textwrap

GOBLIN = """\
Bog Goblin
Small sentient fey goblinoid (4d6)
STR 4 (2d6) AGI 7 (3d6) END 5 (2d6)
INT 4 (2d6) LOG 2 (1d6) WIL 3 (2d6)
CHA 2 (1d6) LUC 3 (2d6) REP 1 (1d6)
MELEE DEFENCE 13
RANGED DEFENCE 17
MENTAL DEFENCE 11
VITAL DEFENCE 12
HEALTH 16
SOAK 3 (eelskin coat); VULN 1d6 (fire)
IMMUNE none
INITIATIVE 4d6
PERCEPTION 3d6; darksight
SPEED 5; CLIMB+ 5; JUMP 14'/4'
CARRY 90lb (max lift 200lb)
REACH 5-ft
ACTIONS 2
🅜 Rusty gaff 4d6 melee (2d6+2 piercing damage)
🅡 Flint sling 3d6 ranged (1d6 blunt damage; range 7)
🅞 Jeer 2d6 mental (range 4; angry)
Skills stealth 3 (2d6), fishing 6 (3d6), perception 1 (1d6)
Gear gaff, sling, eelskin coat
──────────
Mudlark. Sunk to its ears in a bog, it has INITIATIVE 9d6 and MELEE DEFENCE 20.
Flick. It flings muck as a 3d6 ranged (1d6 acid damage) attack, once a day.
"""

HUGE = """\
Mountain That Walks (Elder)
Titanic semi-sentient elemental (18d6)
STR 190 (19d6) AGI 6 (3d6) END 153 (17d6)
INT 10 (4d6) LOG 3 (2d6) WIL 66 (11d6)
CHA 15 (5d6) LUC 0 (0d6) REP 45 (9d6)
MAG 28 (7d6)
🅐 Scree. Loose stones give friends PERCEPTION 4d6, and strike foes nearby for 2d6 blunt damage
MELEE DEFENSE 52
RANGED DEFENSE 10
MENTAL DEFENSE 38 (immune)
VITAL DEFENSE 104
HEALTH 1,200
SOAK 45; VULN 1d6 sonic, 2d6 acid
IMMUNE Sick, Fatigued, mental attacks
INITIATIVE 5d6
PERCEPTION 8d6 tremorsense
SPEED 4; BURROW 9; JUMP -
CARRY 3,430lb (max lift 9,500lb)
REACH 40-ft
ACTIONS 5 (2 at first, then 1 each 5 INITIATIVE points later)
🅜 Granite fist 18d6 melee (9d6+19 blunt damage; reach 8)
🅥 Ash-cloud 12d6 vital (6d6-1 heat damage; cone 20)
Skills hardy 210 (20d6), local knowledge 21 (6d6)
Slumber. Asleep, it rolls INITIATIVE 1d6 and is taken for a hill.
"""

PLAYER = """\
TAMSIN VELL
Medium sentient humanoid (grade 6; max dice pool 6d6)
Attributes
STR 3 (2d6) AGI 8 (3d6) END 4 (2d6)
INT 7 (3d6) LOG 5 (2d6) WIL 4 (2d6)
CHA 5 (2d6) LUC 10 (4d6) REP 2 (1d6)
PSI 4 (2d6) clairsentience
Defense
HEALTH 19
MELEE DEFENSE 15; RANGED DEFENSE 19; MENTAL DEFENSE 12; VITAL DEFENSE 10
SOAK 5 (flight jacket); VULN none
Offense
ACTIONS 2
NATURAL DAMAGE 1d6+2
Spanner 3d6 (2d6+2 blunt damage)
Flare gun 6d6 (2d6 heat damage; range 8)
Speed
INITIATIVE 5d6
PERCEPTION 4d6
Skills pistols 6 (3d6), piloting 3 (2d6), zero-g 1 (1d6)
"""

# Its protection is printed in every place where a block may have some.
WRAITH = """\
Kiln Wraith
Large non-sentient spirit (7d6)
STR 6 (3d6) AGI 10 (4d6) END 6 (3d6)
INT 3 (2d6) LOG 1 (1d6) WIL 10 (4d6)
CHA 1 (1d6) LUC 0 (0d6) REP 3 (2d6)
MELEE DEFENCE 21
RANGED DEFENCE 14
MENTAL DEFENCE 18
VITAL DEFENCE 25
HEALTH 44 (regen 2d6)
SOAK 7 (incorporeal, immune to heat); VULN cold (2d6), silver
IMMUNE Bleeding, blunt attacks, all thrown weapons
INITIATIVE 5d6
PERCEPTION 4d6
ACTIONS 3
🅜 Scald 6d6 melee (3d6 heat/acid damage)
Skills stealth 6 (3d6)
──────────
Fired. Kiln wraiths are immune to fire damage. They are vulnerable (2d6) to ice.
Smoke. A wraith takes half damage in the dark. Its touch ignores SOAK.
"""

# What comes along when a whole web page is copied.
MENU = "Skip to content\nHome\nRules\nBestiary\nSearch\n"


def wrapped(text, width):
    """Break each long line at this width, as a narrow column does."""
    lines = text.splitlines()
    return "\n".join(textwrap.fill(line, width, break_long_words=False) for line in lines)


def in_two_rows(text, separator=" "):
    """Put the names of a block's attributes in one row, and their values in the next."""

    def as_rows(run):
        names, values = zip(*re.findall(r"([A-Z]{3}) (\d+ \(\d+d6\))", run[0]), strict=True)
        return f"{separator.join(names)}\n{separator.join(values)}"

    return re.sub(r"STR \d+ \(\d+d6\)(?:\s[A-Z]{3} \d+ \(\d+d6\))+", as_rows, text)


# Ways in which copying can change a stat block, none of which should change the creature that is
# read. Those that move line breaks come first, so that any of them can be applied in this order.
COPIES = {
    "two rows": in_two_rows,
    "wrapped": lambda text: wrapped(text, 30),
    "joined by spaces": lambda text: text.replace("\n", " "),
    "joined by nothing": lambda text: re.sub(r"\n(?=[^a-z0-9(])", "", text),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "DEFENSE": lambda text: text.replace("DEFENCE", "DEFENSE"),
    "forum post": lambda text: re.sub(r"\b[A-Z]{3,}\b", r"[B]\g<0>[/B]", text),
    "no circled letters": lambda text: re.sub("[🅐-🅩]", "", text),
    "no rule": lambda text: text.replace("─", ""),
    "dashes": lambda text: text.replace("-", "−"),
    "ligatures": lambda text: text.replace("fi", "ﬁ").replace("fl", "ﬂ"),
    "hard spaces": lambda text: text.replace(" ", "\xa0"),
    "zero-width spaces": lambda text: "\ufeff" + text.replace("E", "E\u200b"),
    "upper case": str.upper,
    "lower case": str.lower,
}

# A hero's sheet as a player might type it.
TYPED_SHEET = """Vesna
A bold elf musketeer who loves to gamble (5d6)
STR 4 AGI 7 END 5 INT 6 LOG 3 WIL 3 CHA 6 LUC 6 REP 1 GC 1 MAG 7
Health 24/24
Melee Def: 14
Ranged Def: 18
Mental Def: 19
Home Varn
Vital Def: 10
Soak: 4
Initiative: 4d6
Speed: 5
Rapier 4d6 (2d6+2 piercing damage)
Skills: muskets 6 (3d6), stealth 3 (2d6), carousing 1 (1d6)
Gear: musket, <b>rope</b>
Aim. She gains a die to hit.
"""
