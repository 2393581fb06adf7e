"""Bonds point at someone, who can die or be lost."""

import re
from html import unescape

import pytest

from campaign.models import Bond, Page
from campaign.play import bonds, fates, pages, people, safety, undo
from mechanics.creation import Newcomer, bonds_from
from mechanics.errors import Refused
from mechanics.registry import RULESETS
from tests.cast import Browserless, Cast
from tests.exchange.files import exported, imported
from tests.site.reading import IN_DIALOG, form_in, inputs, odds, source, submit, text

LEFT_TO_THE_GM = {
    "madness": inputs(save="wis", dc=15, madness="short"),
    "stress-and-panic": inputs(save="sanity"),
    "stress-and-trauma": inputs(way="gain", points=1),
}
"""A game file names no threat for a loss, so nothing is made up for it."""


def page_called(cast, name="Mara"):
    return cast.campaign.pages.get(name=name)


def read(client, cast, name="Mara"):
    return text(client.get(cast.url("page", page_called(cast, name))))


def suggested(client, url):
    html = source(client.get(url))
    assert 'list="people"' in html
    return re.findall(r'<option value="([^"]*)" label', html)


def grief_links(response):
    return [unescape(url) for url in re.findall(r'href="([^"]*grief=[^"]*)"', source(response))]


def test_a_new_bond_makes_a_page_that_its_player_keeps_and_the_next_one_shares_it(cast, ann, bob):
    submit(bob, cast.url("character_action", cast.bram, "add_bond"), name="mara")
    assert cast.campaign.pages.count() == 1
    assert re.search("Bound to Mara.* Akra 4 · Healthy Bram.* 1 · Weak", read(bob, cast))
    edit = cast.url("edit_page", page_called(cast))
    assert (ann.get(edit).status_code, bob.get(edit).status_code) == (200, 403)


def test_two_characters_fathers_are_two_people(cast):
    cast.do("add_bond", [cast.akra, cast.bram], name="Their father")
    names = cast.campaign.pages.values_list("name", flat=True)
    assert set(names) == {"Mara", "Akra's father", "Bram's father"}


def test_forms_suggest_only_those_whom_the_viewer_may_see(cast, ann, gm):
    cast.add(Newcomer(name="Shade", hidden=True, bonds=bonds_from({"The paymaster": 3})))
    for url in (cast.url("new_character"), cast.url("character_action", cast.akra, "add_bond")):
        assert suggested(ann, url) == ["Akra", "Bram", "Mara"]
        assert suggested(gm, url) == ["Akra", "Bram", "Shade", "Mara", "The paymaster"]


@pytest.mark.parametrize("by", ["ann", "gm"])
def test_a_hidden_pages_name_gets_a_new_page_whoever_adds_the_bond(cast, ann, by):
    hidden = pages.create(cast.viewer(), pages.NewPage("Joss", text="A spy.", audience="gm"))
    cast.do("add_bond", cast.akra, by=getattr(cast, by), name="Joss")
    made = cast.akra.bonds.get(name="Joss").to_page
    assert made != hidden
    assert "Bound to Joss" in text(ann.get(cast.url("page", made)))


def test_a_full_world_stops_no_bond(cast, ann, monkeypatch):
    monkeypatch.setattr("campaign.world.limits.FOR_PLAYERS", pages.limits.Allowance(1, 10_000))
    cast.do("add_bond", cast.akra, by=cast.ann, name="Joss")
    assert cast.campaign.pages.count() == 1
    bond = cast.akra.bonds.get(name="Joss")
    assert "only a name so far" in text(ann.get(cast.url("bond", cast.akra, bond)))


def test_whoever_claims_a_character_keeps_the_pages_made_for_its_bonds(cast, bob):
    waiting = cast.add(Newcomer(name="Cy", bonds=bonds_from({"Joss": 3, "Mara": 2})))
    people.claim(cast.viewer(cast.bob), waiting)
    answers = [bob.get(cast.url("edit_page", page_called(cast, n))) for n in ("Joss", "Mara")]
    assert [each.status_code for each in answers] == [200, 403]


def test_a_bond_between_characters_shows_from_both_ends(cast, ann):
    cast.do("add_bond", cast.akra, name="Bram", strength=2)
    assert cast.campaign.pages.count() == 1
    assert re.search("Bound to Bram.* Akra 2 · Weak", text(ann.get(cast.bram.get_absolute_url())))


def test_undo_and_renaming_leave_a_bond_pointing_where_it_did(cast):
    [made] = cast.do("add_bond", cast.bram, name="Joss")
    bonds.point(cast.viewer(), cast.bram.bonds.get(), page_called(cast))
    [reversal] = undo.undo(cast.viewer(), made)
    undo.take_back(cast.viewer(), reversal)
    cast.do("edit_bond", cast.bram, bond=str(cast.bram.bonds.get().id), name="Her")
    assert cast.bram.bonds.get().to_page == page_called(cast)


