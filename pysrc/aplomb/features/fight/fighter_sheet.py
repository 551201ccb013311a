"""One fighter's own sheet, and the list of conditions that it opens."""

from dataclasses import replace

from aplomb.app import State, do, do_with, go_back
from aplomb.features.characters.mechanic_fields import resistance_lines
from aplomb.features.characters.sheets import CHARACTER_SHEET
from aplomb.features.fight import conditions
from aplomb.features.fight.attack.setup import act_as
from aplomb.features.fight.fighters import set_in_fight
from aplomb.features.fight.health import care
from aplomb.features.fight.roster import defences_now, describe_state
from aplomb.features.fight.sheets import (
    CONDITIONS_SHEET,
    FIGHTER_SHEET,
    FIRST_AID_SHEET,
    HEAL_SHEET,
    HIT_SHEET,
    HURT_SHEET,
    REST_SHEET,
    SET_HEALTH_SHEET,
)
from aplomb.features.fight.state import current_fight, health_of
from aplomb.features.fight.stun import stun_section
from aplomb.model import Character, Health
from aplomb.ui import (
    Child,
    SheetContent,
    button,
    draws,
    h,
    hint,
    line_form,
    opens,
    option_buttons,
    row,
    toggle,
    user_text,
)


def _health_buttons(state: State, fighter: Character, health: Health) -> Child:
    rules = state.game.combat.health
    buttons = [
        button("", opens(HURT_SHEET, fighter.id), "Hurt"),
        button("", opens(HEAL_SHEET, fighter.id), "Heal"),
        button("", opens(HIT_SHEET, fighter.id), "Hit, less armour"),
    ]
    if health.maximum:
        buttons.append(button("", opens(SET_HEALTH_SHEET, fighter.id), "Set"))
    if rules.first_aid_target(health, on_oneself=False) is not None:
        buttons.append(
            button(
                "primary" if rules.is_dying(health) else "",
                opens(FIRST_AID_SHEET, fighter.id),
                "First aid",
            )
        )
    if (health.damage or fighter.luck_spent) and not (
        rules.is_dying(health) or rules.is_dead(health)
    ):
        buttons.append(button("", opens(REST_SHEET, fighter.id), "Rest"))
    if health.countdown_dice and rules.is_dying(health):
        buttons.append(button("", do(care.roll_dying_countdown, fighter.id), "Roll countdown"))
    elif health.is_down and not health.countdown_dice and care.endurance_dice(state, fighter):
        buttons.append(button("", do(care.start_countdown, fighter.id), "Start countdown"))
    return h("div.options", buttons)


def _condition_rows(state: State, fighter: Character) -> Child:
    """Draw each condition with what it does, and the ways to be rid of it."""
    rules = state.game.combat.conditions
    rows = []
    for name, level in current_fight(state).conditions_of(fighter.id).items():
        effects = "; ".join(rules.effects.get(name, ())[:level][::-1])
        shake = None
        if rules.shaken_off_from:
            action = do(conditions.shake_off, fighter.id, name)
            shake = button("narrow", action, "Shake off", aria_label=f"Shake off {name}")
        remove = do(conditions.set_condition, fighter.id, name, 0)
        title = h("b", user_text(conditions.condition_title(name, level)))
        rows.append(
            row(
                h("p.condition", title, " ", h("small", effects)),
                shake,
                button("narrow", remove, "Remove", aria_label=f"Remove {name}"),
            )
        )
    return rows


@draws(FIGHTER_SHEET)
def _fighter_sheet(state: State, fighter_id: str) -> SheetContent:
    fighter = state.records.need(Character, fighter_id)
    health = health_of(state, fighter)
    as_they_stand = replace(fighter, defences=defences_now(state, fighter) or fighter.defences)
    standing, defences = (
        describe_state(state, fighter),
        state.game.combat.fighters.describe(as_they_stand),
    )
    return SheetContent(
        fighter.title,
        h("p", h("b", standing), " ", h("small", defences) if defences != standing else None),
        resistance_lines(fighter),
        _health_buttons(state, fighter, health) if health else None,
        _condition_rows(state, fighter),
        stun_section(state, fighter),
        row(
            button("", opens(CONDITIONS_SHEET, fighter_id), "Add a condition"),
            button("", do(act_as, fighter_id), "Act now"),
            button("", opens(CHARACTER_SHEET, fighter_id), "Edit"),
        ),
        toggle("In the fight", "", not fighter.out_of_fight, do_with(set_in_fight, fighter)),
    )


def _add_condition(state: State, fighter_id: str, name: str) -> State:
    """Add a condition, or take it one level higher, and go back to the fighter's sheet."""
    rules = state.game.combat.conditions
    name = next(
        (each for each in rules.effects if each.lower() == name.strip().lower()), name.strip()
    )
    if not name:
        return state
    level = rules.next_level(name, current_fight(state).conditions_of(fighter_id))
    return conditions.set_condition(go_back(state), fighter_id, name, level)


@draws(CONDITIONS_SHEET)
def _conditions_sheet(state: State, fighter_id: str) -> SheetContent:
    fighter, rules = state.records.need(Character, fighter_id), state.game.combat.conditions
    add = do_with(_add_condition, fighter_id)
    return SheetContent(
        f"A condition for {fighter.title}",
        option_buttons("Conditions", {name: name for name in rules.effects}, "", add),
        hint("Adding one again makes it severe, and then extreme.")
        if rules.shaken_off_from
        else None,
        line_form("Another condition", "Entangled", "Add", add),
    )
