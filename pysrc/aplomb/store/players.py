"""Heroes who are kept on their own phones, of whom the GM's has only a working copy."""

from aplomb.model import Character, LoggedRoll, Roll, ledger
from aplomb.model.immutable import replace
from aplomb.model.players import OWN_PHONE, Player
from aplomb.model.rolls import WorkingCopyId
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


def _working_copy_id(records: Records, hero_id: str) -> WorkingCopyId | None:
    """Name this phone's working copy of a hero, even once they are no longer kept elsewhere."""
    player = records.get(Player, hero_id)
    return WorkingCopyId(hero_id, player.token) if player else None


def with_kept_noted(records: Records, roll: LoggedRoll, saved: LoggedRoll | None) -> LoggedRoll:
    """Note on a roll which of its heroes are kept elsewhere. Those of a `saved` version stand."""
    involved = _involved(roll)
    new = involved - _involved(saved) if saved else involved
    kept = {each for each in new if kept_player(records, each)} | involved & {*roll.kept_elsewhere}
    if kept == {*roll.kept_elsewhere}:
        return roll
    not_counted = sorted((kept & new) - {copy.hero for copy in roll.counted_in})
    copies = filter(None, (_working_copy_id(records, each) for each in not_counted))
    return replace(roll, kept_elsewhere=tuple(sorted(kept)), counted_in=(*roll.counted_in, *copies))


def counted_elsewhere(records: Records, roll: LoggedRoll) -> set[str]:
    """Give the ids of those for whom a roll has changed only some other phone's working copy.

    A correction to it must not count here, where their ledger may hold their own entry for it.
    """

    def is_counted_here(hero_id: str) -> bool:
        if _working_copy_id(records, hero_id) in roll.counted_in:
            return True
        # If a GM has since taken the hero over, the line that was counted there travels with them.
        hero = records.get(Character, hero_id)
        return bool(hero and ledger.find_line(hero, roll.id))

    hero_ids = {*roll.kept_elsewhere, *(copy.hero for copy in roll.counted_in)}
    return {each for each in hero_ids if not is_counted_here(each)}
