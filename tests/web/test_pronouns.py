"""Pronouns: where they are given, and where the history uses them."""

from io import BytesIO

import pytest

from campaign.exchange.characters.parties import read_characters
from campaign.models import Character
from campaign.visible.known import known_to
from mechanics.errors import Refused
from mechanics.formats.foundry import FoundryActor
from tests.api.bot import Bot, answer, detail
from tests.cast import Browserless, Cast
from tests.site.reading import submit, text


def test_a_new_characters_pronouns_are_on_the_sheet(cast, ann):
    submit(ann, cast.url("new_character"), name="Cora", pronouns="xe/xem/xyr")
    cora = Character.objects.get(name="Cora")
    assert "Cora xe/xem/xyr" in text(ann.get(cast.url("character", cora)))


def test_changing_pronouns_retells_the_past_and_search_follows(cast, ann):
    cast.do("threat", cast.akra, [1], aspect="trauma", level="omega")
    assert "Akra's nerve goes, and they snap " in text(ann.get(cast.url("timeline")))
    submit(ann, cast.url("character_words", cast.akra), pronouns="she/her")
    for url in (cast.url("timeline") + "?q=she+snaps", cast.url("chart", cast.akra)):
        assert "nerve goes, and she snaps" in text(ann.get(url))


def test_a_spreadsheet_gives_pronouns_and_is_told_when_they_are_too_long(cast):
    view = known_to(cast.viewer()).view
    party, _ = read_characters(BytesIO(b"Name,Pronouns\nCora,she/her\nDov,-"), view)
    assert [each.newcomer.pronouns for each in party] == ["she/her", ""]
    with pytest.raises(Refused, match=r"column “Pronouns”.*40 characters"):
        read_characters(BytesIO(b"Name,Pronouns\nCora," + b"x" * 41), view)


@pytest.mark.parametrize(
    ("gender", "pronouns"), [("Woman (she/they)", "she/they"), ("Female", ""), ("n/a", "")]
)
def test_a_foundry_actor_has_only_the_pronouns_that_were_written_down(gender, pronouns):
    assert FoundryActor({"system": {"details": {"gender": gender}}}).pronouns == pronouns


def test_the_party_page_says_in_a_sentence_what_is_awaited(cast, ann):
    cast.do("threat", cast.bram, [1], aspect="trauma", level="omega")
    assert "Bram has yet to respond to the snap." in text(ann.get(cast.url("campaign")))


def test_the_api_takes_pronouns_and_tells_each_event_with_them(cast):
    bot, path = Bot(cast.gm), f"/campaigns/{cast.viewer().campaign.id}/characters"
    made = answer(bot.post(path, {"name": "Dov", "pronouns": "he/him"}))
    assert made["pronouns"] == "he/him"
    step = {"with": {"aspect": "trauma", "level": "1"}, "dice": [20]}
    [event] = answer(bot.post(f"/characters/{made['id']}/actions/threat", step))["events"]
    assert event["sentences"] == ["Dov faces a threat (Trauma, level 1).", "He holds steady."]
    assert "40 characters" in detail(bot.post(path, {"name": "Eli", "pronouns": "x" * 41}), 422)


def test_a_scene_is_found_by_its_heading(db):
    cast = Cast.assemble("buried-secrets")
    cast.do("take_stress", cast.akra, points=1)
    assert "stress up 1" in text(
        Browserless(cast.ann).get(cast.url("timeline") + "?q=strain+tells")
    )
