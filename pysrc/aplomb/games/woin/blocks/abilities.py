"""Finding the sentences among a creature's abilities that change the damage which it takes.

None of them is applied. They are kept for the GM, unless VULN or IMMUNE already says the same.
"""

import re

from aplomb.games.woin.blocks.creature import Toughness
from aplomb.games.woin.blocks.damage_types import TYPE, split_types
from aplomb.games.woin.blocks.numbers import Notes
from aplomb.games.woin.blocks.text import PUNCTUATION, SENTENCE_END, SYMBOLS, Text
from aplomb.games.woin.resistances import immunities, read_immune, read_vuln
from aplomb.rules.resistance import standard_type

_BOUNDARY = re.compile(f"{SENTENCE_END}|[{SYMBOLS}]")
_IMMUNE_TO = re.compile(r"(?<!not )\bimmun(?:e|ity) to (.{1,200})")
_VULNERABLE_TO = re.compile(r"(?<!not )\bvulnerab[a-z]+ (?:\(?[0-9]+d6\)? )?to (.{1,200})")
_BEARS_ON_A_HIT = re.compile(rf"damage|attack|weapon|critical|{TYPE}")
_MOST_LISTED_WORDS = 10  # after "immune to"; by then a sentence has moved on to something else
_CHANGES_DAMAGE = re.compile(
    r"\b(?:takes?|suffers?) (?:only )?(?:half|no|double|triple|minimum) [a-z/ ]{0,30}?damage"
    r"|\b(?:cannot|can't|can only) be (?:harmed|hurt|damaged|injured|wounded)"
    rf"|\bresist(?:s|ant|ances?)?:? (?:to )?{TYPE}"
    r"|\b(?:has|have|gains?) (?:an? )?(?:soak (?:of )?\+?[0-9]|\+?[0-9]+ soak)"
)


def _sentences(text: Text) -> list[Text]:
    ends = [match.span() for match in _BOUNDARY.finditer(text.plain)]
    starts = [0, *(end for _, end in ends)]
    stops = [*(start for start, _ in ends), len(text.plain)]
    return [text.cut(start, stop) for start, stop in zip(starts, stops, strict=True)]


def _adds_to(toughness: Toughness, sentence: str, *, mindless: bool) -> bool:
    """Say whether a sentence changes the damage in a way that the creature's fields do not."""
    if immune := _IMMUNE_TO.search(sentence):
        listed = read_immune(immune[1])
        known = immunities(toughness.immune, mindless=mindless)
        is_repeated = not listed.unjudged and immunities(immune[1], mindless=False) <= known
        first_words = " ".join(immune[1].split()[:_MOST_LISTED_WORDS])
        if _BEARS_ON_A_HIT.search(first_words) and not is_repeated:
            return True
    if vulnerable := _VULNERABLE_TO.search(sentence):
        printed = {standard_type(name) for name, _ in read_vuln(toughness.vuln).applied}
        named, _ = split_types(vulnerable[1])
        if not set(map(standard_type, named.split("/"))) <= printed:
            return True
    return bool(_CHANGES_DAMAGE.search(sentence))


def find_protections(
    prose: list[Text], toughness: Toughness, notes: Notes, *, mindless: bool
) -> list[str]:
    """List the sentences that the GM should see at each attack on the creature.

    Any other that speaks of SOAK may be about someone else's, so it gets only a note.
    """
    protections = []
    for sentence in (each for part in prose for each in _sentences(part)):
        words = sentence.words().strip(PUNCTUATION)
        if _adds_to(toughness, sentence.plain, mindless=mindless):
            protections.append(words)
        elif re.search(r"\bsoak", sentence.plain):
            notes.add(words, "An ability is not applied, even if it changes SOAK.")
    return protections
