import json
import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from campaign.models import DiscordPost, DiscordWebhook
from campaign.notices.discord.posts import compose
from campaign.play import actions, campaigns
from campaign.web.actions import dated_form
from mechanics.actions import Command
from mechanics.calendars.lines import read_year
from mechanics.calendars.moments import read_moment
from mechanics.calendars.parts import Date
from mechanics.calendars.starters import LANTERN_YEAR, STARTERS, THIRTEEN_MOONS
from mechanics.engine.dice import TypedDice
from mechanics.errors import Refused
from mechanics.gametime import DAY, HOUR
from tests.cast import Browserless, Cast, narrate
from tests.exchange.files import exported, imported
from tests.site.reading import IN_DIALOG, Page, form_in, odds, source, submit, text

PLAIN = {"parts": "Wet 10\nDry 20", "weekdays": "One, Two", "leap_every": "", "era": "AF"}
PLAIN["start"] = "3 Dry -12"


def now(cast):
    return cast.campaign.moment(cast.campaign.clock)


@pytest.mark.parametrize("key", STARTERS)
def test_a_starter_is_saved_as_it_is_offered(cast, gm, key):
    submit(gm, f"{cast.url('calendar')}?from={key}")
    assert cast.campaign.calendar == STARTERS[key].calendar


def test_a_calendar_relabels_and_moves_nothing(cast, gm, ann):
    cast.do("wait", minutes=20 * DAY)
    before = cast.state
    submit(gm, cast.url("calendar"), weekday="two", **PLAIN)
    assert "Two, 3 Wet −11 AF, 00:00" in text(ann.get(cast.url("campaign")))
    assert "Two, 3 Dry −12 AF, 00:00" in text(ann.get(cast.url("timeline")))
    assert replace(cast.state, calendar=None) == before

    saved = cast.campaign.calendar
    submit(gm, cast.url("calendar"))
    submit(gm, cast.url("settings"), name="Renamed")
    assert cast.campaign.calendar == saved
    submit(gm, cast.url("remove_calendar"), IN_DIALOG)
    assert "week 3, day 7" in text(ann.get(cast.url("campaign")))


def test_a_campaign_under_way_can_give_todays_date(cast, gm):
    cast.do("wait", minutes=5 * DAY + HOUR)
    submit(gm, cast.url("calendar"), is_today="true", weekday="One", **PLAIN)
    assert now(cast) == "One, 3 Dry −12 AF, 01:00"
    assert cast.campaign.moment(0) == "Two, 8 Wet −12 AF, 00:00"


def test_the_preview_saves_nothing(cast, gm):
    form = form_in(gm.get(cast.url("calendar"))) | PLAIN
    for headers in ({}, {"HX-Request": "true"}):
        page = text(gm.post(cast.url("calendar_preview"), form, headers=headers))
        assert "The campaign began on 3 Dry −12 AF. The year −12 AF has 30 days." in page
    assert cast.campaign.calendar is None


@pytest.mark.parametrize(
    ("field", "typed", "answer"),
    [
        ("parts", "Wet 10\nwet 3", "“wet” is there twice"),
        ("parts", "Wet\nDry", "A year needs a month"),
        ("parts", "\n".join(f"M{n} 1" for n in range(101)), "at most 100"),
        ("weekdays", "One, 2", "“2” needs a name"),
        ("leap_every", "4", "Nothing changes in a leap year"),
        ("start", "21 Dry 5", "Dry has 20 days"),
        ("start", "3 Dry", "Give the day and the year"),
        ("weekday", "Three", "Write One or Two."),
        ("era_before", "af", "there twice"),
    ],
)
def test_a_mistake_is_named_beside_its_field(cast, gm, field, typed, answer):
    response = submit(gm, cast.url("calendar"), **PLAIN | {field: typed})
    marked = [a["name"] for _, a in Page(source(response)).tags if "aria-invalid" in a]
    assert (marked, answer in text(response)) == ([field], True)
    assert cast.campaign.calendar is None


def test_another_gms_calendar_is_not_overwritten_unseen(cast, gm):
    stale = form_in(gm.get(cast.url("calendar")))
    campaigns.describe(cast.viewer(), calendar=THIRTEEN_MOONS)
    refused = gm.post(cast.url("calendar"), stale)
    assert "was changed while you had this open" in text(refused)
    assert cast.campaign.calendar == THIRTEEN_MOONS
    gm.post(cast.url("calendar"), form_in(refused))
    assert cast.campaign.calendar == LANTERN_YEAR


@pytest.mark.parametrize(
    ("details", "typed"),
    [
        ({"calendar": LANTERN_YEAR}, "3 Furrow 14:00"),
        ({"start_date": date(1888, 8, 31)}, "2 October 14:00"),
        ({}, "week 5, day 5, 14:00"),
    ],
)
def test_the_clock_goes_to_a_date_once_though_two_tabs_send_it(cast, gm, details, typed):
    campaigns.describe(cast.viewer(), **details)
    url = cast.url("action", "wait")
    first, second = (form_in(gm.get(url)) | {"until": typed} for _ in range(2))
    assert f"It will be {cast.campaign.moment(32 * DAY + 14 * HOUR)}" in text(odds(gm, url, first))
    cast.do("wait", minutes=7)
    gm.post(url, first)
    assert cast.campaign.clock == 32 * DAY + 14 * HOUR
    cast.do("wait", minutes=DAY)
    assert "Give a later date" in text(gm.post(url, second))
    assert cast.campaign.clock == 33 * DAY + 14 * HOUR


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ({"until": "3 Thow"}, "Did you mean Thaw?"),
        ({"until": "3 Thaw 4120"}, "too far off"),
        ({"until": "3 Thaw", "minutes_days": 2}, "either a length of time or a date"),
    ],
)
def test_a_mistyped_date_moves_nothing(cast, gm, typed, answer):
    campaigns.describe(cast.viewer(), calendar=LANTERN_YEAR)
    url = cast.url("action", "wait")
    response = submit(gm, url, **typed)
    assert answer in text(response)
    assert form_in(response)["until"] == [typed["until"]]
    assert cast.campaign.clock == 0


