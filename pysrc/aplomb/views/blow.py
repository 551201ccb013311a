"""An attack's card, whose largest number is the damage to write down, and the sheets it opens."""

from aplomb.games import cards, real
from aplomb.games.cards import Card
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.games.mechanics import Luck
from aplomb.model import Blow, Character, Roll
from aplomb.model.words import number
from aplomb.table import sheets
from aplomb.table.actions import wounding as act
from aplomb.table.actions.cast import take_out
from aplomb.table.actions.entering import take_back_face
from aplomb.table.actions.screen import close_sheets
from aplomb.table.fight import cast
from aplomb.table.state import State
from aplomb.table.taps import asking, do
from aplomb.views.card import claim_button
from aplomb.views.dice import chain, hand
from aplomb.views.fields import number_form, stepper
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.tree import Child, El, h
from aplomb.views.widgets import button, hint, icon, mark, number_grid, options, own_words, row


def _steps(roll: Roll, card: Card, blow: Blow, beaten: bool) -> Child:
    game, hurt = GAMES[card.game], card.hurt
    if not card.verdict:
        name = kind_of(roll.attempt.challenge).target_name
        return button("primary", sheet(sheets.FIX_TARGET, roll.id), f"Add their {name}")
    if card.awaits_damage:
        return button("primary", sheet(sheets.WOUND, roll.id), "Enter damage")
    if not (hurt and hurt.amount is not None):
        return None
    armour = button("", sheet(sheets.ARMOUR, roll.id), game.combat.armour.title)
    return [
        None if hurt.settled else armour,
        button("", sheet(sheets.WOUND_LUCK, roll.id), "LUC") if game.mechanic(Luck) else None,
        button("", do(take_out, blow.target), "Take out") if beaten and hurt.amount else None,
    ]


def _amount(card: Card) -> El | None:
    hurt = card.hurt
    if card.verdict and card.verdict.tier < 0:
        return h("p.total.dealt.none", h("b", "0"), " ", h("small", "damage"))
    if not hurt or hurt.amount is None:
        return None
    return h("p.total.dealt", h("b", number(hurt.amount)), " ", h("small", card.damage_name))


def _note(roll: Roll, card: Card) -> str:
    """A stumble is applied to a character's Defense. With none, there is nobody to apply it to."""
    if not roll.character and GAMES[card.game].combat.stumble(card.tier):
        return f"{card.note} (left to the GM)"
    return card.note


def card(roll: Roll, blow: Blow, beaten: bool) -> El:
    """`beaten` is whether its target can be taken out of the fight from here."""
    read = cards.read(roll)
    hurt, what = read.hurt, read.subject[bool(roll.who) :][:1]
    top = h(
        "p.card-top",
        h(
            "span.subject",
            f"#{roll.number} · ",
            [h("bdi.name", roll.who, data_cut=True), "’s "] if roll.who else None,
            [h("bdi.what", each) for each in what],
            [" on ", h("bdi.name", blow.whom, data_cut=True)] if blow.whom else None,
        ),
        h("span.aim", [h("em", each) for each in read.marks]),
    )
    against = [" against ", own_words(read.against)] if read.verdict and not read.theirs else None
    summed = h("span.summed", h("b", f"= {number(read.total)}"), h("small", against))
    wound = None
    if hurt and hurt.amount is not None:
        dice = [chain(die) for die in hurt.dice]
        throws = sum(len(die.throws) for die in hurt.dice + hurt.ward)
        wound = h(
            "div.hand.wound.many" if throws > 6 else "div.hand.wound",
            dice,
            h("span.rule", hurt.rule),
            map(chain, hurt.ward),
        )
    body = h(
        "div.card-body",
        top,
        h("div.result", h("h2", mark(read.tier), read.headline), _amount(read)),
        hand(read, summed),
        wound,
        h(
            "p.note",
            h("b.gift", hurt.condition) if hurt and hurt.condition else None,
            _note(roll, read),
        ),
        tabindex=0,
        role="group",
        aria_label=f"Roll {roll.number}",
    )
    buttons = h(
        "div.card-buttons",
        h("span.slot", _steps(roll, read, blow, beaten)),
        h("span.slot", None if read.awaits_damage else claim_button(read)),
        button("", sheet(sheets.FIX, roll.id), "Fix"),
        button("", sheet(sheets.DETAILS, roll.id), icon("dots"), aria_label="About this roll"),
    )
    damage = hurt.amount if hurt else None
    return h("article.card.blow", body, buttons, data_tier=read.tier, data_damage=damage)


def other_targets(state: State, roll: Roll) -> Child:
    names = {who.id: who.title for who in cast(state) if who.id != roll.character}
    if not (names and roll.attempt.challenge.aimed):
        return None
    chosen = act.blow_of(roll).target
    return [options("On", names, chosen, asking(act.retarget, roll.id)), h("h3", "Or a number")]


@draws(sheets.WOUND)
def _wound(state: State, id: str) -> Panel:
    roll, faces = state.shelf.need(Roll, id), state.entry.faces
    blow, wanted = act.blow_of(roll), act.wanted(roll, faces)
    if not (blow.damage and isinstance(wanted, real.Wanted)):
        return Panel("Damage", hint("This attack deals none."))
    dice = [f"{blow.damage.count}d{blow.damage.sides}", *[f"{blow.power}d6"] * bool(blow.power)]
    dice += [f"{blow.luck} LUC"] * bool(blow.luck)
    here = None if roll.wound.dice else button("", do(act.roll_damage_here, id), "Roll it here")
    return Panel(
        f"{cards.read(roll).headline}: its damage",
        [
            hint(f"Throw {' and '.join(dice)}, and tap each face. {real.advice(wanted.sides)}"),
            number_grid(range(1, wanted.sides + 1), asking(act.enter_damage, id)),
            row(
                h("p", f"So far: {', '.join(map(str, faces)) or 'nothing'}", aria_live="polite"),
                button("narrow", do(take_back_face), "Take back") if faces else here,
            ),
        ],
    )


@draws(sheets.ARMOUR)
def _armour(state: State, id: str) -> Panel:
    roll, set = state.shelf.need(Roll, id), asking(act.set_armour, id)
    title, _, usual = GAMES[roll.attempt.challenge.game].combat.armour
    grid = number_grid(usual, set, act.blow_of(roll).armour)
    return Panel(f"Their {title}", [grid, number_form("Another number", "Set", set)])


@draws(sheets.WOUND_LUCK)
def _luck(state: State, id: str) -> Panel:
    roll = state.shelf.need(Roll, id)
    blow, read = act.blow_of(roll), cards.read(roll)
    luck = GAMES[read.game].mechanic(Luck)

    def side(title: str, owner: str, by_target: bool, dice: int) -> El:
        who = state.shelf.get(Character, owner)
        left = f"{who.title} has {luck.left(who)} left" if who and luck else ""
        return stepper(title, left, dice, asking(act.set_luck, id, by_target), "lucky")

    return Panel(
        "LUC on this damage",
        [
            h("p", h("b", read.damage_words), aria_live="polite"),
            side("Add to it", roll.character, False, blow.luck),
            side("Take off it", blow.target, True, blow.ward),
            button("primary", do(close_sheets), "Done"),
        ],
    )
