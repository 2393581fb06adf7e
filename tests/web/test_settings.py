"""Making a campaign, its people and its settings."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from campaign.models import IndexVersion, User
from campaign.play import campaigns, words
from campaign.store.verifying import disagreements
from tests.site.reading import submit, text
from tests.web.test_people import (
    member,
)


def test_game_time_reads_as_dates_once_there_is_a_start_date(cast, gm, ann):
    cast.do("wait", minutes=2 * 24 * 60 + 30)
    submit(gm, cast.url("settings"), name="The Test", start_date="1888-08-31")
    assert "2 September 1888, 00:30" in text(ann.get(cast.url("timeline")))


def test_the_next_game_session_reads_in_each_readers_zone(cast, gm, ann):
    User.objects.filter(id=cast.gm.id).update(time_zone="Europe/Berlin")
    User.objects.filter(id=cast.ann.id).update(time_zone="America/New_York")
    submit(gm, cast.url("next_session"), next_session_at="2100-01-08T20:00")
    assert "Friday 8 January 2100, 14:00 (America/New_York)" in text(ann.get("/"))


def test_a_changed_option_is_an_event_and_shows_in_the_rulebook(cast, gm, ann):
    submit(gm, cast.url("action", "set_options"), craving_dc=14)
    assert "Craving DC changes from 8 to 14" in text(ann.get(cast.url("timeline")))
    assert "Our ruling A craving is a stability save at DC 14" in text(ann.get(cast.url("rules")))


def test_the_game_can_change_only_until_there_are_characters(cast, gm):
    assert "The game is fixed" in text(submit(gm, cast.url("change_game"), ruleset="willpower"))
    cast.campaign_id = campaigns.begin(cast.gm, "Empty", "buried-secrets").campaign.id
    cast.do("add_heat", points=2)
    submit(gm, cast.url("change_game"), ruleset="willpower")
    assert cast.state.ruleset.key == "willpower"
    assert disagreements(cast.campaign) == []
    assert "now plays Willpower" in text(gm.get(cast.url("timeline")))


@pytest.mark.django_db(transaction=True)
def test_only_the_creator_deletes_a_campaign_by_typing_its_name(cast, gm, ann):
    [snap] = cast.do("threat", cast.akra, [1], entry="tortured")
    cast.do("add_disorder", cast.akra, kind="absence")
    words.comment(cast.viewer(), snap, "Ouch.")
    gm.post(cast.url("promote", member(cast, cast.ann)))
    assert ann.post(cast.url("delete"), {"name": "The Test"}).status_code == 403
    assert "not the campaign's name" in text(gm.post(cast.url("delete"), {"name": "the test"}))
    gm.post(cast.url("delete"), {"name": "The Test", "erase_now": "on"})
    left = {
        model for model in apps.get_app_config("campaign").get_models() if model.objects.exists()
    }
    assert left - {IndexVersion} == {User}


@pytest.mark.parametrize(("hours_ago", "shown"), [(1, True), (24, False)])
def test_a_game_session_that_is_over_is_no_longer_the_next_one(cast, ann, hours_ago, shown):
    began = timezone.now() - timedelta(hours=hours_ago)
    campaigns.describe(cast.viewer(), next_session_at=began)
    assert ("Next game session" in text(ann.get("/"))) is shown
