"""Real dates. Feeds are written with icalendar, and read here with vobject."""

import json
import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import vobject
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.models import User
from campaign.models.schedule import next_date
from campaign.play import campaigns, people
from campaign.store import memory
from mechanics.errors import Refused
from tests.cast import Browserless
from tests.exchange.files import exported, imported
from tests.site.reading import quick, source, submit, text

BERLIN = ZoneInfo("Europe/Berlin")
FIRST = "2027-03-19T18:30:00+00:00"


@pytest.fixture(autouse=True)
def travel(cast, monkeypatch, settings):
    """It is 15 March 2027, and the GM is in Berlin, where the clocks go forward on the 28th."""
    settings.SESSION_COOKIE_AGE = 10**9
    User.objects.filter(id=cast.gm.id).update(time_zone=BERLIN.key)

    def to(day):
        now = datetime.fromisoformat(day).replace(tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda: now)

    to("2027-03-15")
    return to


@pytest.fixture
def weekly(cast, gm):
    arrange(cast, gm, next_session_at="2027-03-19 19:30", weeks=1)


@pytest.fixture
def link(cast, ann):
    ann.post(cast.url("renew_feed"))
    return link_of(cast, ann)


def arrange(cast, gm, **typed):
    assert submit(gm, cast.url("next_session"), **typed).status_code == 302


def link_of(cast, client):
    return re.search(r"/calendar/[\w-]+\.ics", source(client.get(cast.url("dates"))))[0]


def events(url, client=None):
    response = (client or Browserless()).get(url)
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return vobject.readOne(source(response), validate=True).contents.get("vevent", [])


def starts(url, zone=BERLIN):
    played = (each for each in events(url) if each.status.value != "CANCELLED")
    return [f"{each.dtstart.value.astimezone(zone):%d %b %H:%M}" for each in played]


def say(cast, client, answer, starts_at=FIRST):
    return client.post(cast.url("answer_date"), {"answer": answer, "starts_at": starts_at})


def test_a_series_keeps_the_gms_hour_on_both_sides_of_a_clock_change(weekly, link):
    assert starts(link)[:3] == ["19 Mar 19:30", "26 Mar 19:30", "02 Apr 19:30"]
    assert starts(link, UTC)[1:3] == ["26 Mar 18:30", "02 Apr 17:30"]
    assert starts(link, UTC)[32:34] == ["29 Oct 17:30", "05 Nov 18:30"]


def test_a_skipped_hour_is_an_hour_later_once_and_a_doubled_one_is_its_first(cast, gm, link):
    arrange(cast, gm, next_session_at="2027-03-21 02:30", weeks=1)
    assert starts(link)[:3] == ["21 Mar 02:30", "28 Mar 03:30", "04 Apr 02:30"]
    assert starts(link, UTC)[31:34] == ["24 Oct 00:30", "31 Oct 00:30", "07 Nov 01:30"]

    refused = submit(gm, cast.url("next_session"), next_session_at="2027-03-28 02:30")
    assert "The clocks go forward that night" in text(refused)
    arrange(cast, gm, next_session_at="2027-10-31 02:30")
    assert starts(link, UTC)[0] == "31 Oct 00:30"


def test_changing_only_how_often_keeps_the_hour_and_the_zone(cast, gm, link, travel):
    arrange(cast, gm, next_session_at="2027-03-21 02:30", weeks=1)
    travel("2027-03-25")
    User.objects.filter(id=cast.gm.id).update(time_zone="Asia/Tokyo")
    arrange(cast, gm, weeks=2)
    assert starts(link)[:2] == ["28 Mar 03:30", "11 Apr 02:30"]


def test_the_next_date_rolls_on_with_nothing_written_and_asks_afresh(cast, ann, weekly, travel):
    say(cast, ann, "yes")
    revision = cast.campaign.revision
    travel("2027-03-19 22:00")
    assert "Friday 19 March 2027, 18:30 (UTC) Coming: Ann" in text(ann.get("/"))
    assert next_date(cast.campaign, after=timezone.now()).starts_at.day == 26
    travel("2029-07-01")
    assert "Can you come? Next game session: Friday 6 July 2029, 17:30" in text(ann.get("/"))
    assert "That date has passed" in text(say(cast, ann, "no"))
    assert cast.campaign.revision == revision


def test_skipping_and_moving_update_one_event_each_and_leave_the_rest(cast, gm, weekly, link):
    before = events(link)
    for _ in range(2):
        gm.post(cast.url("skip_date", "2027-03-19"))
    submit(gm, cast.url("move_date", "2027-03-26"), starts_at="2027-04-03 15:00")
    after = {each.uid.value: each for each in events(link)}
    assert after.keys() == {each.uid.value for each in before}
    skipped, moved = (after[each.uid.value] for each in before[:2])
    assert (skipped.status.value, moved.dtstart.value.day) == ("CANCELLED", 3)
    assert int(moved.sequence.value) == int(before[1].sequence.value) + 2
    assert starts(link)[:3] == ["02 Apr 19:30", "03 Apr 15:00", "09 Apr 19:30"]
    assert "Next game session: Friday 2 April" in text(gm.get(cast.url("campaign")))

    gm.post(cast.url("put_date_back", "2027-03-26"))
    assert starts(link)[:2] == ["26 Mar 19:30", "02 Apr 19:30"]


