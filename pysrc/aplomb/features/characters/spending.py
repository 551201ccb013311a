"""Spending character points (CP): each purchase raises a stat or a skill, and pays for it."""

from typing import NamedTuple

from aplomb.app import State, do, edit_record, go_back, replace_item
from aplomb.features.characters.list_pickers import as_named_roll
from aplomb.features.characters.sheets import SPEND_SHEET
from aplomb.games.catalogue import GAMES
from aplomb.model import Character, LedgerLine, ledger, number
from aplomb.model.immutable import replace
from aplomb.rules import AplombError
from aplomb.store.purchases import payment_id, payments, raising_title
from aplomb.ui import Child, SheetContent, button, draws, h, user_text


class Purchase(NamedTuple):
    """One step up that a hero could buy."""

    title: str  # such as "Raise Finesse to 8"
    cost: int
    result: Character  # the hero with that step taken, and not yet paid for


def _stat_purchases(hero: Character) -> list[Purchase]:
    costs = GAMES[hero.game].skill_list().stat_costs
    purchases = []
    for index, stat in enumerate(hero.stats):
        value = stat.value + 1
        if value in costs:
            raised = replace(
                hero, stats=replace_item(hero.stats, index, replace(stat, value=value))
            )
            purchases.append(Purchase(raising_title(stat.name, value), costs[value], raised))
    return purchases


def _skill_purchases(hero: Character) -> tuple[list[Purchase], list[Purchase]]:
    """List the skills that a hero could raise, and those that they could learn."""
    game = GAMES[hero.game]
    costs, rank_names = game.skill_list().rank_costs, game.skill_field.names or {}
    raises, new_skills = [], []
    for index, named in enumerate(hero.rolls):
        rank = max(0, named.skill + 1)  # the first rank follows Untrained
        if hero.skill_named(named.title) == named and rank in costs:
            raised = replace(
                hero, rolls=replace_item(hero.rolls, index, replace(named, skill=rank))
            )
            raises.append(
                Purchase(raising_title(named.title, rank_names[rank]), costs[rank], raised)
            )
    for skill in game.skill_list().skills:
        if not hero.skill_named(skill.name):
            rank = 1 if skill.is_common else 0
            learnt = replace(hero, rolls=(*hero.rolls, as_named_roll(skill, rank)))
            if skill.is_common:
                title = raising_title(skill.name, rank_names[rank])
                raises.append(Purchase(title, costs[rank], learnt))
            else:
                new_skills.append(Purchase(f"Learn {skill.name}", costs[rank], learnt))
    return raises, new_skills


def _payment(hero: Character, purchase: Purchase) -> LedgerLine:
    """Make the ledger line that pays for a purchase.

    Its id comes from what is bought, so the same purchase on two phones is paid for once.
    """
    line_id = f"{payment_id(purchase.title)}-{len(payments(hero, purchase.title))}"
    return LedgerLine(line_id, by_hand=True, points=-purchase.cost)


def _buy(state: State, hero: Character, purchase: Purchase) -> State:
    state = edit_record(state, hero, purchase.result)
    saved = state.records.need(Character, hero.id)
    if purchase.cost > saved.points:
        raise AplombError(f"{hero.title} has only {saved.points} CP.")
    paid = ledger.overwrite_line(
        saved, _payment(saved, purchase), state.environment.now, given=True
    )
    return state.with_record(paid).undoable("spending", f"spending {purchase.cost} CP")


@draws(SPEND_SHEET)
def _spend_sheet(state: State, character_id: str) -> SheetContent:
    hero = state.need(Character, character_id)

    def section(title: str, purchases: list[Purchase]) -> Child:
        buttons = [
            button(
                "",
                do(_buy, hero, each) if each.cost <= hero.points else None,
                user_text(f"{each.title}: {each.cost} CP"),
            )
            for each in purchases
        ]
        return [h("h3", title), h("div.options", buttons)] if buttons else None

    raises, new_skills = _skill_purchases(hero)
    return SheetContent(
        f"{number(hero.points)} CP to spend",
        section("Stats", _stat_purchases(hero)),
        section("Skills", raises),
        section("New skills", new_skills),
        h("div.row.built", button("primary", do(go_back), "Done")),
    )
