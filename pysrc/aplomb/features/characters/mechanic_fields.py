"""What a game's optional mechanics add to a character: to their editor, and to their summary."""

from aplomb.app import do, do_with, edit_record
from aplomb.features.characters.actions import add_points, set_points
from aplomb.features.characters.sheets import SPEND_SHEET
from aplomb.features.check.mechanic_views import luck_buttons
from aplomb.features.countdowns.actions import start_dying
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import CharacterPoints, Countdowns, Luck, Pools
from aplomb.model import Character
from aplomb.model.immutable import replace
from aplomb.ui import Child, Element, button, h, opens, stepper, user_text


def pool_limit_field(character: Character) -> Element:
    """Draw the field that limits how many dice a character can roll at once.

    The limit follows from their grade, unless a stat block has given it outright.
    """
    if character.cap:
        return stepper(
            "Largest pool",
            "as printed",
            character.cap,
            lambda cap: do(edit_record, character, replace(character, cap=cap)),
        )
    return stepper(
        "Grade",
        "sets the cap",
        character.grade,
        lambda grade: do(edit_record, character, replace(character, grade=grade)),
    )


def mechanic_fields(character: Character, *, counts_health: bool, is_kept_here: bool) -> Child:
    """Draw the fields for character points, grade, dying and luck, in games that have them.

    Where the app counts a character's health, it starts their dying countdown itself.
    """
    game = GAMES[character.game]
    fields: list[Child] = []
    if game.mechanic(CharacterPoints) and is_kept_here and not character.foe:
        change, step = do_with(set_points, character), do_with(add_points, character)
        fields.append(stepper("Character points", "", character.points, change, step=step))
        if character.points > 0 and game.skill_list().stat_costs:
            fields.append(button("", opens(SPEND_SHEET, character.id), "Spend CP"))
    if game.mechanic(Pools):
        fields.append(pool_limit_field(character))
    countdowns = game.mechanic(Countdowns)
    if countdowns and not counts_health and (dice := countdowns.dying_dice(character)):
        label = f"Dying: count down from END, {dice}d6"
        fields.append(button("", do(start_dying, character.id), label))
    if is_kept_here and (luck := game.mechanic(Luck)):
        luck_left = f"LUC dice: {luck.left(character)} of {luck.pool(character)} left"
        fields += [h("p", luck_left), luck_buttons(luck, character)]
    return fields


def resistance_lines(character: Character) -> Child:
    """Say what the app applies of a fighter's VULN and IMMUNE, and what it leaves to the GM."""
    explained = GAMES[character.game].combat.fighters.explain_resistances(character)
    vuln, immune, to_judge = explained or ("", "", [])
    if character.resistance.mindless and "mental" not in immune:
        immune = ", ".join(filter(None, (immune, "mental attacks")))
    lines = {
        "SOAK stops only": character.resistance.soak_types,
        "VULN": vuln,
        "IMMUNE": immune,
        "GM to judge": "; ".join(to_judge),
    }
    return [
        h("p.understood", h("b", title), " ", user_text(text))
        for title, text in lines.items()
        if text
    ]
