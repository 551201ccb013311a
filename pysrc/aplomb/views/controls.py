"""The controls under the thumb: they set up the next roll, and make it."""

from functools import lru_cache

from aplomb.games.catalogue import GAMES, kind_of, notation
from aplomb.games.mechanics import Pick
from aplomb.model import Attempt, Challenge, Character
from aplomb.model.words import number, percent, signed
from aplomb.rules import AplombError
from aplomb.table import sheets
from aplomb.table.actions.challenge import help_stat, set_target
from aplomb.table.actions.rolling import roll
from aplomb.table.actions.setup import adjust
from aplomb.table.attempts import Planner, Plans, help_for, luck_left, picks
from aplomb.table.state import State
from aplomb.table.taps import do
from aplomb.views.mechanics import views_of
from aplomb.views.panels import sheet
from aplomb.views.tree import Child, El, h
from aplomb.views.widgets import button, chip, icon, own_words

_OUT_OF_REACH = "can’t reach"
# In pixels, on the smallest phone: a row of roll buttons, the least of one, and one letter.
_ROW, _NARROWEST, _LETTER = 296, 68, 7
_TOOL, _WEAPON = 56, 96
_USUAL_STATS = range(5, 11)


@lru_cache(maxsize=256)
def _prospect(attempt: Attempt) -> tuple[str, int | None]:
    """What a roll button says under its number, and its chance in hundredths."""
    game = GAMES[attempt.challenge.game]
    try:
        if not game.has_odds(attempt):
            return notation(attempt), None
        chance = game.chance(attempt)
    except AplombError:
        return "too many", None
    return percent(chance) if chance else _OUT_OF_REACH, int(chance * 100)


def roll_button(planner: Plans, pick: Pick) -> El:
    game, attempt = planner.game, planner.attempt(pick)
    if pick.choices:
        more = h("small", f"+{pick.size}, then an attribute")
        return button(
            "roll.named", sheet(sheets.SKILL, str(pick.ref)), own_words(pick.name), " ", more
        )
    text, chance = _prospect(attempt)
    resized = f"d{game.handful(attempt).sides}" if attempt.modifier else ""
    whole = pick.blow and chance is not None
    size = h("b.size", notation(attempt) if whole else number(attempt.size or 0))
    chance_text = h("small.never" if text == _OUT_OF_REACH else "small", text)
    face = [size, " ", chance_text]
    what = pick.name or game.sizes.noun
    return button(
        "roll.named" if pick.name else "roll",
        do(roll, pick.ref),
        [own_words(pick.name), " ", h("span.figures", face)] if pick.name else face,
        h("span.resized", f" {resized}") if resized else None,
        aria_label=f"Roll {what} {size.body}, {text} {resized}".strip(),
        data_roll=pick.ref if isinstance(pick.ref, int) else None,
        style=None if chance is None else f"--chance:{chance}%",
    )


