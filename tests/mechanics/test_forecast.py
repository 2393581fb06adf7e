"""The forecast against a count of every face of every die, with nothing graded or merged."""

from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, product

import pytest

from bench.forecasts import planned
from mechanics.actions import Command
from mechanics.analysis.budget import Budget
from mechanics.analysis.forecast import forecast, forecast_for
from mechanics.analysis.odds import has_broken
from mechanics.analysis.transitions import play_scene
from mechanics.engine.dice import DiceNeeded, TypedDice
from mechanics.engine.performing import scratch_log
from mechanics.gametime import CENTURY, WEEK
from mechanics.registry import RULESETS
from mechanics.rolls import faces_of
from mechanics.state import GM
from tests.mechanics.playing import Game

PLANS = {
    "bright-future": (
        {"trauma": 3},
        [
            ("threat", {"aspect": "trauma", "level": "3"}),
            ("recover", {"aspect": "trauma", "points": 1}),
            ("threat", {"aspect": "trauma", "level": "2"}),
            ("threat", {"aspect": "trauma", "level": "2"}),
        ],
    ),
    "buried-secrets": (
        {"stress": 4, "resolve": 2},
        [
            ("resist", {"attribute": "resolve"}),
            ("take_stress", {"points": 1}),
            ("resist", {"attribute": "insight"}),
            ("resist", {"attribute": "insight"}),
        ],
    ),
    "willpower": (
        {"will": 5, "wp": 2, "training": "specialty"},
        [("check", {"steps": -2}), ("check", {"steps": -3})],
    ),
    "highwayman": (
        {"psychosis": 2, "will_save": 2, "disorders": [{"kind": "car_talk"}]},
        [("wait", {"minutes": WEEK}), ("combat", {"enemy_dead": 7})],
    ),
    "strands": ({}, [("hit", {"track": "health", "stress": stress}) for stress in (2, 5, 9, 12)]),
    "agents": (
        {"san": 43, "breaking_point": 40},
        [
            ("lose", {"source": "violence", "points": 1}),
            ("sanity", {"source": "violence", "loss": "0/1d3"}),
        ],
    ),
    "investigators": (
        {"pow": 30, "int": 90},
        [("lose", {"points": 5}), ("sanity", {"loss": "0/1d2", "creature": "Ghoul"})],
    ),
    "stress-and-panic": (
        {"stress": 6},
        [("gain_stress", {"points": 2}), ("save", {"save": "fear"})],
    ),
    "stress-dice": ({"stress": 1}, [("gain_stress", {"points": 1}), ("roll", {"dice": 1})]),
    "stress-and-trauma": ({"stress": 3, "resolve": 0}, [("resist", {"attribute": "resolve"})] * 2),
    "madness": (
        {"wis_save": 15},
        [("horror", {"save": "wis", "dc": 17, "madness": "indefinite"})] * 2,
    ),
}


def every_throw(state, scene, prefix, faces=(), chance=Fraction(1)):
    log = scratch_log(state, GM, TypedDice(faces), prefix)
    try:
        play_scene(log, scene)
    except DiceNeeded as needed:
        throws = list(product(*map(faces_of, needed.roll.sides)))
        for more in throws:
            yield from every_throw(state, scene, prefix, (*faces, *more), chance / len(throws))
    else:
        yield log, chance


def brute_force(state, scenes):
    unbroken, breaks = [(state, Fraction(1))], []
    for number, scene in enumerate(scenes):
        ends = [
            (log.state, has_broken(log), so_far * chance)
            for before, so_far in unbroken
            for log, chance in every_throw(before, scene, f"scene-{number}")
        ]
        breaks.append(sum(chance for _, broken, chance in ends if broken))
        unbroken = [(after, chance) for after, broken, chance in ends if not broken]
    return list(accumulate(breaks))


def commands(game, plan):
    return [scene and Command(scene[0], game.ids["Akra"], scene[1]) for scene in plan]


def exactly(game, plan):
    chances = forecast_for(game.state, game.ids["Akra"], commands(game, plan), Budget(100_000))
    assert not any(chance.margin for chance in chances)
    return [chance.value for chance in chances]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_forecast_equals_a_count_of_every_face(ruleset):
    sheet, plan = PLANS[ruleset]
    game = Game(ruleset)
    game.add("Akra", **sheet)
    chances = exactly(game, plan)
    assert chances == brute_force(game.state, commands(game, plan))
    assert chances[0] < chances[-1]


