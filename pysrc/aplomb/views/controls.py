"""The controls under the thumb: they set up the next roll, and make it."""

from functools import lru_cache

from aplomb.rules import AplombError
from aplomb.table.actions import do
from aplomb.table.actions.challenge import set_target
from aplomb.table.actions.rolling import roll
from aplomb.table.actions.setup import adjust, set_luck
from aplomb.table.attempts import Planner, has_odds, luck_left, picks
from aplomb.table.game import Pick
from aplomb.table.games import GAMES, notation, rival_attempt
from aplomb.table.model import Attempt, Challenge, Character
from aplomb.table.state import State
from aplomb.table.words import number, percent, signed
from aplomb.views.tree import Child, El, h
from aplomb.views.widgets import button, chip, icon, own_words, sheet

_OUT_OF_REACH = "can’t reach"
_MOST_PICKS = 8
_USUAL_STATS = range(5, 11)


@lru_cache(maxsize=256)
def _prospect(attempt: Attempt) -> tuple[str, int | None]:
    """What a roll button says under its number, and its chance in hundredths."""
    try:
        if not has_odds(attempt):
            return notation(attempt), None
        chance = GAMES[attempt.challenge.game].chance(attempt)
    except AplombError:
        return "too many", None
    return percent(chance) if chance else _OUT_OF_REACH, int(chance * 100)


def roll_button(planner: Planner, pick: Pick) -> El:
    game, attempt = planner.game, planner.attempt(pick)
    text, chance = _prospect(attempt)
    resized = f"d{game.handful(attempt).sides}" if pick.modifier else ""
    size = h("span.size", number(pick.size))
    what = pick.name or ("pool" if game.adjusts_dice else "stat")
    return button(
        "roll.named" if pick.name else "roll",
        do(roll, pick.ref),
        h("b", [own_words(pick.name), " "] if pick.name else None, size),
        " ",
        h("small.never" if text == _OUT_OF_REACH else "small", text),
        h("span.resized", f" {resized}") if resized else None,
        aria_label=f"Roll {what} {size.body}, {text} {resized}".strip(),
        data_roll=pick.ref if isinstance(pick.ref, int) else None,
        style=None if chance is None else f"--chance:{chance}%",
    )


def _target_chips(challenge: Challenge, helped: Character | None) -> Child:
    game = GAMES[challenge.game]
    kind, target = game.kinds[challenge.kind], challenge.target
    if challenge.kind == "defend":
        return h("p.hint", kind.hint)
    if challenge.kind in ("opposed", "attack"):
        value = "Choose" if target is None else number(target)
        chips = [chip(kind.target, value, sheet("target"), target is not None)]
        if kind.has_rival:
            rolled = challenge.rival is not None
            dice = notation(rival_attempt(challenge)) if rolled else "Roll here"
            chips.append(chip("Their dice", dice, sheet("rival"), rolled))
        first = ("Or", "I roll first") if challenge.kind == "opposed" else ("Or", "No target")
        unset = target is None and challenge.rival is None
        return [*chips, chip(*first, do(set_target, None), unset)]
    usual: list[tuple[str, int]] = list(game.usual)
    if challenge.kind == "assist":
        usual = [("stat", stat) for stat in _USUAL_STATS]
        if helped and helped.game == game.key:
            usual = [(stat.name, stat.value) for stat in helped.stats]
    other = target is not None and target not in [value for _, value in usual]
    return [
        [chip(name, str(value), do(set_target, value), value == target) for name, value in usual],
        chip("More", number(target or 0) if other else "…", sheet("target"), other),
    ]


def _adjustments(planner: Planner, left: int | None, assistants: int) -> El:
    game, setup = planner.game, planner.setup
    attempt, unit = planner.attempt(None), "a die" if game.adjusts_dice else "a point"
    extras = [
        "skill" if setup.skill is not None else "",
        "help" if planner.help else "",
        "explode" if attempt.explode else "",
        f"{assistants} helped" if assistants else "",
    ]
    summary = " · ".join(filter(None, extras)) or ("Adjust dice" if game.adjusts_dice else "Adjust")
    changed = bool(attempt.added or any(extras[:3]))
    luck = None
    if game.has_luck:
        fewer = do(set_luck, setup.luck - 1) if setup.luck else None
        luck = h(
            "div.joined.lucky",
            button("", fewer, icon("minus"), aria_label="One LUC die fewer"),
            chip(
                "Add LUC",
                str(setup.luck) if left is None else f"{setup.luck} of {left}",
                do(set_luck, setup.luck + 1),
                bool(setup.luck),
            ),
        )
    return h(
        "div.adjustments",
        h(
            "div.joined",
            button("", do(adjust, -1), icon("minus"), aria_label=f"−1: take off {unit}"),
            chip(summary, signed(attempt.added), sheet("setup"), changed),
            button("", do(adjust, 1), icon("plus"), aria_label=f"+1: add {unit}"),
        ),
        luck,
        button("tool.real", sheet("real"), "Real dice"),
    )


@lru_cache(maxsize=8)  # most taps are rolls, which leave the controls as they were
def _controls(
    planner: Planner,
    shown: tuple[Pick, ...],
    luck: int | None,
    helped: Character | None,
    assistants: int,
) -> El:
    rolls = h(
        "div.rolls",
        [roll_button(planner, pick) for pick in shown],
        data_columns=max(2, (len(shown) + 1) // 2),
    )
    other = "Pool & more" if planner.game.has_pools else "Other rolls"
    tools = h(
        "div.tools",
        button("tool", sheet("sizes"), other),
        button("tool", sheet("damage"), "Damage"),
    )
    return h(
        "section.controls",
        h(
            "div.targets",
            _target_chips(planner.challenge, helped),
            role="group",
            aria_label="Target",
        ),
        _adjustments(planner, luck, assistants),
        h("div.pad", rolls, tools),
        key=(planner.game.key, luck is None),
        aria_label="Next roll",
    )


def controls(state: State) -> El:
    aside = state.seat.aside
    shown = picks(state)[:_MOST_PICKS] if state.character else picks(state)
    helped = state.shelf.get(Character, aside.character) if aside else None
    assistants = len(aside.setup.help) if aside else 0
    return _controls(Planner.of(state), tuple(shown), luck_left(state), helped, assistants)
