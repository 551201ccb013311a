"""Merging two copies of a character who has been hurt or healed on both phones.

The GM's phone counts a hit when it is rolled, and the player may enter the same hit on their own.
Nothing shows that the two are one, so the merge asks.
"""

import zlib

from aplomb.games.catalogue import GAMES
from aplomb.games.health import health_lines
from aplomb.model import ledger
from aplomb.model.characters import Character, LedgerLine
from aplomb.model.fields import new_id, time_of_id
from aplomb.model.health import Overruled
from aplomb.store.questions import Questions


def _changes_only_in(one: Character, other: Character, merged: Character) -> list[str]:
    """List the ids of the changes in health that count, and that only one copy has heard of."""
    only_here = {line.id for line in one.ledger} - {line.id for line in other.ledger}
    return [
        line.id
        for line in health_lines(merged)
        if line.id in only_here and not isinstance(line.health, Overruled)
    ]


def settle_health(
    merged: Character, ours: Character, theirs: Character, questions: Questions
) -> Character:
    """Ask whose changes in health count, where each phone has some that the other lacks."""
    here, there = _changes_only_in(ours, theirs, merged), _changes_only_in(theirs, ours, merged)
    if not (here and there):
        return merged
    # Both phones give the line the same id, so that they settle on one answer between them.
    line_ids = sorted([*here, *there])
    line_id = new_id(time_of_id(line_ids[-1]), f"merge-{zlib.crc32(repr(line_ids).encode()):08x}")

    def without(dropped: list[str]) -> Character:
        return ledger.merge_lines(merged, [LedgerLine(line_id, health=Overruled(tuple(dropped)))])

    rules = GAMES[merged.game].combat.health
    versions = {"ours": without(there), "theirs": without(here), "both": merged}
    results = {
        key: rules.describe(rules.health_of(each)) or "unhurt" for key, each in versions.items()
    }
    if len(set(results.values())) == 1:
        return merged
    if results["ours"] == results["theirs"]:  # equal changes are likely to be the same ones
        versions["once"] = without(max(here, there))
        options, likely = {"once": f"{results['ours']}: count it once"}, "once"
    else:
        options = {
            "ours": f"{results['ours']}: as on this phone",
            "theirs": f"{results['theirs']}: as on the other",
        }
        likely = "both"
    options["both"] = f"{results['both']}: count both"
    text = f"{merged.title} was hurt or healed on both phones. Which {rules.name} should stand?"
    return versions[questions.ask(f"{merged.id} health", text, options, likely)]