def test_a_scene_that_is_skipped_or_refused_changes_nothing():
    game = Game("bright-future")
    game.add("Akra", trauma=1)
    threat = ("threat", {"aspect": "trauma", "level": "1"})
    chances = exactly(game, [threat, None, ("craving", {"can_feed": False}), threat])
    assert chances == [Fraction(7, 20)] * 3 + [1 - Fraction(13, 20) ** 2]


def test_a_scene_can_name_a_helper_from_the_party():
    game = Game("willpower")
    game.add("Akra", wp=1)
    game.add("Osei", psychology=12)
    assert exactly(game, [("counsel", {"helper": game.ids["Osei"]})]) == [Fraction(3, 80)]


@pytest.mark.parametrize("dysmorphia", [False, True])
def test_following_each_aspect_apart_gives_the_chances_of_following_them_together(dysmorphia):
    game = Game("bright-future")
    game.add("Akra", trauma=4, unnatural=3, detachment=2, disorders=[{"kind": "dysmorphia"}])
    scenes = [
        ("threat", {"entry": "corpse", "aspect": "unnatural"}),
        ("threat", {"aspect": "unnatural", "level": "2", "dysmorphia": dysmorphia}),
        ("check", {"ability": "cha", "dc": 10, "dysmorphia": dysmorphia}),
        ("lose", {"aspect": "trauma", "points": 1}),
        ("rest", {}),
        ("threat", {"aspect": "detachment", "level": "1", "dysmorphia": dysmorphia}),
        ("recover", {"aspect": "unnatural", "points": 1}),
    ] * 3
    apart = exactly(game, scenes)
    together = replace(game.state.ruleset, part_touched=lambda view, command: None)
    game.state = replace(game.state, ruleset=together)
    assert apart == exactly(game, scenes)
    assert 0 < apart[-1] < 1


def test_thirty_scenes_of_bright_future_for_six_are_exact():
    party = forecast(*planned("bright-future", 30)).values()
    assert len({chances[-1].value for chances in party}) == 6
    assert not any(chance.margin for chances in party for chance in chances)


@pytest.mark.exhaustive
@pytest.mark.parametrize("ruleset", ["agents", "investigators"])
def test_thirty_scenes_for_six_are_estimated_to_within_five_points_with_the_rounding(ruleset):
    party = forecast(*planned(ruleset, 30)).values()
    assert 0 < max(chance.margin for chances in party for chance in chances) <= 0.045


def for_one(ruleset, runs, seed=0):
    state, scenes = planned(ruleset, 10)
    commands = [scene[0] for scene in scenes]
    return forecast_for(state, commands[0].character, commands, Budget(runs), seed)


def test_estimates_land_within_their_margins_of_the_exact_chances_99_times_in_100():
    landed = []
    for ruleset, runs in {"bright-future": 50, "agents": 600, "investigators": 600}.items():
        exact = for_one(ruleset, 100_000)
        assert not exact[-1].margin
        for seed in range(40):
            for guess, truth in zip(for_one(ruleset, runs, seed), exact, strict=True):
                assert guess.margin < 0.5
                if guess.margin:
                    landed.append(abs(guess.value - truth.value) <= guess.margin)
                else:
                    assert guess == truth
    assert len(landed) > 100
    assert sum(landed) >= 0.99 * len(landed)


def test_an_estimate_is_repeatable_and_narrows_with_more_work():
    first, again, reseeded = (for_one("agents", 400, seed) for seed in (0, 0, 1))
    assert first == again != reseeded
    assert first[0].margin == 0 < for_one("agents", 1600)[-1].margin < first[-1].margin


def test_a_scene_too_long_to_play_even_once_could_come_to_anything():
    game = Game("highwayman")
    game.add("Akra", psychosis=1)
    scenes = commands(game, [("wait", {"minutes": CENTURY // 10})])
    assert forecast_for(game.state, game.ids["Akra"], scenes, Budget(100)) == [(0.5, 0.5)]
