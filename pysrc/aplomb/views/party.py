"""The party check: its sheets, and its card."""

from functools import lru_cache

from aplomb.games import cards, party
from aplomb.games.cards import Card
from aplomb.games.catalogue import describe, kind_of
from aplomb.games.mechanics import GroupVerdict
from aplomb.games.party import Call
from aplomb.model import Attempt, Character, Roll, Setup
from aplomb.model.words import number, signed
from aplomb.rules import AplombError
from aplomb.table import sheets
from aplomb.table.actions import party as act
from aplomb.table.actions.card import claim
from aplomb.table.actions.characters import new_character
from aplomb.table.actions.screen import close_sheets
from aplomb.table.attempts import Planner
from aplomb.table.state import State
from aplomb.table.taps import asking, do
from aplomb.views.card import hooked, short_name
from aplomb.views.challenge import GRID
from aplomb.views.details import target_fixer
from aplomb.views.fields import number_form, stepper
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.tree import Child, El, h
from aplomb.views.widgets import button, hint, icon, mark, number_grid, options, own_words, row


@lru_cache(maxsize=64)
def _prospect(attempts: tuple[Attempt, ...]) -> str:
    try:
        return party.prospect(attempts)
    except AplombError:
        return "too many"


def call_button(state: State, call: Call, words: str = "") -> El:
    if not call.stat:
        return button(
            "roll",
            sheet(sheets.PARTY_SKILL, call.skill),
            own_words(call.skill),
            " ",
            h("small", "with…"),
        )
    chance = _prospect(tuple(attempt for *_, attempt in act.planned(state, call)))
    return button(
        "roll", do(act.roll_party, call), own_words(words or call.title), " ", h("small", chance)
    )


def invitation(state: State, name: str) -> El:
    call, words = (
        party.call_named(state.game, act.taking_part(state), name),
        f"Everyone rolls {name}",
    )
    return h(
        "div.row",
        call_button(state, call, words)
        if call
        else button("", sheet(sheets.PARTY), own_words(words)),
    )


def _set_up(state: State, who: Character) -> str:
    setup = state.setup_of(who.id)
    attempt = Planner.of(state, setup).attempt(None)
    told = [signed(attempt.added)] * bool(attempt.added) + [f"{attempt.luck} LUC"] * bool(
        attempt.luck
    )
    told += ["exploding"] * attempt.explode + ["aid"] * bool(setup.aid or setup.helpers)
    return f"{who.title}’s {', '.join(told)}" if told else ""


def _what_applies(state: State) -> Child:
    used = ", ".join(filter(None, (_set_up(state, who) for who in act.taking_part(state))))
    nobody = state.setup_of("")
    unused = state.seat.modifier or nobody != Setup(nobody.adjustment)
    return [
        hint("Each success counts toward the task." if state.seat.challenge.needs else ""),
        hint(f"Also used: {used}." if used else ""),
        hint("What else is set up for “No character” does not apply." if unused else ""),
    ]


@draws(sheets.PARTY)
def _party(state: State) -> Panel:
    game, rolling = state.game, act.taking_part(state)
    called = button("", do(act.ask_totals, True), "Enter called-out totals")
    if not state.heroes:
        why = hint("Add the heroes to roll for them here, or take totals from their own phones.")
        return Panel(
            "Party check", [why, row(button("", do(new_character), "New character"), called)]
        )
    switches = [
        button(
            "",
            do(act.take_part, who.id, who not in rolling),
            own_words(who.title),
            aria_pressed=who in rolling,
        )
        for who in state.heroes
    ]
    shows = "the group’s chance" if game.mechanic(GroupVerdict) else "the successes to expect"
    aimed = f". Buttons show {shows}." if state.seat.challenge.aimed else ""
    everyone = state.setup_of("").adjustment
    return Panel(
        "Party check",
        [
            h("p.hint", own_words(describe(state.seat.challenge)), aimed),
            h("div.options", switches, role="group", aria_label="Who rolls"),
            h("div.rolls.calls", [call_button(state, call) for call in party.calls(game, rolling)]),
            stepper(
                "Everyone",
                f"{game.measure.many} added to each roll",
                everyone,
                asking(act.adjust_everyone),
            ),
            _what_applies(state),
            called,
        ],
    )


@draws(sheets.PARTY_SKILL)
def _skill(state: State, skill: str) -> Panel:
    stats = [call.stat for call in party.calls(state.game, state.heroes) if not call.skill]
    buttons = [call_button(state, Call(stat, skill), stat) for stat in stats]
    return Panel(f"{skill}, with which attribute?", h("div.rolls.calls", buttons))


