import json
import re
from io import StringIO
from pathlib import Path
from random import Random

import pytest
from django.core.management import call_command

from mechanics.actions import Command
from mechanics.analysis.budget import Budget, TooManyOutcomes
from mechanics.analysis.odds import odds_of
from mechanics.custom.building import build
from mechanics.custom.checking import BadGameFile
from mechanics.custom.files import game_from, read_game, write_game
from mechanics.custom.starters import STARTERS
from mechanics.engine.performing import rehearse
from mechanics.errors import Forbidden
from mechanics.registry import RULESETS
from mechanics.state import GM, PLAYER
from tests.mechanics import random_play
from tests.mechanics import test_contract as contract
from tests.mechanics.playing import Game
from tests.mechanics.random_games import random_game

PAGE = (Path(__file__).parents[2] / "docs" / "game-files.md").read_text(encoding="utf-8")
[EXAMPLE, SKILL_ROLL] = re.findall(r"```json\n(.*?)```", PAGE, re.S)
FRIGHT, TERROR = ("actions", 0), ("tables", 0)
LOSS = (*FRIGHT, "outcomes", 1, "effects", 0)


def lantern(path=("name",), value="Lantern"):
    """The manual's example, with one value changed."""
    data = part = json.loads(EXAMPLE)
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    return data


def playing(monkeypatch, data):
    monkeypatch.setitem(RULESETS, "own-game", build(game_from(data)))
    game = Game("own-game")
    game.add("Ada", dread=3)
    return game


def test_the_manuals_example_plays_to_a_break_and_its_words_stay_words(monkeypatch):
    game = playing(monkeypatch, lantern((*TERROR, "rows", 0, "text"), "{name} runs {0.x} {"))
    assert game.do("fright", "Ada", 4, 4, 3, 2) == (
        "Ada makes a roll: Fright. They fail. They gain 3 Dread (now 6). It is too much for them: "
        "Terror. Terror: Ada runs {0.x} {. That leaves their Dread at 0."
    )


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ((*FRIGHT, "roll"), "2d6 - dred", "no score called “dred”"),
        ((*FRIGHT, "roll"), "(dread * 9)d6", "could roll 54 dice"),
        ((*FRIGHT, "roll"), "d100 * d100 * d100", "too many ways"),
        ((*FRIGHT, "key"), "wait", "already means something else"),
        ((*FRIGHT, "outcomes", 0, "when"), "total", "needs a comparison"),
        ((*LOSS, "target"), "fear", "no score called “fear”"),
        ((*TERROR, "rows", 1, "low"), 5, "no entry has 4"),
        ((*TERROR, "rows", 1, "low"), 3, "overlaps the entry for 1 to 3"),
        (("scores", 0, "high"), "six", "whole number"),
        (("scores", 0, "label"), "a\0b", "cannot be shown"),
        (("version",), 3, "versions 1 and 2"),
    ],
)
def test_a_mistake_is_named_at_its_field(path, value, message):
    with pytest.raises(BadGameFile) as raised:
        game_from(lantern(path, value))
    [problem] = raised.value.problems
    assert problem.path == path
    assert message in problem.message


def test_rules_that_would_set_each_other_off_for_ever_are_refused():
    again = [{"do": "add", "target": "dread", "amount": "6"}]
    with pytest.raises(BadGameFile, match=r"thresholds, 1, effects|tables, 1, effects") as raised:
        game_from(lantern((*TERROR, "effects"), again))
    assert "set each other off for ever" in raised.value.reason


@pytest.mark.parametrize(
    "content", [b"[" * 100_000, b" " * 300_000, b"\xff", b"[]", b"{}"], ids=len
)
def test_what_is_no_game_file_is_refused(content):
    with pytest.raises(BadGameFile):
        read_game(content)


