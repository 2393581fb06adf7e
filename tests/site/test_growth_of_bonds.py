"""Many characters with many bonds cost little to whoever is not looking at them."""

import re

from campaign.exchange.campaign_file.exporting import export_campaign
from campaign.models import Bond, Event
from campaign.play import actions, letters
from campaign.play import pages as world
from campaign.visible import bonds as visible
from campaign.web.bonds import drawing, views
from campaign.web.events import forms
from mechanics.creation import Newcomer, bonds_from
from tests.site.reading import IN_DIALOG, quick, source, submit, text
from tests.site.test_growth import add_players, calls_to, link, queries


def newcomers(count, bonds, family="Kin"):
    return [
        Newcomer(
            name=f"{family} hero {n}",
            bonds=bonds_from({f"{family} {n}.{k}": 1 for k in range(bonds)}),
        )
        for n in range(count)
    ]


def test_pages_for_new_bonds_are_made_together(cast):
    def arrive(bonds, family):
        return queries(
            lambda: actions.create_characters(cast.viewer(), newcomers(2, bonds, family))
        )

    assert arrive(6, "Many") - arrive(1, "Few") == 2 * 5  # Each bond's own row is updated.
    made = Bond.objects.filter(name__startswith="Many", made_page=True)
    assert [bond.to_page.name for bond in made] == [bond.name for bond in made] != []


def test_characters_who_arrive_together_share_the_page_of_one_person(cast):
    twins = [Newcomer(name=name, bonds=bonds_from({"Old Nan": 1})) for name in ("Pia", "Tom")]
    actions.create_characters(cast.viewer(), twins)
    first, second = Bond.objects.filter(name="Old Nan").order_by("character__order")
    assert (first.to_page, first.made_page, second.made_page) == (second.to_page, True, False)


def test_an_export_makes_no_more_queries_for_more_pages(cast):
    def export():
        return queries(lambda: list(export_campaign(cast.viewer())))

    few = export()
    for number in range(5):
        world.create(cast.viewer(), world.NewPage(f"Pier {number}"))
    assert export() == few


def test_the_timeline_makes_no_more_queries_for_more_characters(cast, ann):
    def hurt_everyone():
        party = list(cast.campaign.characters.all())
        cast.do("threat", party, [2] * len(party), entry="seen_attack")
        return queries(lambda: ann.get(cast.url("timeline")))

    few = hurt_everyone()
    add_players(cast, 3)
    assert hurt_everyone() == few


def test_a_result_and_a_letter_look_up_only_the_bonds_that_they_show(cast, gm, monkeypatch):
    actions.create_characters(cast.viewer(), newcomers(2, 3))
    bond = Bond.objects.get(name="Kin 0.0")
    letters.send(cast.viewer(), letters.Letter(bond, "Hello", "Come home."))
    looked_up = calls_to(monkeypatch, visible, "person_of")
    url = cast.url("character_action", cast.akra, "threat")
    assert "Akra" in text(quick(gm, url, '{"entry": "corpse", "modifier": 20}', headers=IN_DIALOG))
    assert "Come home." in text(gm.get(cast.url("timeline")))
    assert {each.name for _, each in looked_up} == {bond.name}


def test_among_very_many_bonds_writing_offers_ones_own_and_the_one_named(cast, ann, monkeypatch):
    actions.create_characters(cast.viewer(), newcomers(1, 2))
    own = cast.akra.bonds.first()
    named, other = Bond.objects.filter(name__startswith="Kin ")
    url = f"{cast.url('write')}?about={named.id}"
    assert str(other.id) in source(ann.get(url))
    monkeypatch.setattr(forms, "MOST_BONDS_OFFERED", 2)
    form = source(ann.get(url))
    assert [str(each.id) in form for each in (own, named, other)] == [True, True, False]
    submit(ann, url, text="I saw them together.")
    assert Event.objects.get(text="I saw them together.").bond == named


def test_a_map_that_is_too_large_to_draw_is_listed_in_pages(cast, ann, monkeypatch):
    monkeypatch.setattr(views, "CHARACTERS_ON_A_PAGE", 3)
    actions.create_characters(cast.viewer(), newcomers(3, 1))
    url = cast.url("bond_map")
    assert not link(ann.get(url), "Next")
    monkeypatch.setattr(drawing, "MOST_DRAWN", 4)
    first = ann.get(url)
    second = ann.get(url + link(first, "Next"))
    listed = [re.findall(r"Kin (\d)\.0", text(each)) for each in (first, second)]
    assert listed == [["0"], ["1", "2"]]
