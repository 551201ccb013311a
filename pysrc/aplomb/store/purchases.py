"""Stats and skills that were raised with character points (CP), and the lines that paid."""

import zlib

from aplomb.games.catalogue import GAMES
from aplomb.model import Character, LedgerLine, ledger, name_key
from aplomb.model.immutable import replace
from aplomb.store import stamps


def payment_id(title: str) -> str:
    """Give the start of the id of a purchase's payment. It is the same on every phone."""
    return f"{ledger.PURCHASE}{zlib.crc32(name_key(title).encode()):08x}"


def raising_title(name: str, to: object) -> str:
    """Name a purchase. The ids of saved payments follow from these words, so never change them."""
    return f"Raise {name} to {to}"


def payments(hero: Character, title: str) -> list[LedgerLine]:
    """List the lines by which a hero has paid for one purchase."""
    return [line for line in hero.ledger if line.id.startswith(payment_id(title)) and line.is_given]


def _with_advances_of(merged: Character, buyer: Character, other: Character) -> Character:
    """Give back to `merged` whatever `buyer` has paid for, and `other` has not heard of."""
    ranks = GAMES[buyer.game].skill_field.names or {}

    def stands(title: str) -> bool:
        return bool(payments(merged, title)) and not payments(other, title)

    stats = [
        replace(stat, value=own.value)
        if own.value > stat.value and stands(raising_title(own.name, own.value))
        else stat
        for stat, own in zip(merged.stats, buyer.stats, strict=True)
    ]
    skills = []
    for named in merged.rolls:
        own = None if named.is_weapon else buyer.skill_named(named.title)
        if (
            own
            and own.skill > named.skill
            and stands(raising_title(own.title, ranks.get(own.skill)))
        ):
            named = replace(named, skill=own.skill)
        skills.append(named)
    return stamps.edit(merged, merged, replace(merged, stats=tuple(stats), rolls=tuple(skills)), 0)


def keep_advances(merged: Character, ours: Character, theirs: Character) -> Character:
    """Let an advance that was paid for stand against a lower value that was set without it."""
    return _with_advances_of(_with_advances_of(merged, ours, theirs), theirs, ours)