def test_odds_that_would_take_too_long_give_up(monkeypatch):
    rolls = [{"do": "subtract", "target": "dread", "amount": f"d100 * d{n}"} for n in range(90, 99)]
    game = playing(monkeypatch, lantern((*FRIGHT, "before"), rolls))
    with pytest.raises(TooManyOutcomes):
        odds_of(game.state, GM, Command("fright", game.ids["Ada"]), Budget(1000))


def test_formulas_too_long_to_read_in_all_are_refused():
    long = {"target": "dread", "amount": f"max({', '.join(['dread'] * 25)})"}
    actions = [{"key": f"a{n}", "label": f"A{n}", "effects": [long] * 10} for n in range(20)]
    with pytest.raises(BadGameFile, match="formulas together can be 30,000 characters"):
        game_from(lantern(("actions",), actions))


def test_one_roll_too_slow_to_count_is_not_begun(monkeypatch):
    data = lantern((*FRIGHT, "roll"), "d100 * d100")
    data["actions"][0]["outcomes"][0]["when"] = f"max({', '.join(['total'] * 25)}) > 5"
    game, budget = playing(monkeypatch, data), Budget(2000)
    with pytest.raises(TooManyOutcomes):
        odds_of(game.state, GM, Command("fright", game.ids["Ada"]), budget)
    assert not budget.tallies
    assert budget.runs > 1950


def test_a_roll_does_not_show_a_hidden_score(monkeypatch):
    for hidden, total in (False, 9), (True, None):
        game = playing(monkeypatch, lantern(("hidden_scores",), hidden))
        roll = rehearse(game.state, GM, Command("fright", game.ids["Ada"]))
        assert (bool(roll.modifiers), roll.total(roll.read([6, 6]))) == (not hidden, total)


def test_a_player_can_roll_a_panic_only_when_it_is_owed():
    game = Game("stress-and-panic")
    game.add("Ada")
    with pytest.raises(Forbidden):
        game.do("panic", "Ada", 20, actor=PLAYER)
    game.do("save", "Ada", 99, save="fear")
    assert "succeed" in game.do("panic", "Ada", 20, actor=PLAYER)
    assert game.view("Ada").due == []


@pytest.mark.parametrize("key", STARTERS)
def test_a_starter_is_read_as_it_was_written(key):
    assert read_game(write_game(STARTERS[key]).encode()) == STARTERS[key]


def test_a_scenario_can_name_a_game_file(tmp_path):
    steps = [{"do": "fright", "dice": [1, 1, 2], "expect": {"dread": 2}}]
    (tmp_path / "lantern.json").write_text(EXAMPLE)
    (tmp_path / "night.json").write_text(json.dumps({"ruleset": "lantern.json", "steps": steps}))
    call_command("play", tmp_path / "night.json", stdout=(told := StringIO()))
    assert "1 scenario played as expected." in told.getvalue()


@pytest.mark.parametrize("seed", range(4))
def test_a_random_game_file_keeps_the_contract_of_every_game(monkeypatch, seed):
    key = f"random-{seed}"
    monkeypatch.setitem(
        RULESETS, key, build(random_game(Random(seed)).model_copy(update={"key": key}))
    )
    monkeypatch.setattr(contract, "SEEDS", range(2, 4))
    monkeypatch.setattr(contract, "STEPS", 150)
    monkeypatch.setitem(random_play.WEIGHTS, "leave_play", 1)
    kept = 0
    for test in vars(contract).values():
        marks = getattr(test, "pytestmark", [])
        if contract.every_game.mark in marks:
            for actor in [(GM,), (PLAYER,)] if marks[1:] else [()]:
                test(key, *actor)
            kept += 1
    assert kept > 15


def test_the_manuals_skill_roll_makes_its_example_a_game_of_version_2():
    data = json.loads(EXAMPLE)
    assert json.loads(write_game(game_from(data)))["version"] == 1
    data["actions"].append(json.loads(SKILL_ROLL))
    assert json.loads(write_game(game_from(data)))["version"] == 2
    assert "skill_roll" in build(game_from(data)).actions
