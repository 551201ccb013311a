"""How each fighter stands, drawn as a button in a row, as a line of the roster, or in a summary."""

from functools import lru_cache
from typing import NamedTuple

from aplomb.app import State, Tap, do, select
from aplomb.features.fight.actions import end_fight
from aplomb.features.fight.sheets import FIGHTER_SHEET, HEAL_SHEET, HURT_SHEET
from aplomb.features.fight.state import (
    current_fight,
    fight_record,
    health_of,
    is_down,
    once_for_a_fight,
)
from aplomb.features.fight.stun import stun_checks_owed
from aplomb.games.combat import defence_value
from aplomb.games.conditions import condition_title
from aplomb.games.health import as_figure
from aplomb.model import AttackAdjustments, Character, Health, plural, signed
from aplomb.ui import Child, Element, button, h, list_button, opens, row, user_text


class FighterLook(NamedTuple):
    """How a fighter stands, as their button shows it."""

    title: str
    foe: bool
    health: Health | None
    marks: tuple[str, ...]  # such as "stunned" or "Bleeding"

    @property
    def figure(self) -> str:
        return as_figure(self.health) if self.health else ""


class FightingOn(NamedTuple):
    """The fight whose summary has been put away, by when it began, and that summary's headline."""

    began: int = -1
    headline: str = ""


def marks_of(state: State, fighter: Character) -> tuple[str, ...]:
    """List what is the matter with a fighter, apart from their health."""
    fight = current_fight(state)
    marks = [condition_title(*each) for each in fight.conditions_of(fighter).items()]
    if stun_checks_owed(state, fighter):
        marks.insert(0, "stun check")
    if fighter.id in fight.stunned:
        return ("stunned", *marks)
    return ("stumbled", *marks) if fight.stumble(fighter.id) else tuple(marks)


def _work_out_look(state: State, fighter: Character) -> FighterLook:
    health = health_of(state, fighter)
    return FighterLook(fighter.title, fighter.foe, health, marks_of(state, fighter))


@once_for_a_fight
def _looks(state: State) -> dict[str, FighterLook]:
    return {fighter.id: _work_out_look(state, fighter) for fighter in state.fighters}


def look_of(state: State, character: Character) -> FighterLook:
    return _looks(state).get(character.id) or _work_out_look(state, character)


