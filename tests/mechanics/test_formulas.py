import re
from collections import Counter
from contextlib import suppress
from itertools import product
from random import Random

import pytest

from mechanics.custom.bounds import bounds
from mechanics.custom.dice import Handful, plain_roll
from mechanics.custom.formulas import BadFormula, Dice, evaluate, parse_condition, parse_number
from mechanics.engine.dice import TypedDice
from mechanics.rolls import FATE, faces_of

PIECES = [*"0126 ()+-*/%<>=,.dfk{²\0", "d6", "2d20kh1", "4dF", "min(", "count(", " and ", "grit"]


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+1", [3, 4], 8),
        ("4dF", [-1, -1, 0, 1], -1),
        ("D100", [57], 57),
        ("2d20kh1", [4, 15], 15),
        ("3d6kl2 - d4 − 1", [6, 1, 2, 4], -2),
    ],
)
def test_plain_dice_come_to_their_total(text, faces, total):
    dice = TypedDice(faces)
    assert dice.throw(plain_roll(text), "")[0] == total
    assert dice.unused == []


@pytest.mark.parametrize(
    "text",
    [
        "",
        "2d",
        "2 d6",
        "d 6",
        "2d6 1",
        "2d6+",
        "2dd6",
        "1d6d6",
        "2d06",
        "d1",
        "0d6",
        "41d6",
        "2d6kh3",
        "1.5d6",
        "7",
        "d6>3",
        "(x)d6",
    ],
)
def test_mistyped_dice_are_refused_and_never_read_as_others(text):
    with pytest.raises(BadFormula):
        plain_roll(text)


def test_any_text_is_read_or_refused_and_plain_dice_are_those_written():
    random, rolled = Random(0), 0
    for _ in range(4000):
        text = "".join(random.choices(PIECES, k=random.randint(1, 5)))
        for parse in parse_number, parse_condition:
            with suppress(BadFormula):
                assert isinstance(evaluate(parse(text), lambda unknown: 3), int)
        with suppress(BadFormula):
            sides = plain_roll(text).sides
            written = re.findall(
                r"(?:\( *(\d+) *\) *|(\d*))d(\d+|f)", text.lower().replace("d%", "d100")
            )
            assert sides == [
                FATE if die == "f" else int(die)
                for pool, count, die in written
                for _ in range(int(pool or count or 1))
            ]
            rolled += 1
    assert rolled > 50


def _arithmetic(random, depth):
    if not depth:
        return random.choice(["grit", "7", "(-2)"])
    left, right = _arithmetic(random, depth - 1), _arithmetic(random, random.randrange(depth))
    return random.choice([f"min({left},{right})", *(f"({left}{s}{right})" for s in "+-*/%")])


def test_arithmetic_agrees_with_python_and_stays_within_its_bounds():
    random = Random(1)
    for _ in range(200):
        text, grit = _arithmetic(random, 3), random.randint(-3, 5)
        value = evaluate(parse_number(text), lambda name, grit=grit: grit)
        low, high = bounds(parse_number(text), {"grit": (-3, 5)})
        assert low <= value <= high
        with suppress(ZeroDivisionError):
            assert value == eval(text.replace("/", "//"), {"grit": grit})


@pytest.mark.parametrize("text", ["1+" * 99 + "1", "-" * 150 + "x", "9" * 50, "(" * 5000])
def test_a_formula_past_a_limit_is_refused(text):
    with pytest.raises(BadFormula, match="at most"):
        parse_number(text)


def test_a_pool_can_take_its_size_from_a_formula():
    assert isinstance(parse_number("(grit + 1)d6kh1"), Dice)


@pytest.mark.parametrize(("keep", "sides"), list(product([0, 1, -2, 5], [FATE, 4])))
def test_the_quick_count_of_a_handful_equals_a_count_of_every_face(keep, sides):
    handful = Handful(keep, watched=(1,))
    every = Counter(map(handful, product(faces_of(sides), repeat=4)))
    assert handful.ways(4, sides) == every
    assert len(every) <= handful.readings(4, sides)
