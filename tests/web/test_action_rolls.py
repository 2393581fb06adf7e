"""Action and fortune rolls in Buried Secrets."""

import pytest

from campaign.visible.events import see
from mechanics.errors import Forbidden
from tests.cast import Cast
from tests.site.reading import inputs, odds, submit, text


@pytest.fixture
def cast(db):
    return Cast.assemble("buried-secrets", sheet={"stress": 3})


def roll(cast, *dice, **given):
    [event] = cast.do("action_roll", cast.akra, dice, by=cast.ann, **given)
    return event.result, see(cast.viewer(cast.ann), event).summary


def test_the_best_die_and_the_position_say_how_it_goes(cast):
    for dice, given, result, told in (
        ((2, 3), {"rating": 2, "position": "desperate"}, "bad", "the worst happens"),
        ((1, 4), {"rating": 2}, "partial", "(standard effect), but there is a price"),
        ((6, 6), {"rating": 0}, "full", "cleanly (standard effect)"),
        ((6, 1), {"rating": 1, "bonus_dice": -2}, "bad", "trouble follows"),
        ((6, 2, 6), {"rating": 3, "effect": "limited"}, "critical", "hoped (standard effect)"),
    ):
        found, summary = roll(cast, *dice, **given)
        assert (found, told in summary) == (result, True), summary
    assert cast.readings()["stress"] == 3


def test_each_push_costs_two_stress_for_a_die_or_a_level_of_effect(cast):
    _, told = roll(cast, 6, rating=0, push_die=True, push_effect=True)
    assert ("great effect" in told, cast.readings()["stress"]) == (True, 7)


def test_a_push_that_fills_the_track_brings_a_condition_and_the_roll_still_counts(cast, ann):
    cast.do("take_stress", cast.akra, points=4)
    url = cast.url("character_action", cast.akra, "action_roll")
    preview = text(odds(ann, url, inputs(rating=1, push_die="on")))
    assert all(each in preview for each in ("100% Condition", "Bad outcome: 25%"))
    assert roll(cast, 6, 6, rating=1, push_die=True)[0] == "critical"
    assert (cast.readings()["stress"], cast.readings()["owed"]) == (0, ["take_condition"])


def test_when_the_gm_asks_for_the_roll_the_player_may_push_but_not_pick_the_position(cast, ann):
    cast.do("action_roll", cast.akra, ask=True, rating=2, position="desperate")
    url = cast.url("character_action", cast.akra, "action_roll")
    url += f"?prompt={cast.akra.prompts.get().id}"
    assert "Position" not in text(ann.get(url))
    submit(ann, url, push_die="on")
    event = cast.akra.events.get(action="action_roll")
    assert (len(event.rolls[0]["dice"]), cast.readings()["stress"]) == (3, 5)
    assert "desperate position" in see(cast.viewer(), event).summary


def test_a_player_rolls_only_for_their_own_agent(cast):
    [own] = cast.do("fortune_roll", cast.akra, [2, 5], by=cast.ann, push_die=True)
    assert (own.result, cast.readings()["stress"]) == ("partial", 5)
    with pytest.raises(Forbidden):
        cast.do("fortune_roll", cast.bram, [5], by=cast.ann)


def test_the_gm_rolls_fortune_for_the_world_with_its_odds_and_can_keep_it_secret(cast, gm, ann):
    url = cast.url("action", "gm_fortune_roll")
    assert "A poor result: 25%" in text(odds(gm, url, inputs(dice=2)))
    submit(gm, url, description="The rival's plan", secret="on")
    cast.do("gm_fortune_roll", None, [6], description="The weather")
    timeline = text(ann.get(cast.url("timeline")))
    assert ["rival" in timeline, "Fortune gives a good result." in timeline] == [False, True]
    assert "rival" in text(gm.get(cast.url("timeline")))
