"""The order on the Fight tab: the button that starts a turn, the row of fighters, and the card."""

from functools import lru_cache

from aplomb.app import State, do
from aplomb.features.characters.actions import take_point
from aplomb.features.fight.attack.setup import act_as
from aplomb.features.fight.order.actions import lack_places, new_turn, roll_own_score
from aplomb.features.fight.prompts import next_steps
from aplomb.features.fight.replay import FightState
from aplomb.features.fight.roster import FighterLook, health_attributes, look_of, order_chip
from aplomb.features.fight.sheets import FIGHTER_SHEET, FIGHTERS_SHEET, ORDER_SHEET
from aplomb.features.fight.state import (
    current_fight,
    fighters_in_order,
    goes_by_fighter,
    health_of,
    is_down,
    is_players_tab,
    once_for_a_fight,
    standing_fighters,
    standing_ids,
)
from aplomb.features.rolling.places import STEP_BUTTON
from aplomb.games.mechanics import CharacterPoints
from aplomb.model import Character, number, plural, signed
from aplomb.model.fight import OrderPlace
from aplomb.ui import Child, Element, button, h, join_with_dots, opens
from aplomb.ui.names import short_names

# With more fighters than this, each has little room in the order.
_ROOMY_ORDER = 5
_LONGEST_IN_A_CROWD = 8  # letters of a name


def _fighters_button(state: State, look: str) -> Element:
    return button(look, opens(FIGHTERS_SHEET), "Fighters")


def turn_button(state: State) -> Child:
    """Draw the button that starts a turn, or rolls for those who have no place in the order."""
    if not fighters_in_order(state):
        return h("span.who.turns")
    fight, order = current_fight(state), state.game.combat.order
    if is_players_tab(state):
        hero = state.character
        can_roll = hero and not (hero.id in fight.stunned or is_down(state, hero))
        roll = do(roll_own_score, state.roller_id) if can_roll else None
        return h("span.who.turns", button("quiet", roll, h("b", order.join_label)))
    label = f"New {order.turn_name.lower()}" if fight.places else order.start_label
    if lack_places(state):
        label = order.join_label
    turn = h("small.turn", f"{order.turn_name} {fight.turn}") if fight.turn else None
    roster = _fighters_button(state, "quiet") if state.is_running_a_fight else None
    if fight.ambushers:
        turn = h("small.turn", "Ambush")
    return h("span.who.turns", button("quiet", do(new_turn), h("b", label), " ", turn), roster)


def _describe_place(state: State, fighter: Character) -> str:
    """Say in little room what a fighter has left to act with."""
    combat, fight, health = state.game.combat, current_fight(state), health_of(state, fighter)
    if health and health.is_down:
        if combat.health.is_dead(health):
            return "dead"
        return "dying" if combat.health.is_dying(health) else "down"
    if fighter.id in fight.stunned:
        return "stunned"
    goes = [] if is_players_tab(state) else goes_by_fighter(state).get(fighter.id, [])
    if goes and fight.ambushers:
        return plural(max(0, goes[0].actions - fight.this_turn.spent[fighter.id]), "action")
    return combat.order.describe_goes(fight.this_turn, goes) if goes else ""


@once_for_a_fight
def _describe_places(state: State) -> dict[str, str]:
    return {fighter.id: _describe_place(state, fighter) for fighter in state.fighters}


def point_button(state: State) -> Element | None:
    """Draw the button with which a player takes a CP that the GM has called out."""
    if not (state.character and state.game.mechanic(CharacterPoints)):
        return None
    return button("tool", do(take_point, state.roller_id), "+1 CP", data_steps=True)


def _marks_line(looks: dict[str, FighterLook], actor_id: str) -> Element:
    """Name what is the matter with each fighter, starting with the one who is acting."""
    marked = [fighter_id for fighter_id, look in looks.items() if look.marks]
    in_order = (looks[each] for each in sorted(marked, key=lambda each: each != actor_id))
    texts = [f"{look.title}: {', '.join(look.marks)}" for look in in_order]
    return h("p.marks", join_with_dots(texts), data_cut=True)