def _health_bar(health: Health | None) -> Element | None:
    if not (health and health.maximum):
        return None
    share = max(0, 100 * health.left // health.maximum)
    return h("i.health-bar", style=f"--left:{share}%", aria_hidden=True)


def health_attributes(title: str, health: Health | None) -> dict[str, str]:
    """Give the `data-` attributes by which a fighter can be found and read."""
    is_known = health and health.maximum
    return {
        "data-fighter": "",
        "data-name": title,
        "data-health": str(health.left) if health and is_known else "",
        "data-max-health": str(health.maximum) if health and is_known else "",
    }


def _fighter_chip(
    action: Tap, look: FighterLook, name: Child, small: str, label: str, *, chosen: bool
) -> Element:
    return button(
        "chip.fighter.foe" if look.foe else "chip.fighter",
        action,
        h("b", name, data_cut=True),
        " ",
        h("small", small),
        _health_bar(look.health),
        aria_pressed=chosen,
        aria_label=label,
    )


@lru_cache(maxsize=256)  # most taps change none of them
def order_chip(
    action: Tap, look: FighterLook, short_title: str, place: str, *, chosen: bool, is_crowded: bool
) -> Element:
    """Draw a fighter's button in the order. `place` is such as "5 AP" or "stunned"."""
    name = [user_text(short_title), h("i.marked", aria_hidden=True) if look.marks else None]
    small = " · ".join(filter(None, (place, look.figure)))
    if is_crowded:  # the bar shows their health
        small = place or look.figure
    marks = (each for each in look.marks if each != place)
    label = ", ".join(filter(None, (f"{look.title} {place}".strip(), look.figure, *marks)))
    chip = _fighter_chip(action, look, name, small, label, chosen=chosen)
    return chip._replace(attrs=chip.attrs | health_attributes(look.title, look.health))


@lru_cache(maxsize=256)
def target_chip(action: Tap, look: FighterLook, short_title: str, *, chosen: bool) -> Element:
    """Draw a fighter's button in the row of targets."""
    mark = look.marks[0].partition(" (")[0] if look.marks else ""
    if len(look.marks) > 1:
        mark += "…"
    name = ["on " if chosen else None, user_text(short_title)]
    label = ", ".join(filter(None, (f"on {look.title}", *look.marks, look.figure)))
    return _fighter_chip(action, look, name, f"{mark} {look.figure}".strip(), label, chosen=chosen)


def defences_now(state: State, fighter: Character) -> tuple[int, ...]:
    """Give a fighter's fixed DEFENSEs as their conditions leave them. One of 0 is not known."""
    effects = current_fight(state).effects_on(fighter)
    values = (
        (name, defence_value(fighter, index)) for index, name in enumerate(state.game.defence_names)
    )
    return tuple(
        value and state.game.combat.conditions.defence_under(value, name, effects)
        for name, value in values
    )


def describe_defences(state: State, fighter: Character) -> str:
    return "/".join(str(value or "?") for value in defences_now(state, fighter))


def describe_state(state: State, fighter: Character) -> str:
    """Say in one line how a fighter stands: health, conditions, and what is kept for them."""
    combat, health = state.game.combat, health_of(state, fighter)
    facts = [combat.health.describe(health)] if health else []
    facts += marks_of(state, fighter)
    kept = current_fight(state).kept.get(fighter.id, AttackAdjustments())
    if kept.added:
        facts.append(f"kept {signed(kept.added)}")
    if kept.power:
        facts.append(f"power {kept.power}")
    if fighter.out_of_fight:
        facts.append("out of the fight")
    return " · ".join(filter(None, facts)) or combat.fighters.describe(fighter)


def _roster_row(state: State, fighter: Character) -> Element:
    health = health_of(state, fighter)
    classes = ["item", "foe"] if fighter.foe else ["item"]
    if fighter.out_of_fight or is_down(state, fighter):
        classes.append("down")
    name = button(
        ".".join(classes),
        opens(FIGHTER_SHEET, fighter.id),
        h("b", user_text(fighter.title)),
        " ",
        h("small", describe_state(state, fighter)),
        _health_bar(health),
    )
    if health is None:
        return row(name)
    return row(
        name,
        button("narrow", opens(HURT_SHEET, fighter.id), "Hurt", aria_label=f"Hurt {fighter.title}"),
        button("narrow", opens(HEAL_SHEET, fighter.id), "Heal", aria_label=f"Heal {fighter.title}"),
    )


def roster(state: State) -> Element:
    """List every hero and foe, with those who are out of the fight last."""
    everyone = sorted(state.characters, key=lambda each: (each.out_of_fight, each.foe))
    return h("div.stack.roster", [_roster_row(state, each) for each in everyone])


def roster_panel(state: State) -> Child:
    """Draw the roster for the side of a wide screen."""
    return [h("h2", "Fighters"), roster(state)] if state.characters else None


def _summary_lines(state: State, heroes: list[Character], foes: list[Character]) -> list[str]:
    fight, combat = current_fight(state), state.game.combat
    length = plural(fight.attack_count, "attack")
    if fight.turn:
        length = f"{plural(fight.turn, combat.order.turn_name.lower())} and {length}"
    lines = [f"It took {length}."]
    hardest = max((*heroes, *foes), key=lambda fighter: fight.damage_dealt[fighter.id])
    if dealt := fight.damage_dealt[hardest.id]:
        lines[0] += f" {hardest.title} dealt the most damage, {dealt}."
    hurt = []
    for hero in heroes:
        health, is_bleeding = health_of(state, hero), fight.effects_on(hero).hit_points_lost
        if health and (health.damage or is_bleeding):
            bleeding = ", bleeding" if is_bleeding else ""
            hurt.append(f"{hero.title} {combat.health.describe(health)}{bleeding}")
    return [*lines, f"{'; '.join(hurt)}." if hurt else "No hero is hurt."]


def fight_summary(state: State, fighters: list[Character]) -> Element | None:
    """Sum the fight up, if one side is down. It takes the place of the controls."""
    heroes = [fighter for fighter in fighters if not fighter.foe]
    foes = [fighter for fighter in fighters if fighter.foe]
    began = fight_record(state).began
    if not (heroes and foes):
        return None
    if all(is_down(state, hero) for hero in heroes):
        headline = "Every hero is down"
    elif all(is_down(state, foe) for foe in foes):
        headline = "Every foe is down"
    else:
        return None
    if state.selection(FightingOn) == (began, headline):
        return None
    lines = [h("p", user_text(line)) for line in _summary_lines(state, heroes, foes)]
    return h(
        "section.controls.fight-summary",
        h("div", h("h2", headline), lines, tabindex=0, role="group", aria_label=headline),
        row(
            button("", do(select, FightingOn(began, headline)), "Play on"),
            button("primary", do(end_fight), "End the fight"),
        ),
        aria_label="How the fight ended",
    )


def health_button(state: State, character: Character) -> Child:
    """Draw a saved character's health, as a button that leads to healing, first aid and rest."""
    if character.game != state.game.key or not state.records.get(Character, character.id):
        return None
    if not (state.game.has_fights and state.settings.counts_health):
        return None
    return list_button(
        "Health", describe_state(state, character), opens(FIGHTER_SHEET, character.id)
    )
