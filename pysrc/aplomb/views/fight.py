"""The Fight view: who, on whom, with what."""

from functools import lru_cache
from typing import NamedTuple

from aplomb.games import cards
from aplomb.games.fight import FightState
from aplomb.games.mechanics import Luck
from aplomb.model import Character, Roll
from aplomb.model.fight import Place
from aplomb.model.rolls import Stance
from aplomb.model.seat import DEFENDING
from aplomb.model.words import number, signed
from aplomb.table import fight as fights
from aplomb.table import sheets
from aplomb.table.actions import fighting as act
from aplomb.table.actions.cast import new_fighter
from aplomb.table.attempts import luck_left, picks
from aplomb.table.state import State
from aplomb.table.taps import Tap, do
from aplomb.views.card import full_card, plain_strip
from aplomb.views.controls import roll_rows
from aplomb.views.panels import sheet
from aplomb.views.tree import Child, El, h
from aplomb.views.widgets import button, chip, icon, own_words

_LONGEST_NAME = 12


class Parts(NamedTuple):
    top: Child
    order: El
    stage: El
    controls: El


@lru_cache(maxsize=256)  # most taps change none of them
def _name_chip(action: Tap, top: str, title: str, foe: bool, chosen: bool) -> El:
    short = title if len(title) <= _LONGEST_NAME else f"{title[: _LONGEST_NAME - 4]}…{title[-2:]}"
    face: list[Child] = [h("small", top), " ", h("b", own_words(short))]
    return button(
        "chip.fighter.foe" if foe else "chip.fighter",
        action,
        face if top.startswith("on") else face[::-1],
        aria_pressed=chosen,
        aria_label=f"on {title}{top[2:]}" if top.startswith("on") else f"{title} {top}".strip(),
    )


def _order(state: State, fight: FightState, people: list[Character], onward: El | None) -> El:
    actor, unit = state.character, " AP" if state.game.combat.every_turn else ""
    scores = {
        place.id: "stunned" if place.stunned else number(place.score) + unit
        for place in fight.order
    }
    shown = people if not actor or not actor.out else [actor, *people]
    chips = [
        _name_chip(
            do(act.act_as, who.id),
            "out" if who.out else scores.get(who.id, ""),
            who.title,
            who.foe,
            who.id == state.seat.character,
        )
        for who in shown
    ]
    nobody = None if actor else _name_chip(sheet(sheets.CAST), "", "No character", False, True)
    return h(
        "section.order",
        h("div.slide", nobody, chips, role="group", aria_label="Who acts"),
        button("tool", sheet(sheets.CAST), f"Cast {len(people)}" if people[4:] else "Cast"),
        h("span.slot", onward),
        aria_label="The order",
    )


def _top(state: State, fight: FightState, people: list[Character]) -> Child:
    combat, placed = state.game.combat, {place.id for place in fight.order}
    waiting = not combat.every_turn and (not people or any(who.id not in placed for who in people))
    name = combat.score_name if waiting else f"New {combat.turn_name.lower()}"
    turn = h("small.turn", f"{combat.turn_name} {fight.turn}") if fight.turn else None
    next_turn = button("quiet", do(act.new_turn), h("b", name), " ", turn) if people else None
    return h("span.who.turns", next_turn)


def _how(place: Place) -> str:
    if place.stunned:
        return "stunned"
    extra = place.score - sum(die.total for die in place.dice)
    told = cards.chains(place.dice) + f" {signed(extra)}" * bool(extra)
    told = told if place.dice else "surprised" if place.surprised else "not rolled"
    return told + f", roll-off {' '.join(map(str, place.rolloff))}" * bool(place.rolloff)


def _order_card(state: State, fight: FightState, people: list[Character]) -> El:
    combat, known = state.game.combat, {who.id: who for who in people}
    lines = [
        h(
            "li.foe" if who.foe else "li",
            h("b.score", number(place.score)),
            h("bdi", who.title, data_cut=True),
            h("small", _how(place), data_cut=True),
        )
        for place in fight.order
        if (who := known.get(place.id))
    ]
    title = f"{combat.turn_name} {fight.turn} · {combat.score_name}"
    body = h("div.card-body", h("ol.places", lines), tabindex=0, role="group", aria_label=title)
    change = button("", sheet(sheets.ORDER), "Change")
    buttons = h("div.card-buttons", h("h3.spare", title), change)
    return h("article.card.ordered", body, buttons)


def _welcome(state: State, people: list[Character]) -> El:
    combat, sides = state.game.combat, {who.foe for who in people}
    text = "Set the number to beat, and tap a weapon. Or add foes, and it is all worked out."
    if len(sides) == 2:
        text = "Pick who acts and on whom, then tap a weapon."
    order = "Surprise" if combat.every_turn else f"Enter {combat.score_name.lower()}"
    return h(
        "div.welcome",
        h("h2", "A fight"),
        h("p", text),
        h(
            "div.row",
            button("", do(new_fighter, True), "New foe"),
            button("", sheet(sheets.PASTE), "Paste…") if combat.printed else None,
            button("", sheet(sheets.ORDER), order) if people[1:] else None,
        ),
        key="fight",
        tabindex=-1,
    )


