"""People's own words on any action, at the time or afterwards."""

import pytest
from django.core.management import call_command

from campaign.models import Campaign, Event
from campaign.play import words
from campaign.visible import timeline
from tests.api.bot import Bot, answer, detail
from tests.site.reading import submit, text


def newest(cast, user=None):
    return timeline.lately(cast.viewer(user), 1)[0]


def test_a_player_says_what_happened_as_they_act(cast, ann, bob):
    cast.do("threat", cast.akra, [1], entry="corpse")
    cast.do("end_session")
    url = cast.url("character_action", cast.akra, "recuperate")
    submit(ann, url, trauma=2, what_happened="A week at the mill.")
    assert newest(cast).texts == ["A week at the mill."]
    assert "A week at the mill." in text(bob.get(cast.url("chronicle")))


def test_words_added_afterwards_join_the_scene_and_bring_it_into_the_book(cast, gm, ann, bob):
    akras, _ = cast.do("threat", [cast.akra, cast.bram], [20, 20], entry="corpse")
    cast.do("end_session")
    cast.do("start_session")
    submit(ann, cast.url("give_account", akras), text="I knew him.")
    submit(gm, cast.url("give_account", akras), text="It was the ferryman.")
    Event.objects.update(led_from=None)
    call_command("reindex")
    told = [(each.event.text, each.signature) for each in newest(cast, cast.bob).accounts]
    assert told == [("I knew him.", "Akra"), ("It was the ferryman.", "")]
    for page in (cast.url("timeline"), cast.url("recap", 1), cast.url("chronicle")):
        assert "I knew him. — Akra It was the ferryman." in text(bob.get(page))
    assert "I knew him" not in text(bob.get(cast.url("recap", 2)))


def test_a_players_words_on_a_private_roll_stay_private_when_it_is_revealed(cast, ann, bob):
    [roll] = cast.do("threat", cast.akra, [20], entry="corpse", audience="player")
    submit(ann, cast.url("give_account", roll), text="I knew him.")
    words.reveal(cast.viewer(), roll)
    assert ["I knew him" in text(each.get(cast.url("timeline"))) for each in (ann, bob)] == [1, 0]


def test_the_words_of_a_secret_request_are_kept_from_its_player(cast, gm, ann):
    url = cast.url("character_action", cast.akra, "check")
    submit(gm, url, how="ask", ability="str", dc=9, audience="gm", what_happened="A trap.")
    assert ["A trap." in text(each.get(cast.url("timeline"))) for each in (gm, ann)] == [1, 0]


def test_the_api_plays_a_scene_for_several_characters_with_dice_in_their_order(cast):
    ids = [str(cast.bram.id), str(cast.akra.id)]
    body = {"characters": ids, "with": {"entry": "corpse"}, "dice": [1, 20], "text": "A hand."}
    done = answer(Bot(cast.gm).post(f"/campaigns/{cast.campaign_id}/actions/threat", body))
    assert [event["character_name"] for event in done["events"]] == ["Bram", "Akra"]
    assert [cast.readings(who)["trauma"] for who in (cast.bram, cast.akra)] == [3, 5]
    assert newest(cast).texts == ["A hand."]


@pytest.mark.parametrize(
    ("action", "who", "reason"),
    [
        ("edit_sheet", ["akra"], "not for several"),
        ("wait", ["akra"], "not for several"),
        ("rest", [], "at least one"),
        ("rest", ["akra", "akra"], "only once"),
        ("rest", ["akra", "campaign"], "has no character"),
    ],
)
def test_the_api_refuses_a_party_that_makes_no_sense(cast, action, who, reason):
    body, before = {"characters": [str(getattr(cast, n).id) for n in who]}, Event.objects.count()
    response = Bot(cast.gm).post(f"/campaigns/{cast.campaign_id}/actions/{action}", body)
    assert reason in detail(response, 422)
    assert Event.objects.count() == before


def test_a_campaign_can_begin_before_its_first_game_session(cast, gm):
    submit(gm, "/campaigns/new/", name="Prelude", ruleset="bright-future", not_begun="on")
    cast.campaign_id = Campaign.objects.get(name="Prelude").id
    submit(gm, cast.url("new_character"), name="Cleo")
    assert "Start game session 1" in text(gm.get(cast.url("screen")))
    submit(gm, cast.url("action", "start_session"))
    told = text(gm.get(cast.url("timeline")))
    assert told.index("Game session 1") < told.index("Before the first") < told.rindex("Cleo joins")
