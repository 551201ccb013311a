"""Reading what a weapon does from the rest of its line, such as "burst 7; afraid"."""

import re
from functools import lru_cache

from aplomb.games.woin.resistances import CONDITION_NAMES
from aplomb.model import Traits
from aplomb.model.immutable import replace
from aplomb.rules import conditions

_SIZE = r"[0-9]+[ -]?(?:['’]|ft\.?|feet|foot|squares?|sq)?"
_SHAPE = r"(?:burst|cone|line|radius|area)"
_AREA = re.compile(rf"(?:{_SIZE} ?)?{_SHAPE}(?: (?:attack|radius|of))?:? ?(?:{_SIZE})?")
_DISTANCE = re.compile(rf"(?:range|rng|reach)(?: \w+)?:? ?{_SIZE}")
_STUN = re.compile(r"stun(?:s|ning)?(?: (?:weapon|trait|damage))?")
_CONDITION = re.compile(
    r"(?:(?:causes|inflicts|target is|targets are) )?(?:the )?"
    r"(?P<how>(?:persistent(?:ly)? |severe(?:ly)? |extreme(?:ly)? )*)(?P<word>[a-z]+)"
    r"(?: condition)?(?P<after> persistent)?"
)


def _with_phrase(traits: Traits, phrase: str) -> Traits | None:
    """Add what one phrase says, or give None if the whole of it is not understood."""
    if phrase == "no damage":
        return traits
    if _DISTANCE.fullmatch(phrase):
        return replace(traits, distance=phrase[:120])
    if _AREA.fullmatch(phrase):
        return replace(traits, area=phrase[:120])
    if _STUN.fullmatch(phrase):
        return replace(traits, stuns=True)
    if phrase == "persistent" and traits.inflicts:  # as in "afraid (persistent)"
        last = traits.inflicts[-1]
        earlier = tuple(name for name in traits.inflicts if name != last)
        words = f"persistent {conditions.LEVELS[min(3, traits.inflicts.count(last)) - 1]} {last}"
        return _with_phrase(replace(traits, inflicts=earlier), " ".join(words.lower().split()))
    match = _CONDITION.fullmatch(phrase)
    if not (match and (name := CONDITION_NAMES.get(match["word"]))):
        return None
    level = 3 if "extreme" in match["how"] else 2 if "severe" in match["how"] else 1
    if "persistent" not in phrase:
        return replace(traits, inflicts=traits.inflicts + (name,) * level)
    if level > conditions.WOIN[name].max_persistent_level:
        return None
    return replace(traits, persistent=traits.persistent + (name,) * level)


@lru_cache(maxsize=128)
def read_traits(remark: str) -> tuple[Traits, str]:
    """Give the traits that the app applies, and the clauses that it leaves to the GM."""
    traits, left = Traits(), []
    for clause in filter(None, (each.strip(" .,") for each in re.split("[;()]", remark))):
        phrases = re.split(r" ?(?:,|&|\band\b) ?", " ".join(clause.lower().split()))
        with_clause: Traits | None = traits
        for phrase in filter(None, phrases):
            with_clause = _with_phrase(with_clause, phrase) if with_clause else None
        if with_clause:
            traits = with_clause
        else:
            left.append(clause)
    return traits, "; ".join(left)
