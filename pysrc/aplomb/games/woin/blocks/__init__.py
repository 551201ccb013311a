"""Reading stat blocks, the printed numbers of a creature, from pasted text. Start at `reader`.

A number is read exactly or not at all, and a note tells the user of whatever was left out. A block
has these parts, each read by the module beside it:

    Bog Goblin                                       names
    Small sentient goblinoid (4d6)                   descriptors
    STR 4 (2d6) AGI 7 (3d6) END 5 (2d6) …            attributes
    MELEE DEFENSE 13 … SOAK 3 … INITIATIVE 4d6       fields
    HEALTH 12 … VULN 1d6 fire … IMMUNE poison        toughness
    🅜 Rusty gaff 4d6 melee (2d6+2 piercing damage)   attacks
    Skills stealth 3 (2d6), fishing 6 (3d6)          skills

Abilities follow as sentences. `prose` keeps them as text, and `abilities` picks out those that
change the damage that the creature takes.
`typed` reads one attack by itself, and `loose` the lines that a player adds to a sheet.
Positions are indexes into a `text.Text`.
"""

# What the user is told that a stat block needs, when none is found.
LOOKED_FOR = "a name, attributes such as “STR 6 (3d6)”, and DEFENSEs"
