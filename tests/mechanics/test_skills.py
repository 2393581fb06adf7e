"""Skill rolls: their odds against icepool, what their entries say, and who may make them."""

from fractions import Fraction

import icepool
import pytest
from icepool import Die, d6, d10, d20, d100

from mechanics.actions import Command
from mechanics.creation import Newcomer
from mechanics.engine.availability import is_for_actor
from mechanics.engine.dice import TypedDice
from mechanics.engine.performing import perform
from mechanics.errors import Forbidden, Refused
from mechanics.formats.scenario import Scenario, play
from mechanics.inputs import defaults_of, fields_of
from mechanics.registry import RULESETS
from mechanics.skills import MOST_COUNTERS, MOST_SKILLS, starting_counters
from mechanics.state import GM, PLAYER, Actor, Audience
from tests.mechanics.playing import Game
from tests.mechanics.test_odds import chances


def odds(ruleset, value, sheet=None, action="skill_roll", **inputs):
    inputs |= {"skill": "Lore"} if action == "skill_roll" else {}
    step = {"odds": action, "with": inputs, "of": "result"}
    scenario = Scenario(ruleset=ruleset, sheet=sheet or {}, skills={"Lore": value}, steps=[step])
    [played] = play(scenario, RULESETS)
    return {result: Fraction(chance) for result, chance in played.answer.items()}


def with_ada(ruleset, options=None, **ada):
    game = Game(ruleset, **options or {})
    game.join(Newcomer(name="Ada", **ada))
    return game


@pytest.mark.parametrize(("wp", "modifier"), [(10, 0), (10, 60), (2, 20), (1, -40), (0, 40)])
def test_an_agents_skill_agrees_with_icepool(wp, modifier):
    target = 55 + modifier - 20 * (wp <= 2)

    def grade(face):
        double = face == 100 or face // 10 == face % 10
        if wp and face != 100 and (face <= target or face == 1):
            return "critical" if double or face == 1 else "success"
        return "fumble" if double else "failure"

    assert odds("agents", 55, {"wp": wp}, modifier=modifier) == chances(d100.map(grade))


@pytest.mark.parametrize("bonus", range(-2, 3))
@pytest.mark.parametrize(("difficulty", "target"), [("regular", 62), ("hard", 31), ("extreme", 12)])
def test_an_investigators_skill_agrees_with_icepool(bonus, difficulty, target):
    def grade(units, *tens):
        face = (min if bonus > 0 else max)(10 * each + units or 100 for each in tens)
        if face > target:
            return "fumble" if face >= (96 if target < 50 else 100) else "failure"
        degrees = (("critical", 1), ("extreme", 12), ("hard", 31), ("success", 62))
        return next(degree for degree, most in degrees if face <= most)

    expected = icepool.map(grade, *[d10 - 1] * (2 + abs(bonus)))
    assert odds("investigators", 62, bonus=bonus, difficulty=difficulty) == chances(expected)


@pytest.mark.parametrize(
    ("ruleset", "inputs", "die"),
    [
        ("bright-future", {"roll": "advantage"}, d20.highest(2)),
        ("madness", {"roll": "disadvantage"}, d20.lowest(2)),
        ("highwayman", {}, d20),
    ],
)
def test_a_d20_skill_agrees_with_icepool_with_a_dc_and_without(ruleset, inputs, die):
    assert odds(ruleset, 5, modifier=-2, **inputs) == chances(die + 3)
    made = (die + 5 >= 15).if_else("success", "failure")
    assert odds(ruleset, 5, dc=15, **inputs) == chances(made)


@pytest.mark.parametrize("ruleset", ["bright-future", "madness"])
def test_a_skill_with_no_dc_is_told_by_its_total_alone(ruleset):
    game = Game(ruleset)
    game.join(Newcomer(name="Ada", skills={"Stealth": 2}))
    assert game.do("skill_roll", "Ada", 10, skill="Stealth") == "Ada rolls Stealth: 12."


def test_a_fate_skill_agrees_with_icepool():
    assert odds("strands", 3, modifier=2, difficulty=4) == chances(4 @ Die([-1, 0, 1]) + 1)


def test_a_willpower_skill_has_the_odds_of_a_check_of_its_score():
    worn = {"will": 10, "wp": 4}
    typed = odds("willpower", 12, worn, "skill_check", score=12, steps=1)
    assert odds("willpower", 12, worn, steps=1) == typed != odds("willpower", 12, steps=1)


@pytest.mark.parametrize("ruleset", ["buried-secrets", "stress-and-trauma"])
@pytest.mark.parametrize(("rating", "bonus", "push"), [(0, 0, 0), (1, -3, 1), (0, 0, 1), (2, 1, 1)])
def test_a_pool_of_a_skill_agrees_with_icepool(ruleset, rating, bonus, push):
    def grade(*faces):
        if faces.count(6) > 1:
            return "critical"
        return "full" if 6 in faces else "partial" if max(faces) >= 4 else "bad"

    size = rating + bonus + push
    expected = icepool.map(grade, *[d6] * size) if size > 0 else d6.lowest(2).map(grade)
    assert odds(ruleset, rating, bonus_dice=bonus, push_die=bool(push)) == chances(expected)


def test_a_stat_with_advantage_agrees_with_icepool():
    results = ("critical_success", "success", "failure", "critical_failure")
    rank = (d100 - 1).map(lambda n: (1 if n % 11 else 0) if n < 45 else (2 if n % 11 else 3))
    expected = rank.lowest(2).map(results.__getitem__)
    assert odds("stress-and-panic", 35, bonus=10, roll="advantage") == chances(expected)


def test_a_pushed_skill_with_stress_dice_agrees_with_icepool():
    expected = (5 @ (d6 == 6) > 0).if_else("success", "failure")
    assert odds("stress-dice", 3, {"stress": 2}, modifier=-1, push=True) == chances(expected)


