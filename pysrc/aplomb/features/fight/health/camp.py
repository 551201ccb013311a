"""Making camp, which is a night's rest for the whole party, with one card."""

from aplomb.app import Announce, State, add_fight_event, do
from aplomb.features.fight import conditions
from aplomb.features.fight.actions import end_fight
from aplomb.features.fight.health.rest import (
    can_rest,
    give_care,
    has_rested_today,
    rest,
    rest_controls,
    rest_tap,
)
from aplomb.features.fight.sheets import CAMP_SHEET, FIGHTER_SHEET
from aplomb.features.fight.state import current_fight, fight_record, health_now, health_of
from aplomb.features.rolling.calls import call_line, with_calls, with_lines
from aplomb.features.rolling.setup import refill_luck
from aplomb.features.rolling.sheets import DETAILS_SHEET
from aplomb.games import card_text, cards
from aplomb.games.health import after_change
from aplomb.games.mechanics import Luck
from aplomb.model import Caregiving, Character, LoggedRoll, Roll, signed
from aplomb.model.fight import Camped
from aplomb.model.immutable import replace
from aplomb.store.players import kept_player
from aplomb.ui import Element, SheetContent, button, draws, h, opens, user_text


def _is_fight_on(state: State) -> bool:
    fight, has_foes = current_fight(state), any(each.foe for each in state.fighters)
    has_effects = any(fight.conditions.values()) or fight.stunned or fight.stun_checks
    return bool(fight_record(state).fighting_started or has_foes or has_effects)


def _in_camp(state: State) -> list[Character]:
    return state.heroes if state.is_gm else state.heroes_recorded_here


def _awaits_rest(state: State, hero: Character) -> bool:
    """Say whether a hero is to rest on their own phone, and this one has yet to hear of it."""
    player = kept_player(state.records, hero.id)
    if not (player and state.settings.counts_health and can_rest(state, hero)):
        return False
    return not has_rested_today(state, replace(hero, ledger=player.ledger))


def make_camp(state: State, target: int | None, caregiver_id: str) -> State:
    """End any fight, rest every hero, refill their LUC and end their persistent conditions."""
    if _is_fight_on(state):
        state = end_fight(state)
    rest_ids = []
    if not state.settings.counts_health:  # they roll for their own rests, on paper
        for hero in _in_camp(state):
            for name in state.game.combat.conditions.persistent(hero):
                state = conditions.remove_condition(state, hero.id, name)
    for hero in state.heroes_recorded_here:
        if state.settings.counts_health and can_rest(state, hero):
            state = rest(state, hero.id, target, caregiver_id)
            rest_ids.append(state.new_rolls[-1].id)
        if hero.luck_spent:
            state = refill_luck(state, hero.id)
    caregiver = state.records.get(Character, caregiver_id)
    for hero in (each for each in state.heroes if _awaits_rest(state, each)):
        state, care = give_care(state, hero, caregiver) if caregiver else (state, None)
        rest_ids += [care.id] if care else []
    state = add_fight_event(state, Camped(0, tuple(rest_ids), target)).with_table(fighting=True)
    state = replace(state.back_at_table(), notice=None, effects=())
    speech = " ".join(f"{hero.title}: {_describe_night(state, hero)}." for hero in _in_camp(state))
    return state.with_effect(Announce(f"Camp. {speech}")).undoable("camp", "making camp")


def _rolls_in_camp(state: State) -> list[LoggedRoll]:
    camp = current_fight(state).camp
    return list(filter(None, map(state.records.get_roll, camp.rests if camp else ())))


def _care_for(roll: LoggedRoll) -> str:
    """Give the id of the patient, if this is a caregiver's roll."""
    purpose = roll.purpose if isinstance(roll, Roll) else None
    return purpose.patient if isinstance(purpose, Caregiving) else ""


def _rest_of(state: State, hero: Character) -> LoggedRoll | None:
    rests = (roll for roll in _rolls_in_camp(state) if not _care_for(roll))
    return next((roll for roll in rests if roll.character == hero.id), None)