def test_released_bonds_are_linked_in_a_click(cast, ann, gm):
    cast.do("add_bond", cast.bram, name="Mara")
    cast.do("add_bond", cast.bram, name="Joss")
    Bond.objects.update(to_page=None, made_page=False)
    Page.objects.update(deleted=True)
    assert "only names" not in text(ann.get(cast.url("bond_map")))
    for _ in range(2):
        gm.post(cast.url("link_bond_by_name", cast.akra, cast.akra.bonds.get()))
    assert "2 bonds are only names" in text(gm.get(cast.url("bond_map")))
    gm.post(cast.url("link_all_bonds"))
    standing = Page.objects.filter(deleted=False)
    assert {page.name: page.bonds.count() for page in standing} == {"Mara": 2, "Joss": 1}


def test_a_double_is_merged_once_confirmed_and_lends_its_name(cast, gm):
    cast.do("add_bond", cast.bram, name="Mara Venn")
    bond, mara = cast.bram.bonds.get(), page_called(cast)
    assert "Merge into Mara (Person)" in text(gm.get(cast.url("bond", cast.bram, bond)))
    url = cast.url("link_bond", cast.bram, bond)
    asked = gm.post(url, {"person": mara.id, "merge": "on"})
    assert "Merge Mara Venn into Mara?" in text(asked)
    assert not page_called(cast, "Mara Venn").deleted
    for _ in range(2):
        assert gm.post(url, form_in(asked)).status_code == 302
    assert re.search("Also called Mara Venn.* Akra .* Bram As “ ?Mara Venn", read(gm, cast))
    assert page_called(cast, "Mara Venn").deleted


@pytest.mark.parametrize(
    ("audience", "kept"),
    [("everyone", ("Tall.\n\nKind.", "A spy.")), ("gm", ("Tall.", "Kind.\n\nA spy."))],
)
def test_a_merge_keeps_both_texts_and_gives_neither_new_readers(cast, audience, kept):
    gm, mara = cast.viewer(), page_called(cast)
    pages.edit(gm, mara, {"text": "Tall."})
    people.write_about(gm, cast.bram, biography="Tall.")
    for someone in (mara, cast.bram):
        double = pages.NewPage("Venn", text="Kind.", gm_text="A spy.", audience=audience)
        bonds.merge(gm, pages.create(gm, double), someone)
        someone.refresh_from_db()
    assert (mara.text, mara.gm_text) == (cast.bram.biography, cast.bram.gm_notes) == kept


def test_a_player_cannot_merge_their_text_away_into_anothers_page(cast):
    bob = cast.viewer(cast.bob)
    double = pages.create(bob, pages.NewPage("Venn", text="Kind."))
    with pytest.raises(Refused, match="Only the GM can add"):
        bonds.merge(bob, double, page_called(cast))
    assert not page_called(cast, "Venn").deleted


def test_a_player_cannot_undo_the_gms_merge_into_a_hidden_page(cast, ann):
    spy, bond = (
        pages.create(cast.viewer(), pages.NewPage("Spy", audience="gm")),
        cast.akra.bonds.get(),
    )
    bonds.merge(cast.viewer(), page_called(cast), spy)
    assert "Link it" not in text(ann.get(cast.url("bond_map")))
    assert "Find or make" not in text(ann.get(cast.url("bond", cast.akra, bond)))
    ann.post(cast.url("link_all_bonds"))
    ann.post(cast.url("link_bond_by_name", cast.akra, bond))
    ann.post(cast.url("link_bond", cast.akra, bond), {"person": cast.bram.id})
    assert cast.akra.bonds.get().to_page == spy


def test_a_player_can_neither_link_to_a_hidden_page_nor_merge_anothers(cast, bob):
    hidden = pages.create(cast.viewer(), pages.NewPage("The spy", audience="gm"))
    cast.do("add_bond", cast.bram, name="Mara")
    url = cast.url("link_bond", cast.bram, cast.bram.bonds.get())
    assert bob.post(url, {"person": hidden.id}).status_code == 422
    bob.post(url, {"person": cast.akra.id, "merge": "on"})
    assert cast.bram.bonds.get().to_character == cast.akra
    assert not page_called(cast).deleted