@pytest.mark.parametrize("key", RULESETS)
def test_a_skill_roll_needs_nothing_but_the_skill_and_names_its_modifier(key):
    rules = RULESETS[key]
    inputs = rules.actions["skill_roll"].inputs
    assert fields_of(inputs).keys() - defaults_of(inputs).keys() == {"skill"}
    assert defaults_of(inputs)[rules.skills.modifier] == 0


@pytest.mark.parametrize(
    ("ruleset", "sheet", "value", "dice", "told"),
    [
        ("agents", {"wp": 2}, 50, [31], "failure (−20: 2 WP left). Lore is marked."),
        ("agents", {"wp": 3}, 50, [31], "success."),
        ("willpower", {"wp": 6}, 12, [7, 6], "failure (+2 steps: Unsteady)."),
        ("stress-dice", {"stress": 1}, 1, [6, 2], "success (Stress 1)."),
    ],
)
def test_the_entry_says_what_the_mind_added(ruleset, sheet, value, dice, told):
    game = with_ada(ruleset, sheet=sheet, skills={"Lore": value})
    assert game.do("skill_roll", "Ada", *dice, skill="lore") == f"Ada rolls Lore: {told}"


@pytest.mark.parametrize(
    ("ruleset", "face"), [("agents", 70), ("investigators", 70), ("investigators", 5)]
)
def test_a_secret_roll_leaves_nothing_on_the_sheet(ruleset, face):
    game = with_ada(ruleset)
    before = game.state
    command = Command("skill_roll", game.ids["Ada"], {"skill": "Swim"}, audience=Audience.GM)
    game.submit(GM, TypedDice([face]), lambda log: perform(log, command))
    assert game.state == before


def test_a_count_is_refused_when_the_games_own_actions_are():
    game = with_ada("agents", sheet={"san": 1}, counters={"HP": (9, 10)})
    game.do("lose", "Ada", source="unnatural", points=1)
    with pytest.raises(Refused, match="left play"):
        game.do("count", "Ada", counter="HP", way="lose", amount="1")


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"skills": {"Search": 100}}, "“Search”: Its number must be from 0 to 99"),
        ({"skills": {" ": 1}}, "needs a name"),
        ({"skills": {"luck": 60}}, "Luck comes from the sheet"),
        ({"skills": {f"S{n}": 1 for n in range(MOST_SKILLS + 1)}}, "200 skills at most"),
        ({"counters": {"HP": 9}}, r"such as \[9, 12\]"),
        ({"counters": {"HP": (13, 12)}}, "HP cannot be more than its maximum, 12"),
        ({"counters": {f"C{n}": (1, 1) for n in range(MOST_COUNTERS + 1)}}, "30 counters at most"),
    ],
)
def test_a_newcomers_bad_skill_or_counter_is_refused_with_its_cause(given, reason):
    with pytest.raises(Refused, match=reason):
        with_ada("agents", **given)


@pytest.mark.parametrize(
    ("ruleset", "sheet", "expected"),
    [
        ("agents", {"str": 12, "con": 11}, {"HP": (12, 12)}),
        (
            "investigators",
            {"siz": 69, "pow": 64},
            {"HP": (11, 11), "MP": (12, 12), "Luck": (60, 99)},
        ),
        ("stress-and-panic", {}, {"Health": (14, 14)}),
        ("madness", {}, {}),
    ],
)
def test_a_new_sheets_counters_are_worked_out(ruleset, sheet, expected):
    view = with_ada(ruleset, sheet=sheet).view("Ada")
    assert starting_counters(view.ruleset.skills, view.sheet, lambda sides: 4) == expected


def test_a_player_spends_wp_down_to_none():
    game = with_ada("agents", sheet={"wp": 3})
    assert game.do("spend_wp", "Ada", points=5, actor=PLAYER) == "Ada spends 3 WP (0 left)."
    with pytest.raises(Refused, match="no WP left"):
        game.do("spend_wp", "Ada", actor=PLAYER)


@pytest.mark.parametrize(
    ("ruleset", "more"), [("agents", {"source": "unnatural"}), ("investigators", {})]
)
class TestAPlayersOwnSanTest:
    def test_is_theirs_to_start_at_the_table(self, ruleset, more):
        game = with_ada(ruleset)
        game.do("sanity", "Ada", 70, 3, actor=PLAYER, loss="0/1d4", **more)
        assert game.read("Ada", "san") == 47

    @pytest.mark.parametrize(
        ("options", "actor"),
        [({"hidden": True}, PLAYER), ({"own_rolls": False}, PLAYER), ({}, Actor(False, True))],
        ids=["hidden SAN", "turned off", "no GM"],
    )
    def test_is_otherwise_the_gms(self, ruleset, more, options, actor):
        with pytest.raises(Forbidden):
            with_ada(ruleset, options).do("sanity", "Ada", 70, 3, actor=actor, loss="0/1d4", **more)

    def test_gives_way_to_a_request(self, ruleset, more):
        game = with_ada(ruleset)
        game.do("sanity", "Ada", ask=True, loss="1/1d10", **more)
        assert not is_for_actor(game.state.ruleset.actions["sanity"], game.view("Ada", PLAYER))


def test_a_player_still_rolls_an_owed_panic_but_cannot_give_it_advantage():
    game = with_ada("stress-and-panic")
    game.do("save", "Ada", 99, save="fear")
    with pytest.raises(Refused, match="not yours to set"):
        game.do("panic", "Ada", 20, 20, actor=PLAYER, roll="advantage")
    game.do("panic", "Ada", 20, actor=PLAYER)
    assert game.read("Ada", "owed") == []
