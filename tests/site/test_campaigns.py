"""Making a campaign, its people and its settings."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from campaign.addresses import reach_warning
from campaign.models import Campaign, Invitation, User
from campaign.play import campaigns, words
from campaign.verification import disagreements
from mechanics.creation import Newcomer
from tests.cast import Browserless
from tests.site.reading import form_in, source, submit, text


def member(cast, user):
    return cast.campaign.memberships.get(user=user)


def test_any_user_creates_a_campaign_once_with_its_games_options(cast):
    otto = Browserless(cast.outsider)
    typed = {
        "name": "Deep",
        "ruleset": "strands",
        "strands-rest_days": 5,
        "willpower-activities": "x",
    }
    form = form_in(otto.get("/campaigns/new/")) | typed
    for _ in range(2):
        otto.post("/campaigns/new/", form)
    made = Campaign.objects.get(name="Deep")
    assert (made.ruleset, made.options["rest_days"], made.memberships.get().is_gm) == (
        "strands",
        5,
        True,
    )


def test_an_ongoing_campaign_moves_in_and_nothing_falls_due_for_earlier_time(cast, gm):
    present = {
        "ongoing": "on",
        "week": 9,
        "day": 2,
        "time": "14:00",
        "session": 12,
        "phase": "downtime",
    }
    submit(gm, "/campaigns/new/", name="Old road", ruleset="highwayman", **present)
    cast.campaign_id = Campaign.objects.get(name="Old road").id
    rider = cast.add(Newcomer(name="Rider", sheet={"psychosis": 12.5}))
    cast.do("wait", minutes=60)
    assert cast.readings(rider)["owed"] == []
    page = text(gm.get(cast.url("campaign")))
    assert all(s in page for s in ("Downtime after game session 12", "week 9, day 2, 15:00"))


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


def test_an_invitation_is_made_once_warns_when_local_and_can_be_revoked(cast, gm, ann):
    Invitation.objects.all().delete()
    for _ in range(2):
        gm.post(cast.url("invite"), {"days": 1, "once": "one click"})
    invitation = Invitation.objects.get()
    assert timezone.now() < invitation.expires_at <= timezone.now() + timedelta(days=1)
    page = gm.get(cast.url("people"), HTTP_HOST="localhost:8000")
    assert f"http://localhost:8000/invitations/{invitation.token}/" in source(page)
    assert reach_warning("http://localhost") in text(page)
    assert invitation.token not in source(ann.get(cast.url("people")))
    gm.post(cast.url("revoke", invitation))
    assert invitation.token not in source(gm.get(cast.url("people")))


def test_the_last_gm_cannot_leave_until_there_is_another(cast, gm, ann):
    leave = cast.url("remove_member", member(cast, cast.gm))
    assert "The last GM cannot leave" in text(gm.post(leave))
    gm.post(cast.url("promote", member(cast, cast.ann)))
    assert "cannot be removed" in text(ann.post(leave))
    gm.post(leave)
    assert (gm.get(cast.url("screen")).status_code, ann.get(cast.url("screen")).status_code) == (
        404,
        200,
    )


def test_a_removed_member_loses_the_campaign_and_the_history_keeps_their_name(cast, gm, ann):
    words.write(cast.viewer(cast.ann), words.Entry("I was here."))
    gm.post(cast.url("remove_member", member(cast, cast.ann)))
    assert ann.get(cast.url("timeline")).status_code == 404
    assert "· Ann" in text(gm.get(cast.url("timeline")))
    assert "No player" in text(gm.get(cast.url("character", cast.akra)))


@pytest.mark.django_db(transaction=True)
def test_only_the_creator_deletes_a_campaign_by_typing_its_name(cast, gm, ann):
    [snap] = cast.do("threat", cast.akra, [1], entry="tortured")
    cast.do("add_disorder", cast.akra, kind="absence")
    words.comment(cast.viewer(), snap, "Ouch.")
    gm.post(cast.url("promote", member(cast, cast.ann)))
    assert ann.post(cast.url("delete"), {"name": "The Test"}).status_code == 403
    assert "not the campaign's name" in text(gm.post(cast.url("delete"), {"name": "the test"}))
    gm.post(cast.url("delete"), {"name": "The Test"})
    left = {
        model for model in apps.get_app_config("campaign").get_models() if model.objects.exists()
    }
    assert left == {User}


@pytest.mark.parametrize(("hours_ago", "shown"), [(1, True), (24, False)])
def test_a_game_session_that_is_over_is_no_longer_the_next_one(cast, ann, hours_ago, shown):
    began = timezone.now() - timedelta(hours=hours_ago)
    campaigns.describe(cast.viewer(), next_session_at=began)
    assert ("Next game session" in text(ann.get("/"))) is shown
