import csv
import io
import time

import pytest

from aplomb.features.characters.actions import play_as
from aplomb.features.log.actions import clear_log, filter_by_character, filter_by_day
from aplomb.features.log.export import as_csv
from aplomb.features.log.summary import count_outcomes
from aplomb.features.rolling.challenge import set_target
from aplomb.features.rolling.making import roll_check
from aplomb.features.rolling.setup import adjust_next_roll
from aplomb.model.characters import NamedRoll
from aplomb.store import log
from tests.tabletop import Tab


def local(day, hour):
    return int(time.mktime((2026, 12, day, hour, 0, 0, 0, 0, -1))) * 1000


def numbers(tab, character="", day=None):
    return [each.number for each in log.newest_first(tab.state.records, character, day)]


def test_filters_and_an_evening_that_runs_past_midnight():
    tab = Tab("#cr=9", now=local(20, 19))
    record_id = tab.character("Briven")
    for day, hour, ref in ((20, 22, "Brawn"), (21, 1, "Savvy"), (21, 20, 5)):
        tab.now = local(day, hour)
        tab.do(play_as, "" if ref == 5 else record_id)
        tab.do(roll_check, ref)
    second, first = log.days(tab.state.records)
    assert (numbers(tab, day=first), numbers(tab, day=second)) == ([2, 1], [3])
    assert numbers(tab, character=record_id) == [2, 1]
    assert log.day_name(first) == "Sun 20 Dec 2026"


def test_numbers_keep_rising_when_the_clock_is_put_back():
    tab = Tab("#cr=9")
    for _ in range(3):
        tab.do(roll_check, 7, after=-3_600_000)
    assert tab.card.number == 3


def test_the_summary_sets_outcomes_against_the_odds():
    tab = Tab("#game=woin&cr=10")
    for faces in ([5, 5], [1, 1], [2, 1]):
        tab.do(roll_check, 2, faces=faces)
    tab.do(set_target, None)
    tab.do(roll_check, 2)
    rows = {row.outcome: row[3:] for row in count_outcomes(log.newest_first(tab.state.records))}
    assert rows["Marginal Success"] == (1, pytest.approx(3 / 6))
    assert rows["Failure"] == (2, pytest.approx(15 / 6))


@pytest.mark.parametrize(
    ("label", "cell"),
    [
        *((text, f"'{text}") for text in ("=1+1", "+1 sword", "-x", "@home", "1/2", "007", "TRUE")),
        *(
            (text, f"'{text}")
            for text in ("March 3", "3 Mar", "Sept 5, 2026", "1st of May", "5 pm")
        ),
        *((text, f"'{text}") for text in ("10:30 AM", "$5", "(3)", "#N/A", "Mon 3 March", "1e5")),
        *((text, text) for text in ("March", "Marcus 3", "Goblin 2", "March 3 miles", "#3 gate")),
        *((text, text) for text in ('Announce "open", twice', "門を上げる", "2nd gate", "a\nb")),
    ],
)
def test_csv_keeps_text_as_text_and_a_negative_total_a_number(label, cell):
    tab = Tab("#cr=6")
    tab.press("Check").type("Label", label)
    tab.do(adjust_next_roll, -6)
    tab.do(roll_check, 4, faces=[1, 2])
    text = as_csv([tab.card])
    (row,) = csv.DictReader(io.StringIO(text[1:]))
    assert text[0] == "\ufeff"
    assert (row["Label"], row["Total"], row["Throws"]) == (cell, "-3", "[1] [2]")
    assert row["Outcome"] == "Catastrophic Failure"


def test_clearing_takes_only_what_the_filter_shows_and_can_be_undone():
    tab = Tab("#cr=9")
    tab.do(roll_check, 5)
    record_id = tab.character("Briven")
    tab.do(roll_check, "Brawn")
    tab.do(filter_by_character, record_id)
    tab.do(clear_log)
    assert numbers(tab) == [1]
    tab.press("Undo")
    assert numbers(tab) == [2, 1]


def test_deleting_a_days_last_roll_shows_every_day_again():
    tab = Tab("#cr=9").press("Roll stat 7")
    tab.now += 2 * 86_400_000
    tab.press("Roll stat 8", "Log").do(filter_by_day, str(log.days(tab.state.records)[0]))
    assert "#1" in tab.press("#2", "Delete").text


def test_copied_text_has_dates():
    tab = Tab("#cr=9", now=local(20, 19)).press("Roll stat 7", "Log")
    tab.session.take_effects()
    assert (
        tab.press("Export", "Copy").session.take_effects()[0].text.startswith("2026-12-20 19:00 #1")
    )


def test_csv_holds_what_the_log_shows():
    tab = Tab().press("+1", "Adjust", "Lower Modifier", "Master").press("Roll stat 8", faces=[3, 5])
    (row,) = csv.DictReader(io.StringIO(as_csv([tab.card])[1:]))
    assert list(row.values())[13:22] == [
        *("", "0", "no", "no"),
        *("Reaches Hard", "No target", "2d7", "Master +3, Adjustment +1"),
        "[3] [5] +3 Master +1 = 12",
    ]


@pytest.mark.parametrize("text", ["Gate;=1+1", "a; +1", 'a;"=1"', "a\t@b", "a\n=1"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_is_a_formula_whatever_a_spreadsheet_splits_on(text, delimiter):
    tab = Tab("#cr=6").press("Check").type("Label", text).press("Close")
    tab.character(text)
    tab.edit(tab.state.character, rolls=(NamedRoll(text, "Brawn", bonus=1),))
    tab.do(roll_check, "#0")
    rows = csv.reader(io.StringIO(as_csv([tab.card])), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if cell.strip().startswith((*"=+@",))]
