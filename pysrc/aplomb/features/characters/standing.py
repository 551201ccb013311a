"""How a character stands: their health, and their character points (CP) or luck dice (LUC).

The top bar shows this at every start, so it loads the rules for health only for someone who has
been hurt.
"""

from aplomb.app import State
from aplomb.games import health
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import CharacterPoints, Luck
from aplomb.model import Character, number


def health_figure(state: State, character: Character) -> str:
    """Write a character's health, such as "7/12"; or nothing, if it is not known or not counted."""
    game = GAMES[character.game]
    if not (game.has_fights and state.settings.counts_health):
        return ""
    if any(line.health or line.health_set for line in reversed(character.ledger)):
        return health.as_figure(game.health.health_of(character))
    full = game.full_health(character)
    return f"{full}/{full}" if full else ""


def points_and_luck(character: Character) -> list[str]:
    """List what a character has left to spend, such as "3 CP". A foe earns no CP."""
    game = GAMES[character.game]
    facts = []
    if game.mechanic(CharacterPoints) and not character.foe:
        facts.append(f"{number(character.points)} CP")
    if luck := game.mechanic(Luck):
        facts.append(f"{luck.left(character)} LUC")
    return facts


def describe_standing(state: State, character: Character) -> str:
    """Write "7/12 · 3 CP". Only a hero's own phone knows what they have left to spend."""
    to_spend = [] if state.is_kept_elsewhere(character.id) else points_and_luck(character)
    return " · ".join(filter(None, (health_figure(state, character), *to_spend)))
