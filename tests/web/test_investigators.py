"""Investigators on the site: finding it, hidden SAN, and bringing a party in."""

from campaign.exchange.characters.parties import preview
from tests.cast import Browserless, Cast
from tests.exchange.files import exported, imported, party_in, table
from tests.site.reading import source, text


def test_a_newcomer_finds_a_game_under_the_one_that_they_play(cast):
    page = text(Browserless(cast.outsider).get("/campaigns/new/"))
    assert "If you play Call of Cthulhu Investigators SAN wears down" in page
    assert page.count("If you play Blades in the Dark") == 1


def test_hidden_san_keeps_the_dice_of_a_loss_from_players_even_in_a_copy(db):
    cast = Cast.assemble("investigators", {"hidden": True}, {"pow": 83})
    [event] = cast.do("sanity", cast.akra, [91, 4], loss="0/1d37", creature="Ghoul")
    gm, ann = Browserless(cast.gm), Browserless(cast.ann)
    secrets = ("1d37", "Ghoul", "SAN lost", "83 or under", "to 79", "Failure")
    told = text(gm.get(cast.url("event", event)))
    assert [each for each in secrets if each not in told] == []
    for url in (cast.url("event", event), cast.url("timeline"), cast.url("character", cast.akra)):
        page = text(ann.get(url))
        assert "Akra's nerve is tested." in page or "Akra makes a SAN test." in page
        assert [each for each in (*secrets, "Lost today") if each in page] == []
    for reader, found in ((gm, True), (ann, False)):
        page = source(reader.get(cast.url("timeline"), {"q": "SAN lost"}))
        assert (cast.url("event", event) in page) is found

    copy = imported(exported(cast.viewer()), cast.gm).campaign
    rolls = copy.events.get(action="sanity").rolls_for(veiled=True)
    assert [roll["label"] for roll in rolls] == ["SAN test"]


def test_someone_with_no_san_left_is_called_lost_and_not_retired(db):
    cast = Cast.assemble("investigators", sheet={"san": 2})
    cast.do("lose", cast.akra, points=2)
    page = text(Browserless(cast.bob).get(cast.url("campaign")))
    assert "No longer with the party" in page
    assert "Akra Lost" in page


def test_a_keepers_spreadsheet_is_read_by_its_own_headers():
    view = table("investigators")
    rows = "Name,Power,INT,Sanity,Cthulhu Mythos,Daily loss\nAda,60,75,48,7,7\n"
    [ada] = party_in(rows, view)
    readings = preview(ada, view).readings
    assert [readings[key] for key in ("san", "san_max", "day_limit")] == [48, 92, 11]


def test_the_banner_keeps_the_capitals_of_san(db):
    cast = Cast.assemble("investigators")
    cast.do("sanity", cast.akra, ask=True, loss="0/1")
    assert "asks for a roll (SAN test)" in text(Browserless(cast.ann).get(cast.url("rules")))
