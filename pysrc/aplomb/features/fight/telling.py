"""Saying what to tell a player whose hero has changed, where no card says it.

They are told which entry to add, fix or delete, and not only the figure, since a hit does more than
its damage: it may have called for a stun check, or cost a die of a countdown.
"""

from dataclasses import replace

from aplomb.app import State
from aplomb.features.fight.state import current_fight, health_of
from aplomb.games import calling, cards
from aplomb.games.conditions import condition_title
from aplomb.games.health import last_agreed
from aplomb.model import Character, LoggedRoll, Rested, Roll, ledger, number
from aplomb.store import encoding, rolls
from aplomb.store.players import kept_player


def _describe_entries(before: State, state: State, old: Character, new: Character) -> list[str]:
    """Say what has become of each change to a hero's health."""
    was, now = ({line.id: line.health for line in each.ledger} for each in (old, new))
    latest = current_fight(state).latest_roll
    dropped, new_rolls = ledger.last_drop(new.ledger), {roll.id for roll in state.new_rolls}
    last_told = max((line_id for line_id, change in was.items() if change), default="")
    words, is_out_of_order = [], False
    for line_id in sorted(each for each in was.keys() | now.keys() if each > dropped):
        if was.get(line_id) == now.get(line_id) or _is_their_luck(before, state, line_id, new.id):
            continue
        is_rest = isinstance(now.get(line_id), Rested)
        if is_rest and line_id in new_rolls:  # they have just called it out
            continue
        old_words, new_words = (calling.describe_change(each.get(line_id)) for each in (was, now))
        if old_words and new_words:
            words.append(f"fix “{old_words}” to “{new_words}”")
        elif old_words:
            words.append(f"delete “{old_words}”")
        elif new_words and line_id < last_told:
            # Entered now, it would come after a rest or a healing that it was before.
            words.append(f"“{new_words}” counts from earlier")
            is_out_of_order = True
        elif new_words and (is_rest or not latest or latest.id != line_id):  # or the card says it
            words.append(new_words)
    health = health_of(state, new)
    if not (words and health):
        return []
    if is_out_of_order:
        return [*words, f"so set to {number(health.left)}"]
    if health == health_of(before, old):  # a figure of theirs has arrived since, and stands here
        return [*words, "and send your hero again"]
    return [*words, f"now {state.game.combat.health.describe(health)}"]


def _is_their_luck(before: State, state: State, roll_id: str, hero_id: str) -> bool:
    """Say whether a hit has changed by the LUC that its target's player has just called out."""
    versions = (each.records.get(Roll, roll_id) for each in (before, state))
    attacks = [roll.part_on(hero_id).attempt.attack for roll in versions if roll]
    rulings = [attack.rulings for attack in attacks if attack and attack.defender.id == hero_id]
    return len(rulings) == 2 and rulings[0] != rulings[1] == replace(
        rulings[0], luck_called=rulings[1].luck_called
    )


def _outcome_told(roll: LoggedRoll | None, hero: Character) -> str:
    """Give the outcome that a hero's own card has for a roll, if it is theirs."""
    verdict = cards.read(roll).verdict if roll and roll.character == hero.id else None
    return verdict.name if verdict else ""


def _describe_points(before: State, state: State, hero: Character) -> list[str]:
    """Say how many CP a correction has taken from a hero, or has given them.

    Those for their own roll follow their card, so they are told what to do to that card.
    """
    latest, words, change = current_fight(state).latest_roll, [], 0
    for key in state.records.changed_since(before.records):
        if not key.startswith(encoding.key_prefix(Roll)):
            continue
        old, new = (rolls.find(each.records, encoding.id_of(key)) for each in (before, state))
        was, now = calling.points_to_tell(old, hero.id), calling.points_to_tell(new, hero.id)
        # A card tells of CP that are new, but not of a change to those that were told.
        if now == was or (new and (new in state.new_rolls or (new == latest and not was))):
            continue
        old_outcome, new_outcome = _outcome_told(old, hero), _outcome_told(new, hero)
        worth = f"for {abs(now - was)} CP {'more' if now > was else 'less'}"
        if old_outcome and new_outcome:
            words.append(f"fix “{old_outcome}” to “{new_outcome}”, {worth}")
        elif old_outcome:
            words.append(f"delete “{old_outcome}”, {worth}")
        else:
            change += now - was
    if change:
        words.append(f"{change} CP more" if change > 0 else f"give back {-change} CP")
    return words


def _describe_marks(before: State, state: State, old: Character, new: Character) -> list[str]:
    """List the conditions and the stun that a hero has gained or lost, other than by a new roll."""

    def marks(each: State, hero: Character) -> dict[str, str]:
        """Give the words for each, by its name."""
        fight, persistent = current_fight(each), hero.persistent_conditions()
        words = {}
        for name, level in fight.conditions_of(hero).items():
            title = condition_title(name, level)
            words[name] = f"persistent {title}" if name in persistent else title
        if hero.id in fight.stunned:
            words["stunned"] = "stunned"
        return words

    if state.new_rolls:
        return []
    was, now = marks(before, old), marks(state, new)
    latest = current_fight(state).latest_roll
    is_changed = latest and latest != current_fight(before).latest_roll
    on_card = calling.to_tell(latest, new.id) if latest and is_changed else ""
    told = [f"no longer {name}" for name in was if name not in now]
    for name, words in now.items():
        if words != was.get(name) and name not in on_card:
            told.append(f"{was[name]} is now {words}" if name in was else words)
    return told


def tell_kept_heroes(state: State, before: State) -> State:
    """Add a notice for each hero on their own phone whose working copy an action has changed."""
    for hero in state.heroes if state.game is before.game else ():
        old, player = before.records.get(Character, hero.id), kept_player(state.records, hero.id)
        if not (old and player):
            continue
        # A hero who has just arrived from their own phone knows it all already.
        if player != kept_player(before.records, hero.id) or last_agreed(old) != last_agreed(hero):
            continue
        words = [
            *_describe_points(before, state, hero),
            *_describe_marks(before, state, old, hero),
            *(_describe_entries(before, state, old, hero) if old != hero else ()),
        ]
        if words:
            state = state.adding_notice(f"Tell {hero.title}: {', '.join(words)}.")
    return state
