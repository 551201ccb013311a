from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from aplomb.games.catalogue import GAMES, describe
from aplomb.model import Challenge
from aplomb.rules import AplombError
from aplomb.sharing import links
from aplomb.sharing.links import Link
from aplomb.sharing.pasted import find_link

SITE = "https://example.org/aplomb/"
LABELS = st.text("ab Z+&=#?%!).,_~*<>\"'/\\−é門ع😀\u200d0", max_size=120).map(str.strip)
PIECES = [*"#?&&&===% +.\n\ud800", "v=1", "end", "cr=", "12", "label=", "1.", "scene", "%ff"]
PIECES += ["game=woin", "kind=attack", "vs", "hard", "ff", "#cr=9"]


@st.composite
def challenges(draw):
    game = draw(st.sampled_from(list(GAMES.values())))
    kind, label = draw(st.sampled_from(game.kinds)), draw(LABELS)
    if kind.has_rival and draw(st.booleans()):
        rival = draw(st.integers(1, 40)), draw(st.integers(-9, 9))
        return Challenge(game.key, kind.key, None, label, *rival)
    _, low, high = kind.target_limit
    target = None if kind.aim == "none" else draw(st.none() | st.integers(low, high))
    return Challenge(game.key, kind.key, target, label)


SETTINGS = st.none() | st.booleans()
SINGLES = st.builds(Link, st.tuples(challenges()), SETTINGS, st.none(), st.none())
SCENES = st.builds(
    Link, st.lists(challenges(), min_size=1, max_size=3).map(tuple), SETTINGS, LABELS, st.none()
)


@given(SINGLES | SCENES)
def test_every_link_round_trips_alone_and_inside_a_message(link):
    address = links.write(link, SITE)
    assert links.read(address) == link
    assert find_link(f"GM: {describe(link.challenges[0])} ({address}). Good luck!") == link


@settings(max_examples=settings().max_examples // 5)
@given(SINGLES | SCENES)
@example(Link((Challenge("olde", target=12), Challenge("woin", target=16)), True, "The end"))
def test_a_link_cut_anywhere_is_never_another_challenge(link):
    address = links.write(link, SITE)
    for length in range(len(SITE) + 2, len(address)):
        with pytest.raises(AplombError, match="cut short"):
            links.read(address[:length])


@settings(max_examples=settings().max_examples * 5)
@given(st.sampled_from(["", "#cr=9&"]), st.lists(st.sampled_from(PIECES), max_size=9))
def test_any_text_gives_a_link_that_can_be_made_again_or_our_own_error(start, pieces):
    link = None
    with suppress(AplombError):
        link = find_link(start + "".join(pieces))
    assert link is None or links.read(links.write(link)) == link
