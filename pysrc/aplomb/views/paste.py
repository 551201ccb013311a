"""The sheet for pasted text, with a preview of each stat block in it."""

from aplomb.games.catalogue import GAMES
from aplomb.games.combat import Found
from aplomb.model import NamedRoll
from aplomb.model.words import plural
from aplomb.rules import AplombError
from aplomb.sharing import creatures
from aplomb.table import sheets
from aplomb.table.actions import pasting as act
from aplomb.table.actions.screen import ask_page
from aplomb.table.state import State
from aplomb.table.taps import asking, do
from aplomb.views.editor import weapon_words
from aplomb.views.fields import text_form
from aplomb.views.panels import Panel, draws
from aplomb.views.tree import El, h
from aplomb.views.widgets import button, hint, options, own_words

_COUNTS = {count: str(count) for count in range(7)}


def _known(value: int | None, unknown: str = "") -> str:
    return unknown if value is None else str(value)


def _attack(found: Found, named: NamedRoll) -> El:
    return h(
        "li",
        h("b", own_words(named.name)),
        f" {named.printed}d6 · {weapon_words(GAMES[found.who.game], named)}",
        data_attack=True,
        data_name=named.name,
        data_dice=named.printed,
        data_damage=str(named.damage or "").replace("−", "-"),
    )


def _block(index: int, found: Found, many: int) -> El:
    who, game = found.who, GAMES[found.who.game]
    numbers = [
        *zip(
            (aim.title() for aim in game.aims),
            (_known(n, "?") for n in found.defences),
            strict=True,
        ),
        (game.combat.armour.title, _known(found.armour, "?")),
        ("Initiative", "?" if found.initiative is None else f"{found.initiative}d6"),
    ]
    slips = [
        h("li", h("q", own_words(text)) if text else None, " ", why) for text, why in found.slips
    ]
    counts = _COUNTS if who.foe else {0: "Leave out", 1: "Add as a hero"}
    mend = button("", do(act.add, ((who, 1),), True), "Add one, and mend it") if slips else None
    return h(
        "section.block",
        h("h3", own_words(who.title)),
        options(f"How many: {who.title}", counts, many, asking(act.want, index, found)),
        h("dl", [h("div", h("dt", name), h("dd", value)) for name, value in numbers]),
        h("ul.attacks", [_attack(found, each) for each in who.rolls if each.is_weapon]),
        [h("b.warn", "Not used as printed"), h("ul.slips", slips)] if slips else None,
        hint("Correct the text above, or:" if slips else ""),
        mend,
        h("small", own_words(" · ".join(found.facts))),
        data_stat_block=True,
        data_name=who.name,
        data_defences=" ".join(_known(each, "?") for each in found.defences),
        data_soak=_known(found.armour),
        data_initiative=_known(found.initiative),
    )


@draws(sheets.PASTE)
def _paste(state: State) -> Panel:
    try:
        found = creatures.find(act.pasted(state))
    except AplombError:  # too long, which the field says when it is sent
        found = ()
    form = text_form(act.FIELD, "Open", asking(act.open_pasted), small=bool(found))
    if not found:
        why = "An iPhone opens links in Safari, not in the installed app. Paste them here instead."
        take = button("", do(ask_page, "paste"), "From the clipboard")
        return Panel("Paste", [form, take if state.device.can_paste else None, hint(why)])
    counts = act.wanted(state, found)
    chosen = tuple((each.who, many) for each, many in zip(found, counts, strict=True) if many)
    add = do(act.add, chosen, False) if chosen else None
    name = f"Add {plural(sum(counts), 'fighter')}" if chosen else "Choose how many of each"
    return Panel(
        plural(len(found), "stat block"),
        [
            form,
            [_block(index, each, counts[index]) for index, each in enumerate(found)],
            hint("Abilities that are described in prose are not read."),
            h("div.built", button("primary.wide", add, name)),
        ],
    )
