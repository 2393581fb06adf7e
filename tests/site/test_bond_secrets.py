"""Paired campaigns that differ only in hidden people, their bonds and their fates."""

import pytest
from django.utils import timezone

from campaign.play import bonds, fates, pages
from mechanics.creation import Newcomer, bonds_from
from tests.cast import Browserless, Cast, rolled_back
from tests.discord.overheard import Overheard
from tests.site.reading import crawl, source
from tests.site.test_secrets import NOW, anonymised


def keep_secrets(cast):
    gm = cast.viewer()
    known = {"Mara": 2, "Akra": 3, "Joss": 4, "Zeppelin pilot": 5}
    shade = cast.add(Newcomer(name="Shade", hidden=True, bonds=bonds_from(known)))
    pilot = cast.campaign.pages.get(name="Zeppelin pilot")
    bonds.point(gm, cast.akra.bonds.get(name="The stranger"), pilot)
    bonds.point(gm, cast.bram.bonds.get(name="A voice"), shade)
    fates.mark(gm, pilot, "dead", "The zeppelin burns.")
    cast.do("leave_play", shade, fate="dead")


def fetched_by_ann_and_the_gm(secrets):
    with rolled_back():
        cast = Cast.assemble()
        ann, discord = Browserless(cast.ann), Overheard(cast)
        for character, name in ((cast.akra, "The stranger"), (cast.bram, "A voice")):
            cast.do("add_bond", character, name=name)
            pages.delete(cast.viewer(), cast.campaign.pages.get(name=name))
        if secrets:
            keep_secrets(cast)
        poll = source(ann.get("/poll/"))
        cast.do("add_bond", cast.akra, by=cast.ann, name="Joss")
        cast.do("add_bond", cast.bram, name="Shade")
        cast.do("end_session")
        cast.do("start_session")
        fates.mark(cast.viewer(), cast.campaign.pages.get(name="Mara"), "lost")
        cast.do("end_session")
        hers = {url: html for url, (_, html) in crawl(ann, skip=("/accounts/",)).items()}
        maps = [f"{cast.url('bond_map')}?session={number}" for number in (1, 2)]
        hers |= {url: source(ann.get(url)) for url in maps} | {"poll": poll}
        hers["Discord"] = discord.in_words()
        gms = source(Browserless(cast.gm).get(cast.url("bond_map")))
    return anonymised(hers), gms


@pytest.mark.exhaustive
def test_a_player_cannot_tell_two_webs_of_bonds_apart_by_their_secrets(db, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: NOW)
    (ann, gm), (other_ann, other_gm) = map(fetched_by_ann_and_the_gm, (True, False))
    assert list(ann) == list(other_ann)
    for url, content in ann.items():
        assert content == other_ann[url], url
    assert all(
        shown in str(ann)
        for shown in ("<datalist", 'class="thread', "Who is Mara", "The GM can link it")
    )
    assert ("Zeppelin pilot" in gm, "Zeppelin pilot" in other_gm) == (True, False)