def test_a_new_hour_for_the_series_keeps_its_events_and_its_holidays(cast, gm, weekly, link):
    gm.post(cast.url("skip_date", "2027-03-26"))
    uids = [each.uid.value for each in events(link)]
    arrange(cast, gm, next_session_at="2027-03-19 20:00")
    assert starts(link)[:2] == ["19 Mar 20:00", "02 Apr 20:00"]
    assert [each.uid.value for each in events(link)] == uids


@pytest.mark.parametrize("moved_to", ["2027-03-17 15:00", "2027-03-27 15:00", "2027-04-03 15:00"])
@pytest.mark.parametrize(("zone", "hour"), [("Europe/Berlin", "20:00"), ("Asia/Tokyo", "04:00")])
def test_a_new_hour_keeps_skipped_and_moved_dates_wherever_they_stand(
    cast, gm, weekly, link, moved_to, zone, hour
):
    def feed():
        return {e.uid.value: (e.status.value, e.dtstart.value) for e in events(link)}

    gm.post(cast.url("skip_date", "2027-03-19"))
    submit(gm, cast.url("move_date", "2027-03-26"), starts_at=moved_to)
    before, moved = feed(), datetime.fromisoformat(moved_to).replace(tzinfo=BERLIN)
    User.objects.filter(id=cast.gm.id).update(time_zone=zone)
    day = timezone.localdate(next_date(cast.campaign).usual_start, ZoneInfo(zone))
    arrange(cast, gm, next_session_at=f"{day} {hour}")

    after = feed()
    assert after.keys() == before.keys()
    for uid, (status, start) in after.items():
        assert status == before[uid][0]
        if before[uid][1] == moved:
            assert start == moved
        else:
            assert f"{start.astimezone(ZoneInfo(zone)):%H:%M}" == hour
            assert abs(start - before[uid][1]) < timedelta(hours=2)


def test_a_date_that_was_moved_past_its_usual_day_outlasts_a_new_hour(
    cast, gm, weekly, link, travel
):
    submit(gm, cast.url("move_date", "2027-03-19"), starts_at="2027-03-23 15:00")
    travel("2027-03-22")
    arrange(cast, gm, next_session_at="2027-03-19 20:00")
    assert starts(link)[:2] == ["23 Mar 15:00", "26 Mar 20:00"]


@pytest.mark.parametrize("weeks", [0, 1])
def test_last_years_date_is_refused_and_changes_nothing(cast, gm, link, weeks):
    arrange(cast, gm, next_session_at="2027-03-19 19:30", weeks=weeks)
    before = starts(link)
    refused = submit(gm, cast.url("next_session"), next_session_at="2026-03-26 19:30")
    assert "That time has passed" in text(refused)
    assert "2026-03-26 19:30" in source(refused)
    assert starts(link) == before


@pytest.mark.parametrize(
    ("typed", "hour"),
    [("9pm", "21:00"), ("at 9 PM", "21:00"), ("7:30pm", "19:30"), ("12am", "00:00")],
)
def test_a_time_can_be_typed_with_am_or_pm(cast, gm, link, typed, hour):
    arrange(cast, gm, next_session_at=f"2027-03-19 {typed}")
    assert starts(link) == [f"19 Mar {hour}"]


def test_a_feed_tells_outlook_how_often_to_look(weekly, link):
    assert "\r\nX-PUBLISHED-TTL:PT1H\r\n" in source(Browserless().get(link))


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("2027-03-26 19:30", "Another game session is planned"),
        ("2027-03-01 19:30", "That time has passed"),
        ("2072-03-20 19:30", "by a year at most"),
        ("0001-01-01 00:00", "too far off"),
    ],
)
def test_a_date_is_not_moved_to_where_it_cannot_be(cast, gm, weekly, typed, reason):
    assert reason in text(submit(gm, cast.url("move_date", "2027-03-19"), starts_at=typed))
    assert not next_date(cast.campaign).moved


def test_a_single_date_is_the_same_event_when_moved_and_a_new_one_once_played(
    cast, gm, ann, link, travel
):
    def downloaded(when):
        arrange(cast, gm, next_session_at=when, hours=3)
        [event] = events(cast.url("next_date_file"), ann)
        assert [each.uid.value for each in events(link)] == [event.uid.value]
        assert event.dtend.value - event.dtstart.value == timedelta(hours=3)
        return event.uid.value, int(event.sequence.value)

    assert events(link) == []
    uid, sequence = downloaded("2027-03-19 19:30")
    assert downloaded("2027-03-20 19:30") == (uid, sequence + 1)
    travel("2027-03-20 22:00")
    assert downloaded("2027-04-02 19:30")[0] != uid


