"""Pages, their versions and their links go out in the campaign file and come back."""

import json

import pytest
from django.urls import reverse

from campaign.models import Campaign
from campaign.models.pages import PAGE_TEXT_LIMIT
from campaign.play import earlier_players, pages, people, showing
from campaign.play.pages import NewPage
from campaign.visible import links
from campaign.visible import pages as visible
from campaign.visible.viewer import viewer_of
from campaign.world import limits
from mechanics.errors import Refused
from tests.cast import narrate
from tests.exchange.files import as_file, exported, imported
from tests.site.reading import text as text_of


@pytest.fixture
def world(cast):
    gm = cast.viewer()
    mill = pages.create(gm, NewPage("Mill", "place", text="[[Akra]] [[Nobody]]", gm_text="[[Map]]"))
    narrate(cast, "Smoke over the [[Mill]].")
    pages.edit(gm, mill, {"name": "Ruin"})
    pages.create(gm, NewPage("Mill", "place", text="Built anew."))
    showing.show(gm, pages.create(gm, NewPage("Map", "handout", audience="gm")), [cast.ann.id])
    pages.create(cast.viewer(cast.ann), NewPage("Diary", "thing", audience="gm"))
    pages.delete(gm, pages.create(gm, NewPage("Gone")))
    return cast


def names(viewer):
    return [page.name for page in visible.by_name(visible.pages(viewer))]


def test_a_copy_exports_the_same_and_its_links_still_lead_to_a_renamed_page(world):
    file = exported(world.viewer())
    gm = imported(file, world.outsider)
    assert exported(gm) == file
    ruin, mill = (gm.campaign.pages.get(name=name) for name in ("Ruin", "Mill"))
    assert [each.text for each in links.events_mentioning(gm, ruin)] == ["Smoke over the [[Mill]]."]
    assert not links.events_mentioning(gm, mill)
    assert [each.name for each in visible.versions(gm, ruin)] == ["Ruin", "Mill"]
    assert [each.name for each in visible.deleted(gm)] == ["Gone"]
    pages.create(gm, NewPage("Nobody"))
    assert {each.name for each in links.from_page(gm, ruin)} == {"Akra", "Map", "Nobody"}


def test_a_player_who_reclaims_their_character_gets_their_pages_back(world):
    copy = imported(exported(world.viewer()), world.gm).campaign
    ann = people.add_member(world.ann, copy)
    assert names(ann) == ["Mara", "Mill", "Ruin"]
    akra = copy.characters.get(name="Akra")
    people.claim(ann, akra)
    assert names(ann) == ["Mara", "Mill", "Ruin"]
    earlier_players.identify(viewer_of(world.gm, copy.id), akra, ann.user_id, is_the_same=True)
    assert names(ann) == ["Diary", "Map", "Mara", "Mill", "Ruin"]
    assert visible.may_edit(ann, copy.pages.get(name="Diary"))


def test_the_largest_page_comes_back(cast):
    text = "🙂" * PAGE_TEXT_LIMIT
    pages.create(cast.viewer(), NewPage("Smiles", text=text, gm_text=text))
    page = imported(exported(cast.viewer()), cast.gm).campaign.pages.get(name="Smiles")
    assert page.text == page.gm_text == text


@pytest.mark.parametrize(
    ("section", "damage", "reason"),
    [
        ("pages", {"audience": "nobody"}, "page 1 .audience"),
        ("pages", {"keeper_character": "f" * 8 + "-ffff" * 3 + "-" + "f" * 12}, "does not have"),
        ("page_versions", {"name": " "}, "versions of its pages"),
        ("links", {"in_event": 999}, "its links"),
        ("links", {"in_scene": 1}, "its links"),
        ("links", {"in_vision": 1}, "its links"),
        ("links", {"page": None, "character": None}, "its links"),
    ],
)
def test_a_damaged_world_is_refused_and_leaves_nothing(world, section, damage, reason):
    file = json.loads(exported(world.viewer()))
    file[section][0] |= damage
    with pytest.raises(Refused, match=reason):
        imported(json.dumps(file), world.gm)
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize(
    ("for_gms", "for_players", "reason"),
    [(0, 1, "the GM's pages and"), (1, 0, "the players' pages and"), (0, 0, "the pages hold")],
)
def test_an_upload_keeps_to_the_worlds_limits_and_the_hosts_import_need_not(
    world, gm, monkeypatch, for_gms, for_players, reason
):
    file = exported(world.viewer())
    monkeypatch.setattr(limits, "FOR_GMS", limits.Allowance(99, for_gms))
    monkeypatch.setattr(limits, "FOR_PLAYERS", limits.Allowance(99, for_players))
    assert reason in text_of(gm.post(reverse("import_campaign"), {"file": as_file(file)}))
    assert Campaign.objects.count() == 1
    assert imported(file, world.gm).campaign.pages.count() == world.campaign.pages.count()