@draws(sheets.CALLED)
def _called(state: State) -> Panel:
    read, caller = [*map(cards.read, act.so_far(state))], act.next_caller(state)
    done = {card.roll.character for card in read}
    names = {who.id: who.title for who in state.heroes if who.id not in done} | {"": "Someone else"}
    if (total := state.entry.total) is not None and (sixes := kind_of(state.seat.challenge).sixes):
        no, yes = (do(act.call_with_sixes, total, answer) for answer in (False, True))
        answers = row(button("", no, "No"), button("", yes, "Yes"))
        return Panel(f"Total {total}", [h("p", sixes.question), answers])
    latest = f"{read[-1].roll.who or read[-1].total}: {read[-1].headline}. " if read else ""
    told = latest + (", ".join(filter(None, party.tally(read)[:2])) if read[1:] else "")
    return Panel(
        f"{names[caller]}’s total" if caller in names and caller else "A player’s total",
        [
            h("div.strip", options("Whose total", names, caller, asking(act.set_caller)))
            if names.keys() - {""}
            else None,
            h("p", own_words(told or "Tap the total that they call out.")),
            number_grid(GRID, asking(act.call_total)),
            number_form("Another total", "Grade", asking(act.call_total)),
            button("primary", do(close_sheets), "Done"),
        ],
    )


@draws(sheets.PARTY_FIX)
def _fix(state: State) -> Panel:
    if not state.cards:
        raise AplombError("That party check is no longer on this phone.")
    first = cards.read(state.cards[0])
    is_difficulty = kind_of(state.cards[0].attempt.challenge).aim == "ladder"
    return Panel(
        "Fix the party check",
        [
            hint(f"{first.against}. To fix one roll, tap its line on the card."),
            row(
                button(
                    "", sheet(sheets.PARTY_TARGET), "Difficulty" if is_difficulty else "Their total"
                ),
                button("danger", do(act.delete_party_check), "Delete"),
            ),
        ],
    )


@draws(sheets.PARTY_TARGET)
def _target(state: State) -> Panel:
    if not state.cards:
        raise AplombError("That party check is no longer on this phone.")
    return Panel(
        "The whole party’s target", target_fixer(state.cards[0], asking(act.fix_party_target))
    )


def _against(card: Card) -> str:
    if card.theirs:
        return f"against {cards.working_of(card.theirs)}"
    return card.against if card.verdict else ""


def _line(card: Card, last: bool) -> El:
    name, verdict = card.roll.who or f"Roll {card.roll.number}", card.verdict
    short = short_name(verdict) if verdict else card.headline
    whole = card.headline if card.headline.startswith(short) else f"{short}, {card.headline}"
    line = button(
        "line",
        sheet(sheets.DETAILS, card.roll.id),
        h("bdi", name, data_cut=True),
        " ",
        h("span.total", number(card.total)),
        " ",
        h("small", mark(card.tier), short),
        aria_label=f"{name} {number(card.total)} {whole}",
    )
    offer = None
    if card.offered:
        offer = button(
            "claim",
            do(claim, card.roll.id, not card.claimed),
            h("small", "Got" if card.claimed else "Claim"),
            " ",
            h("b", f"{card.offered} CP"),
            aria_pressed=bool(card.claimed),
            aria_label=f"{'Got' if card.claimed else 'Claim'} {card.offered} CP: {name}",
        )
    return h("li", hooked(line, card) if last else line, offer, data_tier=card.tier)


def card(rolls: list[Roll], current: bool, table_target: int | None) -> El:
    """Draw a party's card. It leaves its target to the challenge line, if that says the same."""
    read = [*map(cards.read, rolls)]
    headline, count, tier = party.tally(read)
    chance = _prospect(tuple(roll.attempt for roll in rolls))
    facts = [
        count,
        rolls[0].what,
        "" if current and read[0].target == table_target else _against(read[0]),
        f"odds were {chance}" if chance else "",
    ]
    fix = button("quiet", sheet(sheets.PARTY_FIX), "Fix")
    if not read[0].verdict and kind_of(rolls[0].attempt.challenge).aim == "none":
        fix = button("primary", sheet(sheets.PARTY_TARGET), "Add their total")
    add = button(
        "quiet", do(act.ask_totals, False), icon("plus"), aria_label="Add a called-out total"
    )
    return h(
        "article.card.party",
        h(
            "div.party-top",
            h(
                "div",
                h("h2", mark(tier), headline),
                h("small", own_words(" · ".join(filter(None, facts)))),
            ),
            fix,
            add if current else None,
        ),
        h("ul.lines", [_line(each, each is read[-1]) for each in read]),
        key="party",
        data_tier=tier,
    )