def _camp_calls(state: State) -> list[Element]:
    """Draw what the players on their own phones need to know for their rests."""
    camp = current_fight(state).camp
    verdicts = {_care_for(roll): cards.read(roll).verdict for roll in _rolls_in_camp(state)}
    names: dict[str, list[str]] = {}
    for hero in (each for each in state.heroes if state.is_kept_elsewhere(each.id)):
        words = f"make camp, CR {camp.target}" if camp and camp.target else "make camp"
        if (care := verdicts.get(hero.id)) and care.help_bonus:
            words += f", help {signed(care.help_bonus)}"
        names.setdefault(words, []).append(hero.title)
    return [call_line(f"Tell {', '.join(whom)}:", words) for words, whom in names.items()]


def _describe_night(state: State, hero: Character) -> str:
    """Say what the night did for a hero, or else how they stand."""
    rules, health = state.game.combat.health, health_of(state, hero)
    if roll := _rest_of(state, hero):
        return cards.read(roll).effect.removeprefix(f"{hero.title}: ")
    if health and rules.is_dying(health):
        return f"{rules.describe(health)}: no rest before first aid"
    if _awaits_rest(state, hero):
        return f"{rules.describe(health_now(hero))}. Tap to enter their rest"
    return rules.describe(health) if health and health.damage else "rested"


def _camp_line(state: State, hero: Character) -> Element:
    roll = _rest_of(state, hero)
    card = cards.read(roll) if roll else None
    gain, working = "–", ""
    if roll and roll.patient and card and card.health_change:
        before = roll.patient.health
        gain = signed(before.damage - after_change(before, card.health_change).damage)
        working = card_text.describe_sum(card)
    action = opens(DETAILS_SHEET, roll.id) if roll else opens(FIGHTER_SHEET, hero.id)
    if not roll and _awaits_rest(state, hero):
        action = rest_tap(state, hero)
    line = button(
        "line",
        action,
        h("b.total", gain),
        " ",
        h("span.whom", h("bdi", hero.title, data_cut=True)),
        " ",
        h("small", _describe_night(state, hero)),
        h("small", user_text(working)) if working else None,
    )
    return h("li", line)


def camp_card(state: State) -> Element:
    """Draw what a night has done for each hero. A line opens their roll, to correct it."""
    lines = [_camp_line(state, hero) for hero in _in_camp(state)]
    luck = h("small", "Everyone’s LUC is full") if state.game.mechanic(Luck) else None
    body = h(
        "div.card-body",
        h("div.result", h("h2", "Camp"), luck),
        h("ul.area-lines", lines),
        tabindex=0,
        role="group",
        aria_label="Camp",
    )
    card = h("article.card.attack.camp", body)
    if lines := _camp_calls(state):
        return with_lines(card, lines)
    rests = (_rest_of(state, hero) for hero in _in_camp(state))
    return with_calls(state, card, [roll for roll in rests if roll])


@draws(CAMP_SHEET)
def _camp_sheet(state: State) -> SheetContent:
    game, counts = state.game, state.settings.counts_health
    who = "Every hero who is hurt" if state.is_gm or not state.character else state.character.title
    sentences = [f"{who} rolls for a night’s rest."] if counts else []
    if game.mechanic(Luck):
        sentences.append("LUC is refilled, and persistent conditions end.")
    if _is_fight_on(state):
        sentences.append("The fight ends.")
    dying = [hero.title for hero in state.heroes if game.combat.health.is_dying(health_now(hero))]
    if dying and counts:
        sentences.append(f"Dying, and so unable to rest: {', '.join(dying)}. Give first aid first.")
    if rested := [hero.title for hero in state.heroes if has_rested_today(state, hero)]:
        sentences.append(f"Rest is once a day. Rested this evening: {', '.join(rested)}.")
    controls = rest_controls(
        state, list(state.heroes), lambda target, carer: do(make_camp, target, carer), "Make camp"
    )
    if not counts:
        controls = button("primary", do(make_camp, None, ""), "Make camp")
    return SheetContent("Make camp", h("p", user_text(" ".join(sentences))), controls)
