"""Saying what to tell a player whose hero has changed, where no card says it."""

from aplomb.app import State
from aplomb.features.fight.state import current_fight, health_of
from aplomb.games.conditions import condition_title
from aplomb.games.health import as_figure, last_agreed
from aplomb.model import Character
from aplomb.store.players import kept_player


def _describe_health(before: State, state: State, old: Character, new: Character) -> str:
    was, now = health_of(before, old), health_of(state, new)
    latest = current_fight(state).latest_roll
    patient = latest.part_on(new.id).patient if latest else None
    is_on_card = patient and (patient.id, patient.health) == (new.id, was)
    if not (was and now) or was.damage == now.damage or is_on_card:
        return ""
    if now.damage > was.damage:
        return f"hit for {now.damage - was.damage}, now {as_figure(now)}"
    return f"set to {as_figure(now)}" if now.maximum else f"healed {was.damage - now.damage}"


def _describe_marks(before: State, state: State, old: Character, new: Character) -> list[str]:
    """List the conditions and the stun that a hero has gained or lost, other than by a new roll."""

    def marks(each: State, hero: Character) -> list[str]:
        fight = current_fight(each)
        titles = [condition_title(*level) for level in fight.conditions_of(hero).items()]
        return [*titles, "stunned"] if hero.id in fight.stunned else titles

    was, now = marks(before, old), marks(state, new)
    gained = [mark for mark in now if mark not in was]
    lost = [f"no longer {mark}" for mark in was if mark not in now]
    return [] if state.new_rolls else [*lost, *gained]


def tell_kept_heroes(state: State, before: State) -> State:
    """Add a notice for each hero on their own phone whose working copy an action has changed."""
    if state.game is not before.game:
        return state
    for hero in state.heroes:
        old = before.records.get(Character, hero.id)
        player = kept_player(state.records, hero.id)
        if not (old and player):
            continue
        # A hero who has just arrived from their own phone knows it all already.
        if player != kept_player(before.records, hero.id) or last_agreed(old) != last_agreed(hero):
            continue
        words = [
            _describe_health(before, state, old, hero),
            *_describe_marks(before, state, old, hero),
        ]
        if any(words):
            state = state.adding_notice(f"Tell {hero.title}: {', '.join(filter(None, words))}.")
    return state