def test_everyone_sees_the_answers_which_belong_to_one_date(cast, gm, ann, bob, weekly):
    for answer in ("maybe", "yes", "yes"):
        say(cast, ann, answer)
    say(cast, bob, "no", "2027-03-26T18:30:00+00:00")
    for client in (gm, bob):
        assert "Coming: Ann . No answer: Bob" in text(client.get(cast.url("campaign")))
    assert "Not coming: Bob . No answer: Ann" in text(ann.get(cast.url("dates")))

    submit(gm, cast.url("move_date", "2027-03-19"), starts_at="2027-03-20 19:30")
    assert "No answer: Ann , Bob" in text(bob.get(cast.url("campaign")))
    assert say(cast, ann, "yes").status_code == say(cast, ann, "yes", "soon").status_code == 422


def test_a_no_asks_the_gm_to_mark_away_and_a_yes_to_mark_back(cast, gm, ann, bob, weekly, travel):
    say(cast, ann, "no")
    away = cast.url("character_action", cast.akra, "mark_away")
    assert away in source(gm.get("/"))
    assert "Mark" not in text(bob.get(cast.url("dates")))
    quick(gm, away)
    assert "Mark Akra" not in text(gm.get("/"))
    assert "Mark Akra as back" in text(gm.get(cast.url("campaign")))

    travel("2027-03-22")
    say(cast, ann, "yes", "2027-03-26T18:30:00+00:00")
    assert "Ann is coming to the next game session. Mark Akra as back" in text(gm.get("/"))


def test_the_gm_can_keep_a_character_in_play_until_the_answer_changes(cast, gm, ann, weekly):
    say(cast, ann, "no")
    gm.post(cast.url("settle_answer", cast.viewer(cast.ann).membership))
    say(cast, ann, "no")
    assert "Mark Akra" not in text(gm.get("/"))
    say(cast, ann, "maybe")
    say(cast, ann, "no")
    assert "Mark Akra as away" in text(gm.get("/"))


def test_a_link_dies_when_replaced_revoked_or_its_member_leaves(cast, ann, link):
    def works(url):
        return Browserless().get(url).status_code == 200

    ann.post(cast.url("renew_feed"))
    assert works(link)
    ann.post(cast.url("renew_feed"), {"replacing": link.split("/")[-1].removesuffix(".ics")})
    second = link_of(cast, ann)
    assert (works(link), works(second)) == (False, True)
    ann.post(cast.url("revoke_feed"))
    assert not works(second)

    ann.post(cast.url("renew_feed"))
    third = link_of(cast, ann)
    people.remove(cast.viewer(), cast.viewer(cast.ann).membership)
    assert not works(third)


def test_a_link_is_in_no_export_and_hidden_from_a_gm_viewing_as_its_member(cast, gm, ann, link):
    member = cast.viewer(cast.ann).membership
    assert member.calendar_token in link
    seen = [source(client.get(cast.url("export"))) for client in (gm, ann)]
    gm.post(cast.url("view_as", member))
    assert member.calendar_token not in " ".join([*seen, source(gm.get(cast.url("dates")))])


def test_a_campaigns_name_stays_text_in_a_calendar(cast, weekly, link):
    name = "Zoë; a, b\\c\r\nEND:VEVENT\x07" + "🎲" * 30
    campaigns.describe(cast.viewer(), name=name)
    assert events(link)[0].summary.value == "Zoë; a, b\\c  END:VEVENT " + "🎲" * 30


def test_an_archived_campaign_has_no_dates(cast, weekly, link):
    campaigns.describe(cast.viewer(), archived=True)
    assert (next_date(cast.campaign), events(link)) == (None, [])


def test_a_series_travels_in_the_campaign_file_and_a_damaged_one_is_refused(cast, gm, weekly):
    gm.post(cast.url("skip_date", "2027-03-19"))
    file = exported(cast.viewer())
    assert next_date(imported(file, cast.gm).campaign) == next_date(cast.campaign)
    damaged = json.loads(file)
    damaged["campaign"]["schedule"]["series"]["zone"] = "Europe/Nowhere"
    with pytest.raises(Refused, match="time zone"):
        imported(json.dumps(damaged), cast.gm)


def test_a_planned_date_costs_the_main_pages_one_query(cast, gm, ann):
    def queries(url):
        ann.get(url)
        memory.forget()
        with CaptureQueriesContext(connection) as made:
            ann.get(url)
        return len(made)

    urls = (cast.url("campaign"), "/")
    without = [queries(url) for url in urls]
    arrange(cast, gm, next_session_at="2027-03-19 19:30", weeks=1)
    assert [queries(url) - 1 for url in urls] == without


def test_a_new_day_names_the_skipped_dates_that_it_loses(cast, gm, weekly):
    gm.post(cast.url("skip_date", "2027-04-02"))
    arrange(cast, gm, next_session_at="2027-03-20 19:30")
    assert "skipped or moved on 2 April no longer applies" in text(gm.get(cast.url("campaign")))