def _stage(state: State, fight: FightState, people: list[Character]) -> El:
    # A roll that was cleared from the log still counts in the fight, but has no card.
    roll = state.shelf.get(Roll, fight.card.id) if fight.card else None
    strip = plain_strip(state)
    if roll:
        target = state.shelf.get(Character, roll.attempt.blow.target if roll.attempt.blow else "")
        shown = full_card(roll, beaten=bool(target and target.foe and not target.out))
    else:
        shown = _order_card(state, fight, people) if fight.order else _welcome(state, people)
    return h("div.stage.hurt" if strip else "div.stage", shown, strip, data_deal=state.deals % 2)


def _state_of(fight: FightState, who: Character) -> str:
    if who.id in fight.stunned:
        return ", stunned"
    return ", stumbled" if fight.stumble(who.id) else ""


def _targets(state: State, planner: fights.Planner, people: list[Character]) -> El:
    combat, fighter, numbers = state.game.combat, planner.setup, fights.fight_setup(state).numbers
    target = planner.target.character if planner.target else None
    others, name = (
        fights.targets(state.character, people),
        state.game.kind(combat.attack).target_name,
    )
    chips = [
        _name_chip(
            do(act.aim_at, who.id),
            "on" + _state_of(fights.state_of(state), who),
            who.title,
            who.foe,
            bool(target and who.id == target.id),
        )
        for who in others
    ]
    defending = fighter.target == DEFENDING
    spoken = target is None and not defending
    if not any(who.foe != bool(state.character and state.character.foe) for who in others):
        chips[:0] = [
            chip(name, number(each), do(act.pick_number, each), spoken and each == fighter.number)
            for each in numbers
        ]
    value = number(fighter.number) if spoken and fighter.number is not None else "…"
    listed = not others and fighter.number in numbers
    ask = chip("A number", "…" if listed else value, sheet(sheets.SPOKEN), spoken and not listed)
    defend = None
    if combat.defend and not state.character:
        defend = chip("Or", "Defend", do(act.aim_at, DEFENDING), defending)
    slide = h("div.slide", chips) if chips else None
    return h("div.targets.marks", slide, ask, defend, role="group", aria_label="Target")


def stance_words(stance: Stance) -> str:
    added = [signed(stance.added)] if stance.added or not stance.power else []
    return " ".join([*added, *[f"P{stance.power}"] * bool(stance.power)])


def _adjustments(state: State, planner: fights.Planner) -> El:
    game, fighter, unit = state.game, planner.setup, state.game.measure.one
    stance, left = planner.kept.plus(fighter.once), luck_left(state)
    names = [part.name for part in stance.parts]
    summary = " · ".join(names) or "Adjust"
    # At their most, these two go round to none, so that a slip needs no sheet to undo.
    pool = max(pick.size for pick in picks(state)) + stance.added
    power_step = 1 if stance.power + 1 < pool else -fighter.once.power
    power = chip(
        "Power", str(stance.power), do(act.step, 0, power_step, 0), bool(stance.power), steps=True
    )
    spent = fighter.luck + fighter.damage_luck
    count = str(spent) if left is None else f"{spent}/{left}"
    luck_step = -fighter.luck if fighter.luck and left is not None and spent >= left else 1
    luck = chip("LUC", count, do(act.step, 0, 0, luck_step), bool(spent), steps=True)
    kept, more = planner.kept != Stance(), fighter.once != Stance()
    keep = ("Keep", stance_words(stance)) if more or not kept else ("Clear", stance_words(stance))
    return h(
        "div.adjustments.stance",
        h(
            "div.joined",
            button(
                "",
                do(act.step, -1, 0, 0),
                icon("minus"),
                aria_label=f"−1: take off {unit}",
                data_steps=True,
            ),
            button(
                "chip",
                sheet(sheets.STANCE),
                h("small", summary, data_cut=True),
                " ",
                h("b", signed(stance.added)),
                aria_pressed=bool(stance.added or names),
            ),
            button(
                "",
                do(act.step, 1, 0, 0),
                icon("plus"),
                aria_label=f"+1: add {unit}",
                data_steps=True,
            ),
        ),
        power if game.combat.power else None,
        h("span.slot.lucky", luck) if game.mechanic(Luck) else None,
        chip(*keep, do(act.keep), kept and not more),
    )


def _controls(state: State, fight: FightState, people: list[Character]) -> El:
    planner, shown = fights.Planner.of(state), tuple(picks(state))
    rolls, weapon = roll_rows(planner, shown, fewest=True), None
    if not shown[0].name:
        named = planner.weapon or state.game.combat.new_weapon()
        words = f"{named.damage or 'None'} {named.stat * (not state.game.combat.aims)}".strip()
        weapon = button("tool", sheet(sheets.ANY_WEAPON), words, aria_label=f"Weapon: {words}")
    real = button("tool.real", sheet(sheets.REAL), "Real dice")
    more = button("tool", sheet(sheets.SIZES), "Other rolls")
    tall = len(rolls.body) > 1
    return h(
        "section.controls",
        _targets(state, planner, people),
        _adjustments(state, planner),
        h("div.pad", rolls, h("div.tools" if tall else "div.tools.flat", weapon or more, real)),
        key=("fight", state.game.key),
        aria_label="Next attack",
    )


def parts(state: State, onward: El | None) -> Parts:
    """`onward` leads to the next step of a scene."""
    fight, people = fights.state_of(state), fights.cast(state)
    seen = state, fight, people
    return Parts(_top(*seen), _order(*seen, onward), _stage(*seen), _controls(*seen))
