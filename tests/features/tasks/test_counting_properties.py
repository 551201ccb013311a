"""Whatever else happens between their rolls, a task, a contest and help come to the same count."""

from hypothesis import given, settings
from hypothesis import strategies as st

from aplomb.features.characters.actions import play_as
from aplomb.features.rolling.challenge import show_table
from aplomb.features.tasks.actions import resume_task
from aplomb.features.tasks.state import current_score
from aplomb.model.task import Task
from tests import fights
from tests.tabletop import walk

OTHER_LINKS = (
    "#cr=9",
    "#cr=9&roll=Lift/Shift&label=Gate",
    "#cr=9&needs=4&roll=Lift/Shift&label=Gate",
    "#kind=opposed&vs=6&needs=4&label=Wrestle",
    "#game=olde&secret=1&label=Gate",
    "#cr=12&party=Brawn",
)


def choose(tab, name):
    tab.do(play_as, fights.who(tab, name).id)
    return tab


def another_skill(tab):
    choose(tab, "Isa").press("Other rolls", "Another skill", "Alertness", "Roll Alertness")


def another_difficulty(tab):
    tab.open("#cr=9")
    choose(tab, "Isa").press("Easy", "Roll Savvy")


def an_attack(tab):
    tab.press("Fight", "Isa", "Roll Dagger", "Undo attack")
    tab.do(show_table, False)


def a_link(link):
    def interrupt(tab):
        tab.open(link)
        choose(tab, "Isa").press("Roll Finesse")

    return interrupt


def an_undone_link(tab):
    tab.open("#cr=15&ex=0")
    tab.press("Undo link")


def an_undone_roll(tab):
    called = [each for each in walk(choose(tab, "Brak").layer) if "data-called" in each.attrs]
    tab.apply((called[0] if called else tab.button("Roll Nerve")).on.run)
    tab.press("Undo")


def a_reload(tab):
    tab.session = tab.reloaded(tab.session.link).session


ANYWHERE = (an_undone_roll, a_reload, an_attack)
ELSEWHERE = (*ANYWHERE, another_difficulty, an_undone_link, *map(a_link, OTHER_LINKS))
FACES = st.lists(st.integers(1, 4), min_size=2, max_size=2)  # no die here explodes on these
quick = settings(max_examples=settings().max_examples // 4)


def rounds(interruptions, faces=FACES):
    between = st.lists(st.sampled_from(interruptions), max_size=3)
    return st.lists(st.tuples(between, faces), min_size=1, max_size=4)


def play(link, script, roll):
    """Make one roll for each round of the script, and give the task's score."""
    tab = fights.copy_of(fights.olde)
    tab.open(link)
    task_id = tab.state.table.task
    for interruptions, faces in script:
        for interrupt in interruptions:
            interrupt(tab)
        if tab.state.table.task != task_id:
            tab.do(resume_task, task_id)
        roll(tab, faces)
    return current_score(tab.state, tab.state.records.need(Task, task_id))


@quick
@given(rounds((*ELSEWHERE, another_skill)))
def test_a_task(script):
    def roll(tab, faces):
        choose(tab, "Brak").press("Roll Lift/Shift", faces=faces)

    score = play("#cr=5&needs=9&roll=Lift/Shift&label=Gate", script, roll)
    assert (score.ours, score.rolls) == (sum(sum(faces) >= 5 for _, faces in script), len(script))


@quick
@given(rounds((*ELSEWHERE, another_skill), st.tuples(FACES, FACES, st.booleans())))
def test_a_contest_on_one_phone(script):
    def roll(tab, dice):
        braks, isas, brak_is_first = dice
        turns = [("Brak", braks), ("Isa", isas)]
        (first, first_faces), (second, second_faces) = turns if brak_is_first else turns[::-1]
        choose(tab, first).press("Roll Brawn", faces=first_faces)
        choose(tab.press("Pass on", "Roll against it"), second)
        tab.press("Roll Brawn", faces=second_faces)

    score = play("#kind=opposed&needs=9&roll=Brawn&label=Wrestle", script, roll)
    margins = [sum(braks) - sum(isas) for _, (braks, isas, _) in script]
    wins = (sum(margin > 0 for margin in margins), sum(margin < 0 for margin in margins))
    brak_led = script[0][1][2]
    assert (score.ours, score.theirs) == (wins if brak_led else wins[::-1])


@quick
@given(rounds(ANYWHERE[1:]), st.lists(st.sampled_from(ELSEWHERE), max_size=3))
def test_help(script, afterwards):
    tab = fights.copy_of(fights.olde)
    tab.open("#cr=12")
    choose(tab, "Brak").press("Check", "Help", "Get help", "Savvy 5")
    for interruptions, faces in script:
        for interrupt in interruptions:
            interrupt(tab)
        tab.do(play_as, "")
        tab.press("Roll stat 8", faces=faces)
    tab.press("Done helping")
    for interrupt in afterwards:
        interrupt(tab)
    tab.open("#cr=13")
    margins = [sum(faces) - 5 for _, faces in script]
    bonus = sum(margin // 3 + 1 if margin >= 0 else -(-margin // 3) for margin in margins)
    totals = [choose(tab, "Brak").press("Roll Savvy", faces=[2, 2]).read.total for _ in range(2)]
    assert totals == [4 + bonus, 4]
