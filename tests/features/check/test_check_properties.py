from hypothesis import given
from hypothesis import strategies as st

from aplomb.features.rolling.fixing import fix_adjustment
from aplomb.features.rolling.making import roll_check
from aplomb.features.rolling.setup import adjust_next_roll
from aplomb.games import card_text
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
    tab.do(adjust_next_roll, adjustment)
    tab.do(roll_check, size)
    tab.do(fix_adjustment, tab.card.id, step)
    thrown = sum(map(int, card_text.throws_as_text(tab.card.dice).replace("+", " ").split()))
    assert tab.read.total == thrown + (adjustment + step) * (game == "olde")