def _width(name: str) -> int:
    """Roughly what a button needs to show a name whole, on two lines at most."""
    letters = [
        sum(2 if letter >= "\u2e80" or letter in "mwMW" else 1 for letter in word)
        for word in name.split()
    ]
    lines = (
        max(sum(letters[:n]) + n, sum(letters[n:]) + len(letters) - n) for n in range(len(letters))
    )
    return max(_NARROWEST, min(_ROW // 2, _LETTER * min(lines, default=0) + 6))


def _rows(picks: tuple[Pick, ...], fewest: bool) -> list[tuple[Pick, ...]]:
    """Two rows, as even as can be. The picks whose names do not fit are under Other rolls."""
    widths = [
        max(_width(pick.name), _WEAPON * bool(pick.blow)) if pick.name else 0 for pick in picks
    ]
    if fewest and all(widths) and sum(widths) <= _ROW - _TOOL:
        return [picks]
    for count in range(len(picks), 0, -1):
        for first in sorted(range(count + 1), key=lambda n: abs(2 * n - count - 0.5)):
            if max(sum(widths[:first]), sum(widths[first:count])) <= _ROW:
                return [picks[:first], picks[first:count]]
    return []


@lru_cache(maxsize=8)
def roll_rows(planner: Plans, shown: tuple[Pick, ...], *, fewest: bool = False) -> El:
    rows = filter(None, _rows(tuple(pick for pick in shown if not pick.choices), fewest))
    return h("div.rolls.rows", [h("div", [roll_button(planner, p) for p in row]) for row in rows])


def _target_chips(challenge: Challenge, helped: Character | None, helped_stat: str) -> Child:
    game = GAMES[challenge.game]
    kind, target = kind_of(challenge), challenge.target
    if kind.aim == "none":
        return h("p.hint", kind.hint)
    if kind.aim == "number":
        value = "Choose" if target is None else number(target)
        chips = [chip(kind.target_name, value, sheet(sheets.TARGET), target is not None)]
        if kind.has_rival:
            rolled = challenge.rival is not None
            dice = notation(Attempt(challenge).theirs) if rolled else "Roll here"
            chips.append(chip("Their dice", dice, sheet(sheets.RIVAL), rolled))
        first = ("Or", "I roll first") if kind.unaimed else ("Or", "No target")
        return [
            *chips,
            chip(*first, do(set_target, None), not (challenge.aimed or challenge.secret)),
        ]
    if kind.aim == "stat" and helped and helped.game == game.key:
        matching = [stat.name for stat in helped.stats if stat.value == target]
        chosen = [helped_stat] if helped_stat in matching else matching
        values = [stat.value for stat in helped.stats]
        chips = [
            chip(
                stat.name,
                str(stat.value),
                do(help_stat, stat.name, stat.value),
                stat.name in chosen,
            )
            for stat in helped.stats
        ]
    else:
        usual = [("stat", stat) for stat in _USUAL_STATS] if kind.aim == "stat" else game.usual
        values = [value for _, value in usual]
        chips = [
            chip(name, str(value), do(set_target, value), value == target) for name, value in usual
        ]
    other = target is not None and target not in values
    return [chips, chip("More", number(target or 0) if other else "…", sheet(sheets.TARGET), other)]


def _adjustments(planner: Planner, left: int | None, assistants: int) -> El:
    game, setup = planner.game, planner.setup
    attempt, unit = planner.attempt(None), game.measure.one
    extras = [
        "skill" if setup.skill is not None else "",
        f"help {signed(sum(each.part.value for each in planner.help))}" if planner.help else "",
        "explode" if attempt.explode else "aid" if attempt.aid else "",
        f"{assistants} helped" if assistants else "",
    ]
    summary = " · ".join(filter(None, extras)) or game.measure.button
    changed = bool(attempt.added or any(extras[:3]))
    return h(
        "div.adjustments",
        h(
            "div.joined",
            button(
                "",
                do(adjust, -1),
                icon("minus"),
                aria_label=f"−1: take off {unit}",
                data_steps=True,
            ),
            chip(summary, signed(attempt.added), sheet(sheets.SETUP), changed),
            button("", do(adjust, 1), icon("plus"), aria_label=f"+1: add {unit}", data_steps=True),
        ),
        [view.beside_adjust(attempt, left) for view in views_of(game)],
        button("tool.real", sheet(sheets.REAL), "Real dice"),
    )


@lru_cache(maxsize=8)  # most taps are rolls, which leave the controls as they were
def _controls(
    planner: Planner,
    shown: tuple[Pick, ...],
    luck: int | None,
    helped: Character | None,
    helped_stat: str,
    assistants: int,
) -> El:
    rolls = roll_rows(planner, shown)
    other = next(
        (view.more_rolls for view in views_of(planner.game) if view.more_rolls), "Other rolls"
    )
    tools = h("div.tools", button("tool", sheet(sheets.SIZES), other))
    return h(
        "section.controls",
        h(
            "div.targets",
            _target_chips(planner.challenge, helped, helped_stat),
            role="group",
            aria_label="Target",
        ),
        _adjustments(planner, luck, assistants),
        h("div.pad", rolls, tools),
        key=planner.game.key,
        aria_label="Next roll",
    )


def controls(state: State) -> El:
    aside = state.seat.aside
    helped = state.shelf.get(Character, aside.character) if aside else None
    assistants = len(help_for(state, aside.setup, helped)) if aside else 0
    planner, stat = Planner.of(state), aside.stat if aside else ""
    return _controls(planner, tuple(picks(state)), luck_left(state), helped, stat, assistants)
