import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aplomb.rules import AplombError
from aplomb.sharing import links
from aplomb.site.hints import hints

HINTS = hints()
PIECES = [
    *("game=olde", "game=woin", "GAME=Woin", "game=%20woin", "cr=12", "cr=hard", "CR=Difficult"),
    *(
        "cr=%20difficult.",
        "label=game%3Dwoin",
        "label=woin",
        "kind=attack",
        "kind=countdown&dice=3",
    ),
    *("kind=fight", "ff=1", "fbclid=x", "id=7", "scene=A&1.cr=9", "scene=A&1.game=woin", "v=1"),
    *("2.game=woin", "2.game=olde", "1.cr=difficult", "1.kind=countdown&1.dice=2", "end"),
]
PARTS = st.lists(st.sampled_from(PIECES), max_size=4, unique=True).map("&".join)


def hinted(address):
    return next((game for pattern, game in HINTS if re.search(pattern, address, re.I)), None)


@pytest.mark.parametrize(
    ("address", "game"),
    [
        ("#v=1&game=woin&cr=16&ff=0&end", "woin"),
        ("?fbclid=x#v=1&game=olde&cr=12&label=woin&end", "olde"),
        ("?cr=12", "olde"),
        ("#CR=Hard", "olde"),
        ("#cr=difficult", "woin"),
        ("#kind=countdown&dice=3", ""),
        ("#scene=A&1.game=woin&1.kind=countdown&1.dice=3", ""),
        ("#scene=A&1.game=woin&1.cr=9&2.game=woin&2.kind=countdown&2.dice=3", "woin"),
        ("#v=1&scene=A&1.game=woin&2.game=woin&end", "woin"),
        ("#v=1&scene=A&1.game=woin&2.game=olde&end", ""),
        ("#v=1&kind=packed&p=abc&end", ""),
        ("#game%3Dwoin", ""),
        ("#game=woin&kind=fight", ""),
        ("?fbclid=x&id=3#top", None),
    ],
)
def test_the_usual_links_tell_their_game(address, game):
    assert hinted(address) == game


@given(query=st.just("") | PARTS, fragment=PARTS)
def test_a_hint_never_names_another_game_than_the_link(query, fragment):
    address = f"?{query}" * bool(query) + f"#{fragment}"
    try:
        link = links.read(address)
    except AplombError:
        return
    assert hinted(address) in ((links.steps_in(link)[0].challenge.game, "") if link else (None, ""))
