from hypothesis import given
from hypothesis import strategies as st

from aplomb.games import cards
from aplomb.table.actions import fixing, setup
from aplomb.table.actions.rolling import roll
from tests.tabletop import Tab


@given(
    game=st.sampled_from(["olde", "woin"]),
    size=st.integers(1, 12),
    adjustment=st.integers(-5, 5),
    step=st.sampled_from([-1, 1]),
    seed=st.integers(0, 999),
)
def test_a_cards_throws_always_add_up_to_its_total(game, size, adjustment, step, seed):
    tab = Tab(f"#game={game}&cr=12", seed=seed)
    tab.do(setup.adjust, adjustment)
    tab.do(roll, size)
    tab.do(fixing.fix_adjustment, tab.card.id, step)
    thrown = sum(map(int, cards.throws(tab.card.dice).replace("+", " ").split()))
    assert tab.read.total == thrown + (adjustment + step) * (game == "olde")