def test_a_persons_page_tells_when_they_were_blamed_and_tended(cast, bob):
    cast.do("add_bond", cast.akra, name="Joss")
    cast.do("threat", cast.akra, [2], aspect="detachment", level="omega")
    cast.do("snap_response", cast.akra, response="blame")
    cast.do("blame", cast.akra, [1], bond="Mara")
    cast.do("end_session", activities=2)
    cast.do("tend_bond", cast.akra, bond="Mara")
    cast.do("tend_bond", cast.akra, bond="Joss")
    told = read(bob, cast)
    assert re.findall("(Tended|Blamed|Bond made) ·", told) == ["Tended", "Blamed", "Bond made"]


def test_only_the_supporter_of_the_day_was_leaned_on(db):
    cast = Cast.assemble("buried-secrets", sheet={"supporter": "Odile"})
    gm = Browserless(cast.gm)
    cast.do("end_session", activities=4)
    for supporter in ("Odile", "Odile", "Pim"):
        cast.do("edit_sheet", cast.akra, stress=8, supporter=supporter)
        cast.do("seek_stability", cast.akra, dice=None)
    counts = [read(gm, cast, name).count("Leaned on ·") for name in ("Odile", "Pim", "Mara")]
    assert counts == [2, 1, 0]
    fates.mark(cast.viewer(), page_called(cast, "Pim"), "lost")
    assert "Pim is lost." in text(gm.get(cast.url("character_action", cast.akra, "seek_stability")))


def test_counsel_from_a_bonded_character_is_leaning_on_them(db):
    cast = Cast.assemble("willpower")
    cast.do("edit_sheet", cast.bram, psychology=12)
    cast.do("add_bond", cast.akra, name="Bram")
    cast.do("counsel", cast.akra, dice=None, helper=str(cast.bram.id))
    url = cast.url("bond", cast.akra, cast.akra.bonds.get(name="Bram"))
    assert "Leaned on ·" in text(Browserless(cast.ann).get(url))


def test_a_death_is_one_event_and_warns_before_tending_until_it_is_taken_back(cast, gm, ann):
    url = cast.url("mark_fate", page_called(cast))
    form = form_in(gm.get(url)) | {"fate": "dead", "text": "A fever."}
    assert [gm.post(url, form).status_code for _ in range(2)] == [302, 302]
    assert text(ann.get(cast.url("timeline"))).count("Mara is dead.") == 1
    assert not grief_links(ann.get(cast.url("page", page_called(cast))))
    cast.do("end_session")
    tend = cast.url("character_action", cast.akra, "tend_bond")
    assert "Mara is dead." in text(odds(ann, tend, inputs(bond="Mara")))
    assert "Mara Mara is dead." in text(ann.get("/"))
    submit(gm, url, fate="back")
    assert "dead" not in text(odds(ann, tend, inputs(bond="Mara")))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_game_offers_a_threat_for_just_those_who_are_bound(db, ruleset):
    cast = Cast.assemble(ruleset)
    gm, mara = Browserless(cast.gm), page_called(cast)
    assert not grief_links(gm.get(cast.url("page", mara)))
    fates.mark(cast.viewer(), mara, "dead")
    form = gm.get(grief_links(gm.get(cast.url("page", mara)))[0])
    address = re.search(r'action="([^"]*/actions/[^"]*)"', source(form))[1]
    before = cast.campaign.last_seq
    given, chosen = form_in(form), LEFT_TO_THE_GM.get(ruleset, {})
    assert not any(any(given.get(name, ())) for name in chosen)
    assert gm.post(address, given | chosen, headers=IN_DIALOG).status_code in (200, 204)
    assert {each.character for each in cast.campaign.events.filter(seq__gt=before)} == {cast.akra}


def test_a_characters_death_offers_the_threats_that_are_not_ruled_out(cast, gm):
    cast.do("add_bond", cast.akra, name="Bram")
    cast.do("leave_play", cast.bram, fate="dead")
    safety.rule_out(cast.viewer(), ["loved_body"])
    sheet = gm.get(cast.bram.get_absolute_url())
    assert (len(grief_links(sheet)), "Threat: They were there" in text(sheet)) == (1, True)


def test_a_copy_keeps_whom_bonds_point_at_and_who_is_dead(cast):
    cast.do("add_bond", cast.bram, name="Akra")
    fates.mark(cast.viewer(), page_called(cast), "dead")
    copy = imported(exported(cast.viewer()), cast.gm).campaign
    to_mara, to_akra = copy.bonds.order_by("character__order")
    assert (to_mara.to_page, to_mara.to_page.fate) == (copy.pages.get(), "dead")
    assert to_akra.to_character == copy.characters.get(name="Akra")


def test_the_demo_has_someone_dead_whom_two_characters_loved(demo_gms):
    gm = demo_gms[0]
    page = Browserless(gm.membership.user).get(
        gm.campaign.pages.get(fate="dead").get_absolute_url()
    )
    assert re.search("Bound to Old Joss.* Bram Okonkwo .* Tamsin .* They were there", text(page))
