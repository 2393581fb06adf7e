from datetime import UTC, datetime

import pytest
from django.utils import timezone

from campaign.models import User
from campaign.play import actions, campaigns, undo
from mechanics.creation import Newcomer
from tests.site.reading import submit, text


def activities(cast):
    return cast.readings()["activities"]


def enter(cast, gm, day):
    return text(submit(gm, cast.url("action", "enter_later"), day=day))


@pytest.mark.parametrize(
    "steps",
    [
        ["end_session", "mark_back", "start_session"],
        ["end_session", "start_session", "mark_back"],
    ],
)
def test_activities_kept_through_an_absence_last_until_the_next_downtime_is_over(cast, steps):
    cast.do("mark_away", cast.akra, keep_activities=True)
    for step in steps:
        cast.do(step, cast.akra if step == "mark_back" else None)
    assert activities(cast) == 1
    cast.do("end_session", cliffhanger=True)
    cast.do("start_session")
    cast.do("end_session")
    assert activities(cast) == 2
    cast.do("start_session")
    assert activities(cast) == 0


@pytest.mark.parametrize(
    ("game", "phase", "expected"),
    [("bright-future", "downtime", 2), ("bright-future", "paused", 0), ("strands", "downtime", 0)],
)
def test_a_campaign_moved_in_during_downtime_has_its_activities(cast, game, phase, expected):
    gm = campaigns.begin(cast.gm, "Ongoing", game, {"activities": 2}, session=7, phase=phase)
    cast.campaign_id = gm.campaign.id
    actions.create_characters(gm, [Newcomer(name="Cole")])
    assert [each.activities for each in cast.state.characters.values()] == [expected]


def test_someone_who_joins_in_a_later_downtime_brings_no_activities(cast):
    cast.do("end_session")
    assert cast.readings(cast.add(Newcomer(name="Cole")))["activities"] == 0


def test_a_game_session_with_play_in_it_keeps_its_date(cast, gm):
    [threat] = cast.do("threat", cast.akra, [20], entry="corpse")
    assert "Game session 1 is in progress" in enter(cast, gm, "2026-03-14")
    assert cast.campaign.played_on == ""
    undo.undo(cast.viewer(), threat)
    enter(cast, gm, "2026-03-14")
    assert cast.campaign.played_on == "2026-03-14"


def test_a_game_session_that_was_started_on_the_site_keeps_its_date(cast, gm):
    cast.do("end_session")
    cast.do("start_session")
    assert "Game session 2 is in progress" in enter(cast, gm, "2026-03-14")


def test_a_mistyped_day_can_be_put_right_before_anything_is_entered(cast, gm):
    cast.do("end_session")
    for day in ("2026-04-13", "2026-03-14"):
        enter(cast, gm, day)
    assert (cast.campaign.session, cast.campaign.played_on) == (2, "2026-03-14")


def test_the_day_played_is_no_later_than_today_where_the_gm_is(cast, gm, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 3, 14, 20, tzinfo=UTC))
    for day in ("2062-03-14", "2026-03-15"):
        assert "cannot be later than today" in enter(cast, gm, day)
    User.objects.update(time_zone="Pacific/Auckland")
    enter(cast, gm, "2026-03-15")
    assert cast.campaign.played_on == "2026-03-15"
