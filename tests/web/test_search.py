"""Finding events and characters from the timeline."""

from random import Random

import pytest

from campaign.models import Character
from campaign.play import words
from campaign.text import searching
from campaign.visible import timeline
from mechanics.creation import Newcomer
from tests.cast import Browserless, Cast, narrate
from tests.site.reading import text


def search(cast, client, wanted):
    return text(client.get(cast.url("timeline"), {"q": wanted}))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Zoe", "Zoë"),
        ("Zoe\u0308", "ZOË"),
        ("D'Arcy", "D’Arcy"),
        ("darcy", "D´Arcy"),
        ("Jean-Luc", "Jean–Luc"),
        ("Lodz Soren Aelfric", "Łódź Søren Ælfric"),
        ("istanbul isik", "İSTANBUL ışık"),
        ("ΟΔΥΣΣΕΥΣ", "Οδυσσεύς"),
        ("елка", "Ёлка"),
        ("שלום", "שָׁלוֹם"),
        ("احمد 3", "أَحْمـد ٣"),
        ("ｶﾞﾗｽ", "ガラス"),
        ("❤", "❤️"),
    ],
)
def test_case_accents_and_punctuation_make_no_difference(one, other):
    assert searching.has_all(searching.terms(one), other)
    assert searching.has_all(searching.terms(other), one)


@pytest.mark.parametrize(
    ("wanted", "written"),
    [("カラス", "ガラス"), ("deng", "灯"), ("skull", "💀"), ("하", "한"), ("कम", "काम")],
)
def test_different_words_stay_different(wanted, written):
    assert not searching.has_all(searching.terms(wanted), written)


def test_words_in_quotes_are_found_only_together(cast, ann):
    narrate(cast, "We met *Red* Tam, and Zoë.")
    narrate(cast, "Tam turned red.")
    for wanted, found in (
        ('"Red Tam"', [True, False]),
        ("“red tam” zoe", [True, False]),
        ('"red tam', [True, True]),
        ('""', [False, False]),
    ):
        page = search(cast, ann, wanted)
        assert ["We met" in page, "turned" in page] == found


def test_an_event_is_found_by_all_that_it_shows(cast, ann):
    [snap] = cast.do("threat", cast.akra, [1], entry="tortured")
    words.write(cast.viewer(cast.bob), words.Writing("I worry.", character=cast.akra))
    for wanted in ('"something breaks"', f'"{snap.rolls[0]["label"]}"', "gwen"):
        page = search(cast, ann, wanted)
        assert ("nerve goes" in page, "I worry." in page) == (True, False)
    assert "I worry." in search(cast, ann, "bob akra")


def test_a_hidden_outcome_cannot_be_searched_for(db):
    cast = Cast.assemble(options={"hidden": True})
    [save] = cast.do("threat", cast.akra, [20], entry="corpse", description="A body.")
    for user, finds in ((cast.gm, True), (cast.ann, False)):
        client = Browserless(user)
        assert "A body." in search(cast, client, "body")
        assert ("A body." in search(cast, client, save.rolls[0]["outcome"])) == finds


def test_biographies_are_searched_but_a_player_finds_no_secret(cast, gm, ann):
    spy = cast.add(Newcomer(name="Vesna", npc=True, hidden=True))
    Character.objects.filter(id=spy.id).update(biography="Born in Kraków too.")
    Character.objects.filter(id=cast.bram.id).update(
        biography="A smith. He left Kraków young.", gm_notes="Secretly a cultist."
    )
    found = search(cast, ann, "krakow")
    assert "Bram He left Kraków young." in found
    assert "Vesna" not in found
    assert "Nothing matches" in search(cast, ann, "cultist")
    assert "Vesna Born in Kraków too." in search(cast, gm, "krakow")
    assert "Bram The GM's notes Secretly a cultist." in search(cast, gm, "cultist")


def test_passing_over_blocks_loses_nothing(cast, monkeypatch):
    monkeypatch.setattr("campaign.store.search_blocks._EVENTS", 4)
    random, vocabulary = Random(3), ["fog", "foghorn", "pier", "rope", "tide", "wreck", "灯台"]

    def sentence():
        return " ".join(random.sample(vocabulary, 2))

    events = [narrate(cast, sentence()) for _ in range(30)]
    for event in random.sample(events, 10):
        words.reword(cast.viewer(), event, "", sentence())
    for wanted in (*vocabulary, "horn", "灯", "pier rope", '"tide wreck"', '"og pi"', "zeppelin"):
        found, cursor = [], None
        while not found or cursor:
            filters = timeline.Filters(search=wanted)
            page, cursor = timeline.page(cast.viewer(), filters, before=cursor, size=3)
            found.append([each.id for each in page])
        having = cast.campaign.events.filter(kind="writing").order_by("-seq")
        terms = searching.terms(wanted)
        assert [id for page in found for id in page] == [
            each.id for each in having if searching.has_all(terms, each.text)
        ], wanted


def test_a_renamed_character_is_found_by_each_name_in_all_their_events(cast, ann):
    cast.do("threat", cast.akra, [20], entry="corpse", description="The well.")
    cast.do("edit_profile", cast.akra, name="Ysolde")
    cast.do("threat", cast.akra, [20], entry="corpse", description="The loft.")
    cast.do("threat", cast.bram, [20], entry="corpse", description="The yard.")
    for wanted, found in (
        ("ysolde", [True, True, False]),
        ("akra", [True, True, False]),
        ("ysolde well", [True, False, False]),
    ):
        page = search(cast, ann, wanted)
        assert [f"The {place}." in page for place in ("well", "loft", "yard")] == found


def test_a_name_that_an_npc_bore_in_secret_finds_nothing_for_a_player(cast, gm, ann):
    spy = cast.add(Newcomer(name="Traitor", npc=True, hidden=True))
    cast.do("edit_profile", spy, name="Vesna")
    cast.do("edit_profile", spy, hidden=False)
    cast.do("threat", spy, [20], entry="corpse", description="The well.")
    assert "The well." in search(cast, ann, "vesna")
    assert "Nothing matches" in search(cast, ann, "traitor")
    assert "The well." in search(cast, gm, "traitor")


@pytest.mark.parametrize(("audience", "finds"), [("everyone", True), ("gm", False)])
def test_words_are_found_across_the_events_of_a_scene_that_may_be_read(cast, ann, audience, finds):
    cast.do("threat", cast.akra, [1], entry="tortured", description="A cellar.", audience=audience)
    cast.do("snap_response", cast.akra, response="blame", by=cast.ann)
    cast.do("blame", cast.akra, [2], bond="Mara", by=cast.ann)
    cast.do("rest", cast.akra)
    cast.do("long_term", cast.akra, issues=["addiction"], habit="Dice", by=cast.ann)
    narrate(cast, "A lighthouse.")
    for wanted in ("cellar mara", "mara addiction"):
        assert ("Nothing matches" not in search(cast, ann, wanted)) == finds
    assert "Nothing matches" in search(cast, ann, "mara lighthouse")
