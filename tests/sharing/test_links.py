import pytest

from aplomb.games.catalogue import describe
from aplomb.model.attempts import Challenge
from aplomb.model.scenes import CheckStep
from aplomb.rules import AplombError
from aplomb.sharing import links
from aplomb.sharing.links import SceneLink, StepLink
from aplomb.sharing.pasted import find_link

SITE = "https://example.org/aplomb/"
GATE = Challenge("olde", target=12, label="Lift the gate")
MADE = f"{SITE}#v=1&game=olde&cr=12&label=Lift%20the%20gate&end"


def challenge_in(address):
    return links.read(address).step.challenge


def test_the_form_of_a_link():
    assert links.write(StepLink(CheckStep(GATE)), SITE) == MADE
    assert describe(GATE) == "Lift the gate: Hard, CR 12"


@pytest.mark.parametrize(
    ("tail", "game", "target"),
    [
        ("#cr=12", "olde", 12),
        ("?cr=12", "olde", 12),
        ("#CR=Hard", "olde", 12),
        ("# cr = 12 & game = WOIN ", "woin", 12),
        ("#%20cr=%2012%20", "olde", 12),
        ("#cr=difficult", "woin", 16),
        ("#cr=easy", "olde", 6),
        ("#cr=superhuman&game=woin", "woin", 37),
        ("?cr=9#cr=12", "olde", 12),
        ("?game=woin#cr=12", "woin", 12),
        ("?cr=9#section", "olde", 9),
        ("?v=campaign7#cr=12", "olde", 12),
        ("#cr=12&colour=red", "olde", 12),
        ("#cr=−3", "olde", -3),
        ("#cr=%E2%80%933", "olde", -3),
        ("#cr=+12", "olde", 12),
        ("?cr=+12", "olde", 12),
        ("#cr=0", "olde", 0),
        ("#cr=12.", "olde", 12),
        ("#cr=hard!)", "olde", 12),
        ("#game=woin", "woin", None),
        ("#v%3D1%26cr%3D12%26end", "olde", 12),
    ],
)
def test_hand_typed_links(tail, game, target):
    assert challenge_in(SITE + tail) == Challenge(game, target=target)


@pytest.mark.parametrize(
    ("tail", "label"),
    [
        ("#label=Sword+1", "Sword+1"),
        ("#label=A+B", "A+B"),
        ("?label=Lift+the+gate", "Lift the gate"),
        ("?label=Sword+1", "Sword+1"),
        ("#label=100%", "100%"),
        ("#label=Run!", "Run!"),
        ("#label=門を上げる", "門を上げる"),
    ],
)
def test_labels_stay_as_typed(tail, label):
    assert challenge_in(SITE + tail).label == label


@pytest.mark.parametrize("tail", ["", "#", "#top", "?fbclid=abc&utm_source=x", "#end"])
def test_an_address_with_no_known_key_is_no_link(tail):
    assert links.read(SITE + tail) is None


@pytest.mark.parametrize(
    ("tail", "named"),
    [
        ("#cr=banana", "banana"),
        ("#cr=12.5", "12.5"),
        ("#cr=1 2", "1 2"),
        ("#cr=1²", "1²"),
        ("#cr=1…", "1…"),
        ("#cr=1...", "1..."),
        ("#cr=", "cr"),
        ("#cr=1000", "999"),
        ("#cr=" + "9" * 5000, "cr"),
        ("#game=olde&cr=difficult", "difficult"),
        ("#game=chess", "chess"),
        ("#game=woin&kind=assist", "assist"),
        ("#kind=damage", "damage"),
        ("#kind=assist&cr=0", "1 to 100"),
        ("#ff=yes", "yes"),
        ("#cr=9&cr=12", "twice"),
        ("#cr=9&vs=6", "dice"),
        ("#label=" + "x" * 121, "120"),
        ("#label=%E9%96", "broken"),
        ("#cr=9&x=" + "x" * 16_000, "16,000"),
        ("#v=2&cr=12&end", "Update"),
        ("#v=2&cr=12", "Update"),
        ("#v=x&cr=12&end", "version"),
        ("#scene=A&2.cr=9", "missing"),
        ("#scene=A&" + "&".join(f"{n}.cr=9" for n in range(1, 32)), "30"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_link_names_its_fault(tail, named):
    with pytest.raises(AplombError, match=named):
        links.read(SITE + tail)


@pytest.mark.parametrize(
    "mangled",
    [
        *(MADE + stuck for stuck in (".", "!)", "%29.", "…", "=", "?utm_source=chat", "&cr=1")),
        MADE.replace("#", "?fbclid=x&v=3#"),
        MADE.replace("&", "&amp;"),
        MADE.replace("%20", " "),
        MADE.replace("game=olde&cr", "GAME=OLDE&CR").replace("end", "END"),
    ],
)
def test_a_made_link_survives_chat_apps(mangled):
    assert challenge_in(mangled) == GATE


def test_a_scene_round_trips_and_one_too_long_is_never_made():
    label = "Lift the gate " * 8 + "x"
    steps = tuple(CheckStep(Challenge("olde", target=n, label=label), 40 - n) for n in range(30))
    for link in (SceneLink("Crypt", steps), SceneLink("", (CheckStep(GATE, 1),))):
        assert links.read(links.write(link, SITE)) == link
    with pytest.raises(AplombError, match="16,000"):
        links.write(SceneLink("Crypt", (CheckStep(Challenge("olde", label="門" * 120)),) * 30))


@pytest.mark.parametrize(
    "text",
    [
        f"[20:14] GM: try this\n<{MADE}>\nand watch https://example.org/watch?v=abc",
        f"{MADE} {MADE}",
        MADE.replace("%20", " ") + ", everyone",
        "cr=hard&label=Lift the gate",
        f"Here: {SITE}#cr=12&label=Lift the gate\nRoll!",
    ],
)
def test_the_link_is_found_in_pasted_text(text):
    assert find_link(text).step == CheckStep(GATE)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("", "no Aplomb link"),
        ("see you at 8?", "no Aplomb link"),
        (f"try {MADE[:45]}", "cut short"),
        (f"{MADE[:45]} {MADE}", "cut short"),
        (f"{MADE} or {MADE.replace('12', '15')}", "2 different"),
    ],
)
def test_pasted_text_without_one_whole_link(text, named):
    with pytest.raises(AplombError, match=named):
        find_link(text)
