"""The world at the table, without leaving the GM screen."""

import pytest
from playwright.sync_api import expect

from campaign.play import pages, planning, scratch_pad
from tests.browser.person import PHONE
from tests.browser.test_accessibility import Audit
from tests.cast import narrate
from tests.web.test_triggers import afflict, sessions_pass


@pytest.fixture
def keeper(cast):
    gm = cast.viewer()
    pages.create(gm, pages.NewPage("The cellar", "place", text="Damp steps."))
    secret = "He sleeps in [[The cellar]]. His face is level 3 Trauma."
    page = pages.create(gm, pages.NewPage("Old Hob", text="Keeps the inn.", gm_text=secret))
    planning.add(gm, "The inn", words=planning.Words("A fire.", "[[Old Hob]] pours the gin."))
    return page


def panel_of(person):
    return person.page.get_by_role("complementary", name="Side panel")


def test_an_npc_is_read_in_mid_scene_with_one_click_and_their_check_is_rolled(browse, cast, keeper):
    afflict(cast, "[[Old Hob]]")
    gm = browse(cast.gm, cast.url("screen"))
    panel, loads = panel_of(gm), gm.page_loads
    gm.press("Play The inn")
    gm.sees("Akra's Addiction (Old Hob)")
    gm.press("Old Hob")
    expect(panel.get_by_role("heading", name="Old Hob")).to_be_focused()
    expect(gm.page.get_by_text("pours the gin")).to_be_in_viewport(ratio=1)
    expect(gm.card("Bram")).to_be_in_viewport(ratio=1)
    gm.press("level 3 Trauma", within=panel)
    expect(gm.page.locator("#odds summary")).to_contain_text(["Akra", "Bram"])
    gm.press("Roll for all")
    gm.close_dialog()
    gm.press("The cellar", within=panel)
    gm.sees("Damp steps.", within=panel)
    gm.press("Back", within=panel)
    gm.sees("Keeps the inn.", within=panel)
    assert gm.page_loads == loads


def test_the_panel_is_live_and_outlasts_a_reload_and_so_does_a_pin(browse, cast, keeper):
    gm = browse(cast.gm, f"{cast.url('screen')}?page={keeper.id}")
    panel, pins = panel_of(gm), gm.page.get_by_role("navigation", name="pinned pages")
    gm.press("Pin")
    gm.sees("Unpin", within=panel)
    pages.edit(cast.viewer(), keeper, {"text": "Has sold the inn."})
    gm.look_again()
    gm.sees("Has sold the inn.", within=panel)
    gm.press("Close the panel")
    expect(panel).to_be_hidden()
    gm.press("Old Hob", within=pins)
    gm.page.reload()
    gm.sees("Has sold the inn.", within=panel)
    gm.page.go_back()
    expect(panel).to_be_hidden()


def test_the_search_needs_only_the_keyboard(browse, cast, keeper):
    scratch_pad.save(cast.viewer(), "", "Akra owes a florin.")
    gm = browse(cast.gm, cast.url("screen"))
    panel, keyboard = panel_of(gm), gm.page.keyboard
    gm.control("Narrate").focus()
    keyboard.type("/hob\n")
    expect(panel.get_by_role("heading", name="Old Hob")).to_be_focused()
    keyboard.type("/cellar")
    expect(panel.get_by_role("status")).to_have_text("2 found")
    narrate(cast, "The cellar floods.")
    gm.look_again()
    gm.sees("The cellar floods.", within=panel)
    keyboard.press("ArrowDown")
    keyboard.press("Enter")
    expect(panel.get_by_role("heading", name="The cellar")).to_be_focused()
    keyboard.press("Escape")
    expect(panel).to_be_hidden()
    expect(gm.control("Narrate")).to_be_focused()
    keyboard.type("/florin\n")
    expect(gm.page.get_by_role("textbox", name="Scratch pad")).to_be_focused()


def test_a_phone_reads_a_character_over_the_screen_and_can_go_on_to_the_sheet(browse, cast):
    gm = browse(cast.gm, cast.url("screen"), screen=PHONE)
    gm.press("Akra")
    expect(panel_of(gm).get_by_role("heading", name="Akra")).to_be_in_viewport(ratio=1)
    gm.press("Whole sheet")
    expect(gm.page.get_by_role("heading", name="Akra", level=1)).to_be_visible()
    gm.page.go_back()
    gm.sees("Whole sheet")


def test_the_panel_and_the_triggers_pass_axe(browse, cast, keeper):
    afflict(cast, "[[Old Hob]]")
    sessions_pass(cast, 4)
    gm, audit = browse(cast.gm), Audit()
    queries = (f"page={keeper.id}", f"character={cast.akra.id}", "q=hob")
    audit.pages(gm, *(f"{cast.url('screen')}?{query}" for query in queries))
    assert audit.findings == []
