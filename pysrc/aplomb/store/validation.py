"""The checks on a record that its fields' types cannot make, because they depend on the game."""

import re

from aplomb.games.catalogue import check_challenge, check_step, game_named, kind_of
from aplomb.games.game import Game, NumberField
from aplomb.games.mechanics import Pools, SkillRanks
from aplomb.model import (
    TEXT_SIZES,
    THEMES,
    Character,
    HealthRoll,
    NamedRoll,
    PlainRoll,
    Roll,
    Settings,
    TableState,
    quoted,
)
from aplomb.model.players import WAYS_TO_ROLL, Player
from aplomb.rules import AplombError

_TIME_PREFIX = re.compile(r"[0-9]{13}-")


def check_roll(roll: Roll | PlainRoll) -> None:
    if not _TIME_PREFIX.match(roll.id):
        raise AplombError("Its id does not start with a time.")
    if isinstance(roll, PlainRoll):
        game_named(roll.game)  # this refuses an unknown game
        if not (roll.dice or isinstance(roll, HealthRoll)):
            raise AplombError("It is a damage roll with no dice.")
        return
    challenge = check_challenge(roll.attempt.challenge, rolled=True)
    game = game_named(challenge.game)
    if roll.attempt.attack and challenge.kind != game.combat.attacks.kind:
        raise AplombError("It deals damage, but is no attack.")
    targets = [part.target_id for part in roll.parts]
    if len(targets) > 1 and (len(set(targets) - {""}) < len(targets) or challenge.rival):
        raise AplombError("It is an area attack whose targets cannot be told apart.")
    if roll.told and roll.told not in kind_of(challenge).outcomes_to_tell(roll.attempt):
        raise AplombError(f"It cannot have the outcome {quoted(roll.told)}.")
    if roll.attempt.size is not None:
        game.dice_set(roll.attempt)  # this refuses a size that the game has no dice for


def _check_weapon(game: Game, weapon: NamedRoll | None) -> None:
    if weapon and weapon.defence_name and weapon.defence_name not in game.defence_names:
        raise AplombError(f"{game.name} has no DEFENSE {quoted(weapon.defence_name)}.")


def _check_field(field: NumberField, value: int) -> None:
    field.limit.check(value)
    if field.names and value not in field.names:
        raise AplombError(f"{field.limit.name} cannot be {value}.")


def check_character(character: Character) -> None:
    game = game_named(character.game)
    if [stat.name for stat in character.stats] != list(game.stats):
        raise AplombError(f"A character in {game.name} has {', '.join(game.stats)}.")
    roll_ids = [named.id for named in character.rolls]
    if roll_ids != sorted(set(roll_ids) - {0}):
        raise AplombError("The ids of its named rolls are missing or out of order.")
    line_ids = [line.id for line in character.ledger]
    if line_ids != sorted(set(line_ids)) or not all(map(_TIME_PREFIX.match, line_ids)):
        raise AplombError("The ids in its ledger are not times in order.")
    for stat in character.stats:
        game.stat_limit.check(stat.value)
    for named in character.rolls:
        _check_weapon(game, named)
        # In a game with dice pools, a named roll may leave its stat to be chosen at each roll.
        if named.stat not in game.stats and (
            named.stat or not (game.mechanic(Pools) or game.mechanic(SkillRanks))
        ):
            raise AplombError(f"{game.name} has no stat {quoted(named.stat)}.")
        _check_field(game.skill_field, named.skill)
        _check_field(game.bonus_field, named.bonus)


def check_table(table: TableState) -> None:
    check_challenge(table.challenge)
    if table.step:
        check_step(table.step)
    if table.helping:
        check_challenge(table.helping.challenge)
    for fight in table.fight.fights:
        _check_weapon(game_named(fight.game), fight.weapon)


def check_settings(settings: Settings) -> None:
    if settings.theme not in THEMES:
        raise AplombError(f"There is no theme {quoted(settings.theme)}.")
    if settings.text_size not in TEXT_SIZES:
        raise AplombError(f"There is no text size {quoted(settings.text_size)}.")


def check_player(player: Player) -> None:
    if player.way not in WAYS_TO_ROLL:
        raise AplombError(f"There is no way to roll {quoted(player.way)}.")