def test_a_date_is_not_overshot_when_the_clock_moves_while_it_is_being_read(cast, gm, monkeypatch):
    def read_while_another_gm_acts(*given):
        cast.do("wait", minutes=HOUR)
        return read_moment(*given)

    monkeypatch.setattr(dated_form, "read_moment", read_while_another_gm_acts)
    assert "moved just now" in text(submit(gm, cast.url("action", "wait"), until="09:00"))
    assert cast.campaign.clock == HOUR


def test_only_the_state_and_the_campaign_name_a_date(pytestconfig, monkeypatch):
    monkeypatch.chdir(pytestconfig.rootpath)
    sources = [*Path("campaign").rglob("*.py"), *Path("mechanics").rglob("*.py")]
    naming = {
        each.as_posix() for each in sources if re.search(r"moment\(.*start_date", each.read_text())
    }
    assert naming == {
        "mechanics/state.py",
        "campaign/models/campaigns.py",
        "campaign/web/calendar/views.py",
    }


def test_a_reminder_can_be_set_for_a_date(cast, gm):
    campaigns.describe(cast.viewer(), calendar=LANTERN_YEAR)
    submit(gm, cast.url("action", "add_reminder"), text="The ship docks", until="Kite Day")
    assert "(Kite Day 412 AL, 08:00) The ship docks" in text(gm.get(cast.url("screen")))


def test_a_campaign_file_carries_the_calendar_and_a_broken_one_is_refused(cast):
    campaigns.describe(cast.viewer(), calendar=LANTERN_YEAR)
    document = json.loads(exported(cast.viewer()))
    assert imported(document, cast.gm).campaign.calendar == LANTERN_YEAR
    document["campaign"]["calendar"]["start"]["day"] = 31
    with pytest.raises(Refused, match="Thaw has 30 days"):
        imported(document, cast.gm)


def test_a_calendar_goes_past_the_year_9999(cast):
    campaigns.describe(cast.viewer(), start_date=date.max, calendar=LANTERN_YEAR)
    cast.do("wait", minutes=DAY)
    assert now(cast) == "Loomday, 2 Thaw 412 AL, 00:00"


@pytest.fixture
def healing(db):
    """Its history has a sentence with a date in it."""
    cast = Cast.assemble("strands")
    campaigns.describe(cast.viewer(), calendar=THIRTEEN_MOONS)
    cast.do("add_disorder", cast.akra, kind="health:major", name="Broken arm")
    heal = Command("heal", str(cast.akra.id), {"disorder": "health:major", "by": "self"})
    actions.perform(cast.viewer(), [heal], dice=TypedDice([0, 0, 0, 0]))
    narrate(cast, "The night is long.")
    cast.do("end_session", title="One", recap="It began.")
    return cast


def dated_pages(cast):
    names = ("campaign", "screen", "digest", "timeline", "timeline_csv", "timeline_markdown")
    urls = [*map(cast.url, names), cast.url("recap", 1), cast.url("character", cast.akra)]
    urls.append(cast.url("chart", cast.akra))
    gm = Browserless(cast.gm)
    return {url: source(gm.get(url)) for url in urls}


def test_nothing_that_was_drawn_before_keeps_its_old_dates(healing):
    assert all("after the Flood" in page for page in dated_pages(healing).values())
    campaigns.describe(healing.viewer(), calendar=LANTERN_YEAR)
    pages = dated_pages(healing)
    for url, page in pages.items():
        assert "412 AL" in page, url
        assert not re.search(r"after the Flood|[Ww]eek \d+, day \d", page), url
    assert re.search(r"[(]until [^)]* 412 AL", pages[healing.url("timeline")])


def test_discord_is_given_the_calendars_dates(healing):
    webhook = DiscordWebhook(campaign=healing.campaign)
    post = DiscordPost(webhook=webhook, event=healing.campaign.events.get(action="heal"))
    assert "77 after the Flood" in "\n".join(compose(post).lines)


def test_a_calendars_names_stay_text(healing):
    nasty = "=1<x-evil>*a*{name}"
    calendar = replace(THIRTEEN_MOONS, parts=read_year(f"{nasty} 99"), weekdays=(nasty,), era=nasty)
    campaigns.describe(healing.viewer(), calendar=replace(calendar, start=Date(1, 0)))
    pages = dated_pages(healing)
    table = pages.pop(healing.url("timeline_csv"))
    assert nasty in table
    assert not re.search(r'(^|,)"?=1', table, re.MULTILINE)
    for url in (healing.url("calendar"), healing.url("action", "wait")):
        pages[url] = source(Browserless(healing.gm).get(url))
    for url, page in pages.items():
        html = MarkdownIt("commonmark", {"html": True}).render(page) if ".md" in url else page
        assert "<x-evil" not in html, url
