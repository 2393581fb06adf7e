"""A request to roll, the recaps of an absence, and the inbox, on pages that are already open."""

import re

import pytest
from django.db import transaction
from playwright.sync_api import expect

from campaign.play import undo, words
from tests.browser.person import PHONE
from tests.cast import Cast


@pytest.fixture
def back(transactional_db):
    """Akra has missed a game session with a long recap."""
    cast = Cast.assemble()
    cast.do("mark_away", cast.akra)
    cast.do("end_session", recap="They fled north.\n\n" * 40)
    cast.do("mark_back", cast.akra)
    return cast


def test_a_request_to_roll_is_in_view_and_announced_wherever_a_phone_has_scrolled(browse, back):
    paths = ("/", back.url("campaign"), back.url("character", back.akra))
    phones = [browse(back.ann, path, screen=PHONE) for path in paths]
    for description in ("A moth.", "A bat.", "An owl."):
        back.do("threat", back.akra, ask=True, entry="corpse", description=description)
    for ann in phones:
        ann.look_again()
        announced = ann.page.locator("[aria-live=polite]")
        expect(announced).to_contain_text("An owl.")
        for place in ("0", "document.body.scrollHeight"):
            ann.page.evaluate(f"scrollTo(0, {place})")
            expect(ann.control("Roll", within=announced)).to_be_in_viewport(ratio=1)
        assert announced.bounding_box()["height"] <= PHONE["height"] * 0.4 + 1


def test_a_request_that_reads_like_the_one_it_replaces_can_be_rolled(browse, back):
    back.do("threat", back.akra, ask=True, entry="corpse")
    ann = browse(back.ann, back.url("timeline"))
    with transaction.atomic():
        undo.undo(back.viewer(), None)
        back.do("threat", back.akra, ask=True, entry="corpse")
    ann.look_again()
    new = re.compile(str(back.campaign.prompts.get().id))
    expect(ann.page.locator(".roll-request form")).to_have_attribute("action", new)


def test_recaps_that_are_dismissed_stay_away(browse, back):
    ann = browse(back.ann, screen=PHONE)
    ann.sees("While Akra was away")
    ann.press("Dismiss")
    expect(ann.front).not_to_contain_text("While Akra was away")
    ann.visit(back.url("character", back.akra))
    expect(ann.front).not_to_contain_text("While Akra was away")


def test_the_inbox_goes_on_updating_around_a_reply_that_is_being_typed(browse):
    cast = Cast.assemble()

    def confide(said):
        words.write(cast.viewer(cast.ann), words.Writing(said, audience="gm"))

    confide("I took the key.")
    gm = browse(cast.gm, "/inbox/")
    gm.field("Your reply").press_sequentially("Keep")
    for said in ("I lost it.", "I found it."):
        confide(said)
        gm.look_again()
        gm.sees(said)
    gm.page.keyboard.type(" it.")
    cards = gm.page.locator("#inbox section")
    expect(cards).to_contain_text(["I found it.", "I lost it.", "I took the key."])
    expect(cards.last.get_by_role("textbox")).to_have_value("Keep it.")
    gm.press("Reply", within=cards.last)
    expect(cards).to_have_count(2)
