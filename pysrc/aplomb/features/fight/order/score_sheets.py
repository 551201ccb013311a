"""The sheets that change the order by hand: a score that is called out, or surprise."""

from aplomb.app import State, close_sheets, do, do_with
from aplomb.features.fight.order.actions import set_score, set_surprised, start_ambush
from aplomb.features.fight.sheets import ORDER_SHEET, SCORE_SHEET
from aplomb.features.fight.state import current_fight, standing_fighters
from aplomb.model import Character, number
from aplomb.ui import (
    Child,
    SheetContent,
    button,
    draws,
    h,
    hint,
    list_button,
    number_form,
    number_grid,
    opens,
    row,
    user_text,
)


def _surprise_section(state: State, fighters: list[Character]) -> Child:
    """Draw the buttons that mark fighters as surprised, in a game that has surprise."""
    surprise = state.game.combat.order.surprise
    if surprise is None:
        return None
    buttons = []
    for fighter in fighters:
        is_surprised = fighter.id in current_fight(state).surprised
        action = do(set_surprised, fighter, not is_surprised)
        buttons.append(button("", action, user_text(fighter.title), aria_pressed=is_surprised))
    options = h("div.options", buttons, role="group", aria_label="Surprised")
    return [h("h3", "Surprised"), hint(surprise.effect), options]


def _ambush_section(state: State, fighters: list[Character]) -> Child:
    """Draw the buttons that let a side act before initiative, in a game that has ambushes."""
    if not state.game.combat.order.ambush_actions or current_fight(state).turn:
        return None
    buttons = [
        button("", do(start_ambush, by_foes), name)
        for by_foes, name in ((False, "The heroes"), (True, "The foes"))
        if any(each.foe == by_foes for each in fighters)
    ]
    advice = hint("Each of them takes one action before initiative.")
    return [h("h3", "Who has won an ambush?"), advice, row(buttons)]


@draws(ORDER_SHEET)
def _order_sheet(state: State) -> SheetContent:
    # Sorted by id, so that a button does not move when its score is changed.
    fighters = sorted(standing_fighters(state), key=lambda fighter: (fighter.foe, fighter.id))
    score_name = state.game.combat.order.score_name
    buttons = []
    for fighter in fighters:
        score = current_fight(state).score_left(state.game.combat.order, fighter.id)
        detail = f"{score_name} {'not rolled' if score is None else number(score)}"
        buttons.append(list_button(fighter.title, detail, opens(SCORE_SHEET, fighter.id)))
    return SheetContent(
        "The order",
        _ambush_section(state, fighters),
        h("h3", f"{score_name}, for those who roll their own"),
        h("div.tiles", buttons),
        _surprise_section(state, fighters),
        button("primary", do(close_sheets), "Done"),
    )


@draws(SCORE_SHEET)
def _score_sheet(state: State, fighter_id: str) -> SheetContent:
    fighter, choose = state.records.need(Character, fighter_id), do_with(set_score, fighter_id)
    order = state.game.combat.order
    return SheetContent(
        f"{fighter.title}’s {order.score_name}",
        number_grid(order.usual_scores, choose, current_fight(state).score_left(order, fighter_id)),
        number_form("Another number", "Set", choose),
    )
