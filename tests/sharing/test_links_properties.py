from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from aplomb.features.characters.sheets import SHARE_CHARACTER_SHEET
from aplomb.features.creatures.pasting import open_pasted
from aplomb.games.catalogue import GAMES, describe_step
from aplomb.model.attempts import Challenge
from aplomb.model.immutable import replace
from aplomb.model.scenes import (
    CheckStep,
    CountdownSpec,
    CountdownStep,
    Edit,
    FightStep,
    PartyStep,
)
from aplomb.rules import AplombError
from aplomb.sharing import codes, links
from aplomb.sharing.links import LinkSettings, SceneLink, StepLink
from aplomb.sharing.pasted import find_link
from tests.tabletop import Tab

SITE = "https://example.org/aplomb/"
WORDS = [*"ab Z+&=#?%!).,_~*<>|\"'/\\−é門ع😀\u200d0", "#v=1", "?v=1&cr=3", "&end", "#cr=9", "%3D"]
WORDS += ["STR 6 (3d6) AGI 3 (2d6) MELEE DEFENSE 9 SOAK 2"]
LABELS = st.lists(st.sampled_from(WORDS), max_size=30).map(lambda w: "".join(w)[:120].strip())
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
    target = None if kind.target_type == "none" else draw(st.none() | st.integers(low, high))
    needs = draw(st.sampled_from([0, 3])) if kind.series else 0
    return Challenge(game.key, kind.key, target, label, needs=needs, secret=draw(st.booleans()))


STEPS = st.one_of(
    challenges().map(CheckStep),
    st.builds(PartyStep, challenges(), st.just(0), party=LABELS.filter(bool)),
    LABELS.map(
        lambda label: CountdownStep(Challenge("woin", label=label), spec=CountdownSpec(4, "fast"))
    ),
    LABELS.map(lambda label: FightStep(Challenge("olde", label=label))),
)
SETTINGS = st.builds(LinkSettings, st.none() | st.booleans(), st.none() | st.booleans())
SINGLES = st.builds(StepLink, STEPS, SETTINGS)
SCENES = st.builds(
    lambda steps, link_settings, name: SceneLink(
        name,
        tuple(replace(step, id=3 - n) for n, step in enumerate(steps)),
        link_settings,
        sid="a1",
        edits=(Edit("", 7), Edit("3f", 1_798_225_200_000)),
        issued=9,
    ),
    st.lists(STEPS, min_size=1, max_size=3),
    SETTINGS,
    LABELS,
)


@given(SINGLES | SCENES, st.sampled_from(["\n", " "]))
def test_whatever_is_shared_opens_when_it_is_pasted_back(link, gap):
    line = f"{link.name}: 3 steps" if isinstance(link, SceneLink) else describe_step(link.step)
    found = codes.for_link(link, SITE)
    if len(found) > 1:
        assert links.read_packed("".join(links.read(each).text for each in found)) == link
    for address in [links.write(link, SITE), *(found if len(found) == 1 else ())]:
        assert links.read(address) == link
        assert find_link(f"GM: {line}{gap}({address}). Good luck!") == link


@given(LABELS)
def test_so_does_a_character_whatever_their_name(name):
    tab = Tab()
    tab.character(name or "x")
    tab.session.take_effects()
    tab.apply(lambda state: state.with_sheet(SHARE_CHARACTER_SHEET, state.table.character))
    (sent,) = tab.press("Send link").session.take_effects()
    tab.do(open_pasted, f"{sent.text}\n{sent.link}")
    assert "is already here" in tab.text


@settings(max_examples=settings().max_examples // 5)
@given(SINGLES | SCENES)
@example(
    SceneLink("The end", (CheckStep(Challenge("olde", target=12)), CheckStep(Challenge("woin"))))
)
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
