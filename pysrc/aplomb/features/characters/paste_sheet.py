"""The sheet for pasted text, with a preview of each stat block in it."""

from aplomb.app.navigation import request_effect
from aplomb.app.state import State
from aplomb.app.taps import do, do_with
from aplomb.features.characters.pasting import (
    PASTE_FIELD,
    add_creatures,
    counts_wanted,
    open_pasted,
    pasted_text,
    set_count,
)
from aplomb.features.characters.roll_editor import describe_damage
from aplomb.features.characters.sheets import PASTE_SHEET
from aplomb.games.catalogue import GAMES
from aplomb.games.combat import PastedCreature
from aplomb.model.characters import NamedRoll
from aplomb.model.words import plural
from aplomb.rules import AplombError
from aplomb.sharing import creatures
from aplomb.ui.fields import text_form
from aplomb.ui.sheets import SheetContent, draws
from aplomb.ui.tree import Element, h
from aplomb.ui.widgets import button, hint, option_buttons, user_text

_COUNTS = {count: str(count) for count in range(7)}


def _known(value: int | None, unknown: str = "") -> str:
    return unknown if value is None else str(value)


def _attack(found: PastedCreature, named: NamedRoll) -> Element:
    return h(
        "li",
        h("b", user_text(named.name)),
        f" {named.printed_dice}d6 · {describe_damage(GAMES[found.character.game], named)}",
        data_attack=True,
        data_name=named.name,
        data_dice=named.printed_dice,
        data_damage=str(named.damage or "").replace("−", "-"),
    )


def _block(index: int, found: PastedCreature, many: int, for_later: bool) -> Element:
    character, game = found.character, GAMES[found.character.game]
    numbers = [
        *zip(
            (aim.title() for aim in game.defence_names),
            (_known(n, "?") for n in found.defences),
            strict=True,
        ),
        (game.combat.armour.title, _known(found.armour, "?")),
        ("Initiative", "?" if found.initiative is None else f"{found.initiative}d6"),
    ]
    slips = [
        h("li", h("q", user_text(text)) if text else None, " ", why) for text, why in found.unused
    ]
    counts = _COUNTS if character.foe else {0: "Leave out", 1: "Add as a hero"}
    mend = (
        button("", do(add_creatures, ((character, 1),), True, for_later), "Add one, and mend it")
        if slips
        else None
    )
    return h(
        "section.block",
        h("h3", user_text(character.title)),
        option_buttons(
            f"How many: {character.title}", counts, many, do_with(set_count, index, found)
        ),
        h("dl", [h("div", h("dt", name), h("dd", value)) for name, value in numbers]),
        h("ul.attacks", [_attack(found, each) for each in character.rolls if each.is_weapon]),
        [h("b.warn", "Not used as printed"), h("ul.slips", slips)] if slips else None,
        hint("Correct the text above, or:" if slips else ""),
        mend,
        h("small", user_text(" · ".join(found.facts))),
        data_stat_block=True,
        data_name=character.name,
        data_defences=" ".join(_known(each, "?") for each in found.defences),
        data_soak=_known(found.armour),
        data_initiative=_known(found.initiative),
    )


@draws(PASTE_SHEET)
def _paste(state: State, for_later: bool) -> SheetContent:
    try:
        found = creatures.find(pasted_text(state))
    except AplombError:  # too long, which the field says when it is sent
        found = ()
    form = text_form(PASTE_FIELD, "Open", do_with(open_pasted), small=bool(found))
    if not found:
        why = "An iPhone opens links in Safari, not in the installed app. Paste them here instead."
        take = button("", do(request_effect, "paste"), "From the clipboard")
        return SheetContent("Paste", [form, take if state.device.can_paste else None, hint(why)])
    counts = counts_wanted(state, found)
    chosen = tuple((each.character, many) for each, many in zip(found, counts, strict=True) if many)
    add = do(add_creatures, chosen, False, for_later) if chosen else None
    name = f"Add {plural(sum(counts), 'fighter')}" if chosen else "Choose how many of each"
    return SheetContent(
        plural(len(found), "stat block"),
        [
            form,
            [_block(index, each, counts[index], for_later) for index, each in enumerate(found)],
            hint("Abilities that are described in prose are not read."),
            h("div.built", button("primary.wide", add, name)),
        ],
    )
