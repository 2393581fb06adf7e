"""Two people, or two tabs, with the same form open."""

from datetime import UTC, datetime

import pytest

from campaign.models import Event
from campaign.play import campaigns, words
from tests.site.reading import form_in, inputs, submit, text


@pytest.fixture
def recap(cast):
    cast.do("end_session")
    return Event.objects.get(action="end_session")


def test_a_recaps_title_from_one_tab_keeps_its_text_from_another(cast, gm, recap):
    url = cast.url("reword", recap)
    stale = form_in(gm.get(url))
    submit(gm, url, text="We ran.")
    gm.post(url, stale | {"title": "The flight"})
    recap.refresh_from_db()
    assert (recap.title, recap.text) == ("The flight", "We ran.")


def test_settings_from_two_tabs_are_both_kept(cast, gm):
    url = cast.url("settings")
    stale = form_in(gm.get(url))
    submit(gm, url, pitch="A cold coast.", craving_dc=14)
    gm.post(url, stale | {"name": "Salt"} | inputs(feeling="on"))
    assert (cast.campaign.name, cast.campaign.pitch) == ("Salt", "A cold coast.")
    assert (cast.state.table.options.craving_dc, cast.state.table.options.feeling) == (14, True)


def test_two_biographies_are_both_shown_and_the_second_can_then_be_saved(cast, gm, ann):
    url = cast.url("character_words", cast.akra)
    stale = form_in(gm.get(url))
    submit(ann, url, biography="Born at sea.")
    refused = gm.post(url, stale | {"biography": "Found in a well.", "gm_notes": "The heir."})
    assert refused.status_code == 422
    assert all(s in text(refused) for s in ("Found in a well.", "is saved now Born at sea."))
    cast.akra.refresh_from_db()
    assert (cast.akra.biography, cast.akra.gm_notes) == ("Born at sea.", "")

    submit(ann, url, biography="Born in a storm.")
    again = gm.post(url, form_in(refused))
    assert "is saved now Born in a storm." in text(again)
    gm.post(url, form_in(again))
    cast.akra.refresh_from_db()
    assert (cast.akra.biography, cast.akra.gm_notes) == ("Found in a well.", "The heir.")


def test_an_edit_of_a_score_that_has_changed_meanwhile_shows_the_new_one_first(cast, gm):
    stale = form_in(gm.get(url := cast.url("character_action", cast.akra, "edit_sheet")))
    cast.do("edit_sheet", cast.akra, trauma=3)
    refused = gm.post(url, stale | inputs(trauma=1))
    assert ("is saved now 3" in text(refused), cast.readings()["trauma"]) == (True, 3)
    gm.post(url, form_in(refused))
    assert cast.readings()["trauma"] == 1


def test_the_same_save_twice_is_no_conflict(cast, gm):
    url = cast.url("settings")
    form = form_in(gm.get(url)) | {"pitch": "One.\r\nTwo. "} | inputs(craving_dc=14)
    assert [gm.post(url, form).status_code for _ in range(2)] == [302, 302]
    assert Event.objects.filter(action="set_options").count() == 1


def test_an_untouched_date_leaves_a_newer_one_and_a_changed_one_shows_it(cast, gm):
    def plan_for(day):
        when = datetime(2100, 1, day, 20, 0, 30, tzinfo=UTC)
        campaigns.describe(cast.viewer(), next_session_at=when)

    cast.gm.time_zone = "Europe/Berlin"
    cast.gm.save()
    plan_for(1)
    stale = form_in(gm.get(url := cast.url("next_session")))
    plan_for(8)
    assert gm.post(url, stale).status_code == 302
    refused = gm.post(url, stale | {"next_session_at": "2100-01-15 21:00"})
    assert "is saved now 2100-01-08 21:00" in text(refused)
    assert cast.campaign.next_session_at.day == 8


def test_withdrawing_asks_first_and_emptying_the_boxes_does_not_withdraw(cast, ann):
    [entry] = words.write(cast.viewer(cast.ann), words.Writing("I did not sleep."))
    asked = text(ann.get(cast.url("withdraw", entry)))
    assert all(s in asked for s in ("Withdraw these words?", "I did not sleep."))
    assert "withdraw them" in text(submit(ann, cast.url("reword", entry), text=""))
    entry.refresh_from_db()
    assert entry.text == "I did not sleep."