def order_strip(state: State) -> Element:
    """Draw those who are standing in their order, as buttons that choose who acts."""
    fighters = fighters_in_order(state)
    actor, actor_id, standing = state.character, state.roller_id, standing_ids(state)
    shown = [each for each in fighters if each.id == actor_id or each.id in standing]
    if actor and actor.out_of_fight:
        shown.insert(0, actor)
    is_crowded = len(shown) > _ROOMY_ORDER
    looks, places = {each.id: look_of(state, each) for each in shown}, _describe_places(state)
    titles = tuple(look.title for look in looks.values())
    names = short_names(titles, _LONGEST_IN_A_CROWD) if is_crowded else short_names(titles)
    chips = []
    for fighter_id, look in looks.items():
        is_actor = fighter_id == actor_id
        place = places.get(fighter_id, "out")  # someone who is out of the fight can still act
        is_own = is_actor and is_players_tab(state)
        action = opens(FIGHTER_SHEET, fighter_id) if is_own else do(act_as, fighter_id)
        chips.append(
            order_chip(
                action, look, names[look.title], place, chosen=is_actor, is_crowded=is_crowded
            )
        )
    if not actor:
        chips.insert(
            0,
            button(
                "chip.fighter", opens(FIGHTERS_SHEET), h("b", "No character"), aria_pressed=True
            ),
        )
    # Those who are down have left the order, but scripts can still read how they stand.
    fallen = [
        h("span")._replace(
            attrs={"hidden": "", **health_attributes(each.title, health_of(state, each))}
        )
        for each in fighters
        if each.id not in looks
    ]
    return h(
        "section.order",
        h(
            "div.slide.crowd" if is_crowded else "div.slide",
            chips,
            role="group",
            aria_label="Who acts",
        ),
        h("span.slot", point_button(state) if is_players_tab(state) else None),
        h("span.slot", None if state.is_running_a_fight else _fighters_button(state, "tool")),
        h("span.slot", STEP_BUTTON.ask(state)),
        _marks_line(looks, actor_id),
        fallen,
        aria_label="The order",
    )


def _describe_score(place: OrderPlace) -> str:
    """Say how a fighter came by their score in the order."""
    if place.stunned:
        return "stunned"
    if place.dice:
        faces = [str(face) for die in place.dice for face in die.throws]
        bonus = place.score - sum(die.total for die in place.dice)
        text = f"rolled {' '.join(faces)}" if bonus or len(faces) > 1 else ""
        if bonus:
            text += f", {signed(bonus)}"
    else:
        text = "not rolled" if place.is_blank else "called out"
    if place.surprised:
        text = "surprised"
    if place.rolloff:
        text += f", roll-off {' '.join(map(str, place.rolloff))}"
    return text.removeprefix(", ")


@lru_cache(maxsize=128)
def _place_line(place: OrderPlace, name: str, hindrances: str, *, foe: bool) -> Element:
    return h(
        "li.foe" if foe else "li",
        h("b.score", number(place.score)),
        h("bdi", name, data_cut=True),
        h("small", f"{_describe_score(place)} {hindrances}".strip(), data_cut=True),
    )


def order_card(state: State, fight: FightState, fighters: list[Character]) -> Element:
    """Draw the card that lists the turn's order, with the dice behind each score."""
    combat = state.game.combat
    by_id = {fighter.id: fighter for fighter in standing_fighters(state)}
    names = short_names(tuple(fighter.title for fighter in fighters))

    def slowed_by(fighter: Character) -> str:
        levels = fight.conditions_of(fighter)
        return ", ".join(combat.conditions.those_that(levels, lambda each: each.ap_penalty))

    lines = [
        _place_line(place, names[fighter.title], slowed_by(fighter), foe=fighter.foe)
        for place in fight.order
        if (fighter := by_id.get(place.id))
    ]
    for hero in (fighter for fighter in fighters if not fighter.foe):
        if (health := health_of(state, hero)) and health.is_down:
            standing = h("small", combat.health.describe(health), data_cut=True)
            lines.append(h("li", h("b.score"), h("bdi", hero.title, data_cut=True), standing))
    title = f"{combat.order.turn_name} {fight.turn} · {combat.order.score_name}"
    body = h("div.card-body", h("ol.places", lines), tabindex=0, role="group", aria_label=title)
    change = button("", opens(ORDER_SHEET), "Change")
    prompts = next_steps(state, None)
    buttons = h("div.card-buttons", prompts or h("h3.spare", title), change)
    return h("article.card.ordered", body, buttons)
