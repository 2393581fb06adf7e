from uuid import uuid4

import pytest

from campaign.play import adventures, clues, pages, people, planning, scratch_pad, undo
from campaign.visible.pins import MOST_PINS
from mechanics.creation import Newcomer
from mechanics.registry import RULESETS
from tests.cast import Browserless, Cast, narrate
from tests.exchange.files import exported, imported
from tests.site.reading import source, text
from tests.site.test_text_stays_text import NASTY, assert_inert
from tests.web.test_triggers import afflict

IN_PANEL = {"HX-Request": "true", "HX-Target": "panel-content"}


def panel(cast, **query):
    return Browserless(cast.gm).get(cast.url("screen"), query, headers=IN_PANEL)


def a_page(cast, name, **more):
    return pages.create(cast.viewer(), pages.NewPage(name, **more))


def test_a_page_opens_with_the_gms_part_and_its_checks(cast, gm):
    page = a_page(cast, "The ghoul", text="It waits.", gm_text="Seeing it is level 3 Trauma.")
    assert 'class="check"' in source(panel(cast, page=page.id))
    assert "Lately" not in text(panel(cast, page=page.id))
    whole = text(gm.get(cast.url("screen"), {"page": page.id}))
    assert all(each in whole for each in ("Lately", "It waits.", "Seeing it is"))


def test_an_npc_opens_with_the_gms_notes(cast):
    spy = cast.add(Newcomer(name="The spy", npc=True, hidden=True, biography="Sells eels."))
    people.write_about(cast.viewer(), spy, gm_notes="Lies about the tide.")
    assert "Sells eels. Your notes Lies about the tide." in text(panel(cast, character=spy.id))


@pytest.mark.parametrize("kind", ["page", "character", "event", "adventure", "rule"])
def test_what_is_gone_or_of_another_campaign_is_not_shown(cast, kind):
    other = Cast.assemble()
    theirs = {
        "page": a_page(other, "Theirs").id,
        "character": other.akra.id,
        "event": narrate(other, "Theirs.").id,
        "adventure": adventures.create(other.viewer(), "Theirs").id,
    }
    for value in ("", "\0", uuid4(), theirs.get(kind, "theirs")):
        assert "That is no longer there" in text(panel(cast, **{kind: value}))


def test_one_search_covers_everything_that_the_gm_has(cast):
    gm = cast.viewer()
    people.write_about(gm, cast.akra, gm_notes="Will snap at Bram.")
    a_page(cast, "The rope", gm_text="It is about to **snap**.")
    adventure = adventures.create(gm, "The bridge", "Cables snap nightly.")
    planning.add(gm, "Halfway", words=planning.Words("Wind.", "Planks snap here."))
    clues.write(gm, adventure, "It did not snap by itself.", [])
    scratch_pad.save(gm, "", "Who heard the snap?")
    narrate(cast, "Twigs snap behind you.", audience="gm")
    afflict(cast, "a snap of the fingers")
    found = text(panel(cast, q="SNAP"))
    for words in (
        "Akra Will snap at Bram.",
        "It is about to snap.",
        "Halfway Planks snap here.",
        "Cables snap nightly.",
        "It did not snap by itself.",
        "Scratch pad Who heard the snap?",
        "Twigs snap behind you.",
        "Akra's Addiction Trigger a snap of the fingers",
    ):
        assert words in found
    assert found.index("Rules") < found.index("Characters")


def test_a_search_leaves_out_what_was_undone_and_says_why_it_finds_nothing(cast):
    cast.do("threat", cast.akra, [20], entry="corpse", description="A zeppelin.")
    assert "A zeppelin." in text(panel(cast, q="zeppelin"))
    undo.undo(cast.viewer(), None)
    for typed in ("zeppelin", "?!", "\0"):
        assert "Nothing has all of those words." in text(panel(cast, q=typed))
    assert "200 characters at most" in text(panel(cast, q="a " * 101))


@pytest.mark.parametrize("game", RULESETS)
def test_every_games_rules_are_searched_and_read_in_the_panel(db, game):
    cast = Cast.assemble(game)
    assert "?rule=all-actions" in source(panel(cast, q='"every action"'))
    assert "Effect" in text(panel(cast, rule="all-actions"))
    assert "Whole sheet" in text(panel(cast, character=cast.akra.id))


def test_a_few_pages_can_be_pinned_and_a_copy_keeps_them(cast, gm):
    *few, another = (a_page(cast, f"Room {number}") for number in range(MOST_PINS + 1))
    for page in (*few, few[0]):
        assert gm.post(cast.url("pin_page", page)).status_code == 302
    assert "holds 6 pins" in text(gm.post(cast.url("pin_page", another)))
    gm.post(cast.url("unpin_page", few[0]))
    pages.delete(cast.viewer(), few[1])
    gm.post(cast.url("pin_page", another))
    copy = imported(exported(cast.viewer()), cast.gm)
    for url in (cast.url("screen"), f"/campaigns/{copy.campaign.id}/screen/"):
        assert "/ Room 2 Room 3 Room 4 Room 5 Room 6" in text(gm.get(url))


def test_text_stays_text_in_the_panel_and_in_a_cue(cast, gm):
    page = a_page(cast, "Evil <x-evil>", text=NASTY, gm_text=NASTY)
    people.write_about(cast.viewer(), cast.akra, gm_notes=NASTY, gear=NASTY)
    scratch_pad.save(cast.viewer(), "", NASTY)
    afflict(cast, NASTY, "custom_minor", name=NASTY)
    narrate(cast, NASTY)
    gm.post(cast.url("pin_page", page))
    for query in ({"q": "onevil"}, {"q": NASTY}, {"page": page.id}, {"character": cast.akra.id}):
        html = gm.get(cast.url("screen"), query).text
        assert 'class="cues"' in html
        assert_inert(html, query)
