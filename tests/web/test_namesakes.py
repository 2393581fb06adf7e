"""Two campaigns or characters of one name are told apart on the page, and keep their names."""

from campaign.play import actions, people
from campaign.web.shared.forms.inputs import GAME
from mechanics.actions import Command
from mechanics.creation import Newcomer
from tests.api.bot import Bot, answer
from tests.exchange.files import downloaded, exported, imported
from tests.site.reading import form_in, submit, text


def test_a_banner_says_which_of_two_campaigns_of_one_name_it_rolls_in(cast, ann):
    copy = imported(exported(cast.viewer()), cast.gm)
    akra = copy.campaign.characters.get(name="Akra")
    people.claim(people.add_member(cast.ann, copy.campaign), akra)
    actions.perform(copy, [Command("threat", str(akra.id), {"entry": "corpse"}, ask=True)])
    in_the_original = text(ann.get(cast.url("rules")))
    assert "Rules · The Test (#1) · Frayed" in in_the_original
    assert "The Test (#2) Akra: the GM asks for a roll" in in_the_original
    assert all(f"The Test (#{number})" in text(ann.get("/")) for number in (1, 2))
    assert copy.campaign.name == "The Test"


def test_someone_in_only_one_of_them_sees_its_plain_name(cast, bob):
    imported(exported(cast.viewer()), cast.gm)
    assert "The Test (" not in text(bob.get("/"))


def test_every_list_tells_two_characters_of_one_name_apart(cast, gm):
    twin = cast.add(Newcomer(name="akra"), cast.bob)
    guards = [cast.add(Newcomer(name="Guard", npc=True)) for _ in range(2)]
    cast.do("threat", [cast.akra, twin, *guards], [20] * 4, entry="corpse")
    lists = ("campaign", "screen", "timeline", "write")
    for url in (*map(cast.url, lists), cast.url("action", "threat")):
        page = text(gm.get(url))
        for label in ("Akra (Ann)", "akra (Bob)", "Guard (NPC #1)", "Guard (NPC #2)"):
            assert label in page, url
        assert "Bram (" not in page


def test_a_hidden_namesake_changes_nothing_for_a_player(cast, gm, ann):
    pages = (cast.url("campaign"), cast.url("timeline"), cast.url("character", cast.akra))
    ann.get(cast.url("timeline"))
    before = [text(ann.get(url)) for url in pages]
    cast.add(Newcomer(name="Akra", hidden=True))
    assert [text(ann.get(url)) for url in pages] == before
    assert "Akra (hidden NPC)" in text(gm.get(cast.url("campaign")))


def test_the_rename_form_the_api_and_downloads_have_the_stored_names(cast, gm, ann):
    cast.add(Newcomer(name="Akra"), cast.bob)
    rename = cast.url("character_action", cast.akra, "edit_profile")
    assert form_in(gm.get(rename))[f"{GAME}name"] == ["Akra"]
    submit(gm, rename, activities=1)
    listed = answer(Bot(cast.gm).get(f"/campaigns/{cast.campaign_id}/characters"))
    assert [each["name"] for each in listed] == ["Akra", "Bram", "Akra"]
    for name in ("export", "timeline_csv", "timeline_markdown"):
        assert "(Ann" not in downloaded(ann, cast.url(name))


def test_a_namesakes_loss_can_be_struck_and_put_back(cast, gm):
    cast.add(Newcomer(name="Akra"), cast.bob)
    whole = cast.readings()["trauma"]
    [loss] = cast.do("threat", cast.akra, [1], aspect="trauma", level="1")
    assert cast.readings()["trauma"] < whole
    submit(gm, cast.url("strike", loss), reason="The wrong Akra.")
    assert cast.readings()["trauma"] == whole
