"""Merging two copies of a character who has been hurt or healed on both phones.

The GM's phone counts a hit when it is rolled, and the player may enter the same hit on their own.
Nothing shows that the two are one, so the merge asks.
"""

import zlib
from collections.abc import Iterable, Mapping

from aplomb.games.catalogue import GAMES
from aplomb.games.health import amount_of, health_lines
from aplomb.model import ledger
from aplomb.model.characters import Character, LedgerLine
from aplomb.model.fields import new_id, time_of_id
from aplomb.model.health import Overruled
from aplomb.store.questions import Questions

_ANSWERS = {
    "once": "count the same hit once",
    "both": "count everything",
    "ours": "as on this phone",
    "theirs": "as on the other",
}


def _changes_only_in(one: Character, other: Character, merged: Character) -> list[str]:
    """List the ids of the changes in health that count, and that only one copy has heard of."""
    only_here = {line.id for line in ledger.lines_only_in(one, other)}
    return [
        line.id
        for line in health_lines(merged)
        if line.id in only_here and not isinstance(line.health, Overruled)
    ]


def _repeated(merged: Character, here: list[str], there: list[str]) -> dict[str, str]:
    """Pair off equal changes from the two phones. Give each earlier one's id, by the later's."""
    changes = {line.id: line.health for line in merged.ledger}
    unpaired, repeated = list(there), {}
    for ours in here:
        if theirs := next((each for each in unpaired if changes[each] == changes[ours]), None):
            unpaired.remove(theirs)
            repeated[max(ours, theirs)] = min(ours, theirs)
    return repeated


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

    def without(lines: Iterable[str], twins: Mapping[str, str] = {}) -> Character:
        dropped = tuple(sorted(lines))
        amounts = {line.id: amount_of(line) for line in merged.ledger}
        overruled = Overruled(
            dropped,
            amounts=tuple(amounts[each] for each in dropped),
            twins=tuple(twins.get(each, "") for each in dropped),
        )
        return ledger.merge_lines(merged, [LedgerLine(line_id, health=overruled)])

    rules = GAMES[merged.game].combat.health
    repeated = _repeated(merged, here, there)
    if (
        not repeated
        and rules.health_of(without(here)).damage == rules.health_of(without(there)).damage
    ):
        # One phone has entered as a sum what the other has hit by hit.
        repeated = dict.fromkeys(max(here, there), "")
    versions = {"once": without(repeated, twins=repeated)} if repeated else {}
    versions |= {"both": merged, "ours": without(there), "theirs": without(here)}
    options: dict[str, str] = {}
    results = []
    for answer, version in versions.items():
        result = rules.describe(rules.health_of(version)) or "unhurt"
        if result not in results:
            results.append(result)
            options[answer] = f"{result}: {_ANSWERS[answer]}"
    if len(options) == 1:
        return merged
    # The first is the likeliest, but a guess should not kill anyone.
    survivable = (each for each in options if not rules.is_dead(rules.health_of(versions[each])))
    likely = next(survivable, next(iter(options)))
    text = f"{merged.title} was hurt or healed on both phones. Which {rules.name} should stand?"
    return versions[questions.ask(f"{merged.id} health", text, options, likely)]
