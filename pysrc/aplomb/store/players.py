"""Heroes who are kept on their own phones, of whom the GM's has only a working copy."""

from collections.abc import Iterable

from aplomb.model import Character, LoggedRoll, Roll, ledger
from aplomb.model.immutable import replace
from aplomb.model.players import OWN_PHONE, Player
from aplomb.store.records import Records


def kept_player(records: Records, hero_id: str) -> Player | None:
    """Give a hero's player, if the hero is kept on that player's own phone."""
    player = records.get(Player, hero_id)
    return player if player and player.way == OWN_PHONE else None


def as_sent(records: Records, character: Character) -> Character:
    """Give a character as they go into a link or a backup, which no working copy does."""
    player = kept_player(records, character.id)
    return replace(character, ledger=player.ledger) if player else character


def _involved(roll: LoggedRoll) -> set[str]:
    patients = (part.patient.id for part in roll.parts if part.patient)
    targets = (part.target_id for part in roll.parts if isinstance(part, Roll))
    return {roll.character, *patients, *targets} - {""}


def with_kept_noted(records: Records, roll: LoggedRoll, saved: LoggedRoll | None) -> LoggedRoll:
    """Note on a roll which of its heroes are kept elsewhere. Those of a `saved` version stand."""
    involved = _involved(roll)
    new = involved - _involved(saved) if saved else involved
    kept = {each for each in new if kept_player(records, each)} | involved & {*roll.kept_elsewhere}
    if kept == {*roll.kept_elsewhere}:
        return roll
    return replace(roll, kept_elsewhere=tuple(sorted(kept)))


def with_uncounted(player: Player, hero: Character, rolls: Iterable[LoggedRoll]) -> Player:
    """Note which of these rolls from other phones were made while the hero was kept elsewhere."""
    ids = {*player.uncounted, *(roll.id for roll in rolls if hero.id in roll.kept_elsewhere)}
    healed = ledger.last_drop(hero.ledger)  # no correction to an earlier roll reaches the ledger
    return replace(player, uncounted=tuple(sorted(each for each in ids if each > healed)))


def counted_elsewhere(records: Records, roll: LoggedRoll) -> set[str]:
    """Give the ids of those for whom a roll has changed only some other phone's working copy.

    A correction to it must not count here, where their ledger may hold their own entry for it.
    """

    def is_counted_here(hero_id: str) -> bool:
        player, hero = records.get(Player, hero_id), records.get(Character, hero_id)
        if player and roll.id not in player.uncounted:
            return True
        return bool(hero and ledger.find_line(hero, roll.id))

    return {each for each in roll.kept_elsewhere if not is_counted_here(each)}
