"""The sheets that set the challenge's target."""

from aplomb.app import State, Tap, close_sheets, do, do_with
from aplomb.features.check.sheets import RIVAL_SHEET, TARGET_SHEET
from aplomb.features.rolling.challenge import aim, change_target, set_target
from aplomb.features.rolling.targets import target_chooser
from aplomb.games.catalogue import kind_of
from aplomb.model.immutable import replace
from aplomb.ui import SheetContent, button, draws, hint, number_form, number_grid, stepper


@draws(TARGET_SHEET)
def _draw_target_sheet(state: State) -> SheetContent:
    challenge = state.table.challenge
    kind = kind_of(challenge)
    title = "Difficulty" if kind.target_type == "ladder" else kind.target_name
    chooser = target_chooser(challenge, do_with(set_target), do_with(change_target))
    return SheetContent(title, chooser)


@draws(RIVAL_SHEET)
def _draw_rival_sheet(state: State) -> SheetContent:
    """Ask for the other side's stat or pool, so that their dice can be thrown on this phone."""
    challenge = state.table.challenge
    game = state.game

    def set_size(size: int) -> Tap:
        return do(aim, replace(challenge, target=None, rival=size))

    def set_adjustment(adjustment: int) -> Tap:
        return do(aim, replace(challenge, rival_adjustment=adjustment))

    body = [
        hint("The other side’s dice are thrown here, just before yours."),
        number_grid(game.sizes.from_size(game.sizes.usual[0], 16), set_size, challenge.rival),
        number_form("Another number", "Set", submit=set_size, change=set_size),
    ]
    if challenge.rival is not None:
        unit = game.adjustments.many
        body.append(stepper("Their adjustment", unit, challenge.rival_adjustment, set_adjustment))
        body.append(button("primary", do(close_sheets), "Done"))
    return SheetContent(f"Their {game.sizes.title.lower()}", body)
