"""Actions through their forms."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.models import Campaign, Event, User
from mechanics.creation import Newcomer
from tests.cast import Browserless, Cast
from tests.site.reading import (
    IN_DIALOG,
    button,
    form_in,
    inputs,
    odds,
    quick,
    source,
    submit,
    text,
)


def url(cast, action, who=None):
    return cast.url("character_action", who, action) if who else cast.url("action", action)


def answer_url(cast, who):
    prompt = who.prompts.order_by("order").first()
    return f"{url(cast, prompt.action, who)}?prompt={prompt.id}"


@pytest.mark.parametrize("headers", [None, IN_DIALOG])
def test_a_double_clicked_action_happens_once(cast, gm, headers):
    form = form_in(gm.get(url(cast, "threat"))) | inputs(entry="seen_attack")
    responses = [gm.post(url(cast, "threat"), form, headers=headers) for _ in range(2)]
    assert responses[0].status_code == responses[1].status_code < 400
    assert Event.objects.filter(action="threat").count() == 2  # One for each character.


def test_a_double_clicked_answer_shows_its_result_and_not_a_refusal(cast, ann):
    cast.do("threat", cast.akra, [1], entry="tortured")
    address = answer_url(cast, cast.akra)
    form = form_in(ann.get(address)) | inputs(response="freeze")
    ann.post(address, form, headers=IN_DIALOG)
    again = ann.post(address, form, headers=IN_DIALOG)
    assert again.status_code == 200
    assert "Akra freezes." in text(again)
    assert Event.objects.filter(action="snap_response").count() == 1


def test_one_form_sets_advantage_and_a_modifier_for_each_character(cast, gm):
    each = {f"{cast.akra.id}-roll": "advantage", f"{cast.bram.id}-modifier": "-2"}
    dice = {"die-0": "3", "die-1": "15", "die-2": "13"}
    result = text(
        submit(gm, url(cast, "threat"), IN_DIALOG, entry="corpse", how="type", **each, **dice)
    )
    assert [cast.readings(who)["trauma"] for who in (cast.akra, cast.bram)] == [5, 3]
    assert all(s in result for s in ("Advantage", "Modifier −2", "DC 12", "Trauma down 2", "typed"))


def test_typed_dice_are_asked_for_one_roll_at_a_time_and_nothing_is_saved_until_the_last(cast, gm):
    address = url(cast, "threat")
    first = submit(gm, address, entry="corpse", how="type")
    assert ("Akra: Stability save" in text(first), "Bram: Stab" in text(first)) == (True, False)
    second = gm.post(button(address, "type"), form_in(first) | {"die-0": "2"})
    assert "Bram: Stability save" in text(second)
    assert cast.readings()["trauma"] == 5
    gm.post(button(address, "type"), form_in(second) | {"die-1": "19"})
    assert cast.readings()["trauma"] == 3


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"die-0": "21"}, "A d20 shows 1 to 20, not 21."),
        ({"die-0": "ten"}, "A d20 shows 1 to 20, not ten."),
        ({"die-0": ""}, "Fill in every box"),
        ({"die-0": "5", "entry": "own"}, "Pick a threat from the catalogue"),
        ({"die-0": "5", "entry": "gone"}, "no longer available"),
        ({"die-0": "5", "modifier": "100"}, "less than or equal to 99"),
    ],
)
def test_bad_input_gets_a_message_in_place_with_the_input_kept(cast, gm, typed, message):
    form = {"entry": "corpse", "description": "Under the ice.", "how": "type"} | typed
    response = submit(gm, url(cast, "threat", cast.akra), IN_DIALOG, **form)
    assert response.status_code == 422
    assert message in text(response)
    kept = form_in(response)
    assert (kept["input-description"], kept["die-0"]) == (["Under the ice."], [typed["die-0"]])
    assert not Event.objects.filter(action="threat").exists()


def test_a_form_whose_prompt_is_gone_says_so_and_keeps_the_words(cast, ann):
    cast.do("threat", cast.akra, [1], entry="tortured")
    cast.do("snap_response", cast.akra, response="bury")
    cast.do("rest", cast.akra)
    address = answer_url(cast, cast.akra)
    form = form_in(ann.get(address)) | inputs(issues="absence+addiction", habit="Moon sugar")
    cast.do("long_term", cast.akra, issues=["srid"])
    response = ann.post(address, form)
    assert response.status_code == 422
    assert all(s in text(response) for s in ("already been answered", "Moon sugar"))


def test_a_stale_edit_changes_only_what_was_changed_on_it(cast, gm):
    form = form_in(gm.get(url(cast, "edit_sheet", cast.akra)))
    cast.do("threat", cast.akra, [1], entry="corpse")
    gm.post(url(cast, "edit_sheet", cast.akra), form | inputs(str="15"))
    assert cast.readings()["trauma"] == 3
    assert "Akra: Strength changes from 10 to 15." in text(gm.get(cast.url("timeline")))


def test_a_request_is_a_banner_on_any_page_of_its_player_until_it_is_rolled(cast, gm, ann, bob):
    submit(gm, url(cast, "threat", cast.akra), entry="corpse", description="A hand.", how="ask")
    for page in ("/accounts/", cast.url("rules")):
        assert "A hand." in text(ann.get(page))
        assert "A hand." not in text(bob.get(page))
    quick(ann, answer_url(cast, cast.akra))
    assert "A hand." not in text(ann.get(cast.url("rules")))
    roll = cast.akra.events.latest("seq")
    assert "rolled by the site" in text(ann.get(cast.url("scene_details", roll)))


def test_a_player_cannot_change_what_the_gm_asked_for(cast, ann):
    cast.do("threat", cast.akra, ask=True, entry="corpse")
    response = quick(ann, answer_url(cast, cast.akra), '{"modifier": 20}')
    assert (response.status_code, cast.readings()["owed"]) == (422, ["threat"])


@pytest.mark.parametrize("sent", ["", "7", "[1]", '"ab"', "[" * 100_000, '{"minutes": NaN}'])
def test_a_button_that_makes_no_sense_is_refused(cast, gm, sent):
    assert quick(gm, url(cast, "wait"), sent).status_code == 422


def test_a_snap_leads_straight_on_to_its_question(cast, ann):
    cast.do("threat", cast.akra, ask=True, entry="tortured")
    result = submit(ann, answer_url(cast, cast.akra), IN_DIALOG, how="type", **{"die-0": "1"})
    assert all(s in text(result) for s in ("nerve goes", "Blame a bond", "Freeze"))


def test_the_form_shows_exact_odds_for_each_ticked_character(cast, gm):
    cast.do("edit_sheet", cast.bram, trauma=2, cha=20)
    form = form_in(gm.get(url(cast, "threat"))) | inputs(entry="corpse")
    akra, bram = text(odds(gm, url(cast, "threat"), form)).split("Bram")
    assert all(s in akra for s in ("45% Success", "1.1 Stability lost", "0% Snap"))
    assert all(s in bram for s in ("70% Success", "0.6 Stability lost", "30% Snap"))
    assert not Event.objects.filter(action="threat").exists()


def test_everyone_means_the_players_characters_who_are_not_away(cast, gm):
    cast.add(Newcomer(name="Innkeeper", npc=True))
    cast.do("mark_away", cast.bram)
    assert form_in(gm.get(url(cast, "threat")))["characters"] == [str(cast.akra.id)]
    quick(gm, url(cast, "rest"))
    assert [event.character_name for event in Event.objects.filter(action="rest")] == ["Akra"]


def test_the_gm_sees_what_will_fall_due_before_the_clock_moves(cast, gm):
    cast.do("threat", cast.akra, [1], entry="tortured")
    cast.do("snap_response", cast.akra, response="bury")
    soon, later = (text(odds(gm, url(cast, "wait"), inputs(minutes_hours=h))) for h in (9, 10))
    assert "Nothing falls due" in soon
    assert "Akra: Take a long-term issue (week 1, day 1, 10:00)" in later


def test_the_clock_finds_no_fault_until_a_time_is_typed(cast, gm):
    assert text(odds(gm, url(cast, "wait"), {})).strip() == ""
    assert "must be from" in text(
        odds(gm, url(cast, "wait"), inputs(minutes_days=36_500, minutes_hours=1))
    )


def test_ending_a_game_session_sets_the_downtime_ticks_off_duty_and_moves_the_clock(db):
    cast = Cast.assemble("buried-secrets", sheet={"stress": 5})
    gm = Browserless(cast.gm)
    typed = {"title": "Raid", "activities": 2, "closing-off_duty": cast.akra.id, "passing_days": 3}
    submit(gm, url(cast, "end_session"), typed_dice="on", **typed)
    assert (cast.readings()["stress"], cast.readings()["activities"]) == (3, 0)
    assert (cast.campaign.clock, cast.campaign.downtime["typed_dice"]) == (3 * 24 * 60, True)
    assert "Bram: 2 activities" in text(gm.get(url(cast, "start_session")))


def test_a_cliffhanger_opens_no_downtime_whatever_else_the_form_holds(cast, gm):
    submit(gm, url(cast, "end_session"), cliffhanger="on", activities=3, passing_days=2)
    assert (cast.campaign.phase, cast.campaign.clock, cast.readings()["activities"]) == (
        "paused",
        0,
        0,
    )


def test_on_their_own_a_player_gets_the_gms_conditions_and_the_sites_dice(db):
    cast = Cast.assemble("willpower", sheet={"wp": 5})
    ann, address = Browserless(cast.ann), url(cast, "meditate", cast.akra)
    cast.do("end_session", comfort=1)
    assert "input-comfort" not in form_in(ann.get(address))
    assert quick(ann, address, '{"comfort": 3}').status_code == 422
    assert "the site rolls" in text(
        submit(ann, address, how="type", **{"die-0": "1", "die-1": "1"})
    )
    assert submit(ann, address, how="choose", **{"die-0": "Amazing"}).status_code == 403
    statuses = [quick(ann, address, once=tab).status_code for tab in "ab"]
    assert statuses == [302, 422]
    assert Event.objects.get(action="meditate").rolls[0]["modifiers"]


def test_six_hours_without_the_gm_pause_a_game_session_for_players(cast, ann):
    address = url(cast, "check", cast.akra)
    Campaign.objects.update(gm_active_at=timezone.now() - timedelta(hours=6))
    assert "has to wait for a game session" in text(ann.get(address))
    cast.do("wait", minutes=1)
    assert "input-dc" in form_in(ann.get(address))


def test_a_game_session_entered_afterwards_has_its_date_its_consequences_and_no_faces(cast, gm):
    cast.do("end_session")
    submit(gm, url(cast, "enter_later"), day="2026-03-14")
    submit(
        gm, url(cast, "threat", cast.akra), entry="tortured", how="choose", **{"die-0": "Failure"}
    )
    submit(gm, answer_url(cast, cast.akra), response="flight", how="choose", **{"die-0": "2"})
    assert (cast.readings()["trauma"], cast.readings()["state"]) == (0, "fleeing")
    timeline = gm.get(cast.url("timeline") + "?session=2")
    assert "14 Mar 2026, entered later" in text(timeline)
    assert 'class="die' not in source(timeline)

    cast.do("end_session")
    [afterwards] = cast.do("wait", minutes=1)
    assert not afterwards.entered_later


def test_an_archived_campaign_is_read_only_until_it_is_brought_back(cast, gm):
    gm.post(cast.url("archive"), {"archived": "yes"})
    assert "archived" in text(quick(gm, url(cast, "wait"), '{"minutes": 5}'))
    gm.post(cast.url("archive"), {"archived": "no"})
    quick(gm, url(cast, "wait"), '{"minutes": 5}')
    assert cast.campaign.clock == 5


@pytest.mark.parametrize(("how", "field"), [("quick", "inputs"), ("", "opened-input-level")])
@pytest.mark.parametrize("sent", ["[" * 5000, "9" * 5000, '{"\\ud800": 1}', "\0"], ids=range(4))
def test_a_damaged_hidden_field_is_refused(cast, gm, how, field, sent):
    response = gm.post(
        button(url(cast, "edit_sheet", cast.akra), how), {field: sent, **inputs(level=99)}
    )
    assert response.status_code == 422


@pytest.mark.parametrize("allowed", [False, True])
def test_typing_dice_in_downtime_is_offered_only_where_the_gm_allows_it(cast, ann, allowed):
    cast.do("end_session", typed_dice=allowed)
    cast.do("threat", cast.akra, ask=True, entry="corpse")
    assert ("Type my dice" in text(ann.get(cast.url("rules")))) is allowed
    assert ("die-0" in source(ann.get(button(url(cast, "threat", cast.akra), "type")))) is allowed


@pytest.mark.parametrize("zone", ["Pacific/Honolulu", "Pacific/Auckland"])
def test_a_game_session_entered_afterwards_has_the_same_date_in_far_zones(cast, ann, zone):
    User.objects.update(time_zone=zone)
    cast.do("enter_later", day="2026-03-14")
    assert "14 Mar 2026, entered later" in text(ann.get(cast.url("timeline")))


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31"])
def test_a_day_that_some_zone_could_not_show_is_refused(cast, gm, day):
    assert "from 1970 to 2200" in text(submit(gm, url(cast, "enter_later"), day=day))
