from datetime import date

import pytest

from campaign.models import PlannedScene
from campaign.play import campaigns, planning
from campaign.visible import odds as previews
from campaign.visible.known import known_to
from mechanics.actions import Command
from mechanics.gametime import WEEK
from tests.cast import Browserless, Cast
from tests.site.reading import submit, text


def test_a_week_with_many_disorders_gives_the_odds_of_each_save(db, monkeypatch):
    monkeypatch.setattr(previews, "_RUNS_FOR_ODDS", 100)
    cast = Cast.assemble("highwayman", sheet={"psychosis": 30})
    for number, tier in enumerate(["harmless"] * 7 + ["minor"]):
        cast.do("add_disorder", cast.akra, kind=f"custom_{tier}", name=f"Habit {number}")
    cast.do("wait", minutes=WEEK)
    page = text(Browserless(cast.gm).get(cast.url("character_action", cast.akra, "week")))
    for number, chance in enumerate([30] * 7 + [5]):
        assert f"{chance}% WIL save against “Habit {number}”: Success" in page


def test_a_party_shares_one_budget_for_its_odds_and_whoever_is_left_is_told(cast, monkeypatch):
    monkeypatch.setattr(previews, "_RUNS_FOR_ODDS", 10)
    monkeypatch.setattr(previews, "_RUNS_FOR_ROLLS", 10)
    threat = Command("threat", str(cast.akra.id), {"entry": "corpse"})
    first, *between, last = previews.previews(known_to(cast.viewer()), [threat] * 60)
    assert (first.headline[0], first.remarks) == (("Success", "45%"), ())
    assert [("Stability save: Success", "45%")] in [each.headline for each in between]
    assert last.remarks == ["There are too many outcomes to count."]


def test_the_form_for_the_clock_says_where_the_calendar_ends(cast, gm):
    campaigns.describe(cast.viewer(), start_date=date(9999, 12, 31))
    for how in ("odds", ""):
        answer = submit(gm, cast.url("action", "wait"), how=how, minutes_days=2)
        assert "pass the year 9999" in text(answer)
    assert cast.campaign.clock == 0


@pytest.mark.parametrize(
    ("day", "answer"),
    [
        ("40999-01-01", "in a year from 1 to 9999"),
        ("0000-01-01", "in a year from 1 to 9999"),
        ("9999-12-30", "past the year 9999"),
    ],
)
def test_a_first_day_outside_the_calendar_gets_a_plain_answer(cast, gm, day, answer):
    cast.do("wait", minutes=WEEK)
    assert answer in text(submit(gm, cast.url("settings"), start_date=day))
    assert cast.campaign.start_date is None


def plan_for(cast, characters, action, **inputs):
    commands = [Command(action, str(each.id), inputs) for each in characters]
    planning.add(cast.viewer(), "The cellar", commands)
    gm = Browserless(cast.gm)
    return " ".join(text(gm.get(cast.url(page))) for page in ("plan", "forecast"))


def test_the_forecast_counts_an_episode_that_is_running(db):
    cast = Cast.assemble("willpower", sheet={"wp": 1})
    cast.do("lose", cast.akra, points=1)
    page = plan_for(cast, [cast.akra, cast.bram], "lose", points=1)
    assert "The cellar 100% 0%" in page
    assert "Akra is in an episode. That counts as an episode already." in page


def test_a_scene_is_played_without_an_agent_who_is_lost(db):
    cast = Cast.assemble("buried-secrets", sheet={"stress": 1})
    cast.do("end_session")
    cast.do("seek_stability", cast.akra, [6])
    cast.do("overdo", cast.akra, consequence="lost")
    page = plan_for(cast, [cast.akra, cast.bram], "take_stress", points=2)
    assert "Left out: Akra cannot do that while lost." in page
    assert "cannot be played" not in page
    Browserless(cast.gm).post(cast.url("play_scene", PlannedScene.objects.get()))
    assert [cast.readings(each)["stress"] for each in (cast.akra, cast.bram)] == [0, 2]

    plan_for(cast, [cast.akra], "take_stress", points=2)
    address = cast.url("play_scene", PlannedScene.objects.get(fired=False))
    assert "Akra cannot do that while lost." in text(Browserless(cast.gm).post(address))
