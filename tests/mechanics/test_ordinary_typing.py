"""Dice, times and files as people write them."""

import json
from dataclasses import replace

import pytest

from mechanics.calendars.dates import read_date
from mechanics.calendars.lines import read_year
from mechanics.calendars.moments import read_moment
from mechanics.calendars.starters import LANTERN_YEAR
from mechanics.custom.dice import plain_roll
from mechanics.custom.files import read_game, write_game
from mechanics.custom.formulas import BadFormula, evaluate, parse_number
from mechanics.custom.starters import STARTERS
from mechanics.custom.words import of_formula
from mechanics.engine.dice import TypedDice
from mechanics.errors import Refused
from mechanics.formats import rules_file


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("d%", [100], 100),
        ("1D%-10", [57], 47),
        ("3d6*5", [1, 2, 3], 30),
        ("3d6 x 5", [1, 2, 3], 30),
        ("(1d4+2)*10", [3], 50),
        ("2d20kh", [4, 15], 15),
        ("2d20kl + 1", [4, 15], 5),
        ("4d6dl1", [6, 1, 2, 4], 12),
        ("4d6dh2", [6, 1, 2, 4], 3),
        ("1d6 – 1", [4], 3),
    ],
)
def test_other_rollers_spellings_of_dice_are_read(text, faces, total):
    dice = TypedDice(faces)
    assert (dice.throw(plain_roll(text), "")[0], dice.unused) == (total, [])


def test_dropping_every_die_is_refused():
    with pytest.raises(BadFormula, match="keep at least one die"):
        plain_roll("2d6dl2")


def test_a_score_called_d_still_has_a_remainder():
    assert evaluate(parse_number("d%3"), lambda score: 7) == 1


@pytest.mark.parametrize(
    ("typed", "clean"), [("9pm", "21:00"), ("12 AM", "0:00"), ("10 Thaw at 2pm", "10 Thaw, 14:00")]
)
def test_an_hour_needs_no_minutes(typed, clean):
    assert read_moment(typed, LANTERN_YEAR, 0) == read_moment(clean, LANTERN_YEAR, 0)


def test_there_is_no_thirteen_pm():
    with pytest.raises(Refused, match="There is no time"):
        read_moment("13pm", LANTERN_YEAR, 0)


def test_a_festival_of_several_days_takes_no_months_number():
    year = read_year("Thaw 30\nKite Days 3\nFurrow 30\nEmber Days 5")
    calendar = replace(LANTERN_YEAR, parts=year, leap_rule=())
    assert read_date(calendar, "412-02-03") == read_date(calendar, "3 Furrow 412")
    assert read_date(calendar, "412-03-03") == read_date(calendar, "3 Ember Days 412")


@pytest.mark.parametrize("read", [read_game, lambda content: rules_file.read(content).game])
def test_a_game_file_with_decimal_points_and_a_quoted_version_is_the_same_game(read):
    game = STARTERS["stress-and-trauma"]
    data = json.loads(write_game(game), parse_int=float)
    data["version"] = str(game.version)
    assert read(json.dumps(data).encode()) == game


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("d100 % 100", "1d100 (reading 100 as 00)"),
        ("d10 % 10 + 1", "1d10 (reading 10 as 0) + 1"),
        ("2d6 % 6", "the remainder of 2d6 ÷ 6"),
    ],
)
def test_a_die_that_counts_from_zero_is_described_as_it_is_read(formula, said):
    assert of_formula(parse_number(formula), {}) == said
