"""The GM at the table."""

import pytest
from playwright.sync_api import expect

from mechanics.creation import Newcomer
from mechanics.registry import RULESETS
from tests.browser.person import LAPTOP, PHONE
from tests.cast import Cast


def tab_to(person, target):
    for _ in range(60):
        if target.evaluate("target => target === document.activeElement"):
            return
        person.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reached {target}")


def test_a_threat_for_the_whole_party_takes_three_clicks_with_the_odds_shown(browse, cast):
    gm = browse(cast.gm, cast.url("screen"))
    gm.press("Threat")
    gm.tick("The sight of a corpse")
    odds = [
        f"{name} 45% Success 1.1 Stability lost, on average 0% Snap" for name in ("Akra", "Bram")
    ]
    expect(gm.page.locator("#odds summary")).to_have_text(odds, use_inner_text=True)
    gm.press("Roll for all")
    gm.sees("The sight of a corpse (Trauma, level 2)")
    gm.sees("Akra", "Bram", within=gm.dialog)


def test_a_threat_needs_only_the_keyboard_and_focus_comes_back(browse, cast):
    gm = browse(cast.gm, cast.url("screen"))
    keyboard = gm.page.keyboard
    tab_to(gm, gm.control("Threat"))
    keyboard.press("Enter")
    expect(gm.dialog.get_by_role("heading", name="Threat")).to_be_focused()
    tab_to(gm, gm.field("Something else"))
    keyboard.press("ArrowDown")
    tab_to(gm, gm.control("Roll for all"))
    keyboard.press("Enter")
    result = gm.dialog.get_by_role("status")
    expect(result).to_be_focused()
    gm.sees("Betrayed by a stranger (Detachment, level 1)", "Bram", within=result)
    gm.close_dialog()
    gm.sees("Betrayed by a stranger (Detachment, level 1)", "Bram")
    expect(gm.control("Threat")).to_be_focused()


@pytest.mark.parametrize("game", RULESETS)
def test_a_party_of_six_fits_a_laptop_screen(browse, game):
    cast = Cast.assemble(game)
    for name in "Captain Ferreira", "Sister Ilse", "Desmond Achebe", "Wren":
        cast.add(Newcomer(name=name), cast.bob)
    cast.do("end_session")
    gm = browse(cast.gm, cast.url("screen"))
    expect(gm.card("Wren")).to_be_in_viewport(ratio=1)


def test_a_planned_scene_is_forecast_and_then_played_with_one_click(browse, cast):
    gm = browse(cast.gm, cast.url("plan"))
    for scene in "The crypt", "The altar":
        gm.press("Threat")
        gm.fill({"The scene's name": scene})
        gm.tick("The sight of torture")
        gm.press("Add to the plan")
        expect(gm.page.get_by_role("rowheader", name=scene)).to_be_visible()
    # From 5 Trauma, only two failures at DC 16 reach a snap: 3/4 of 3/4.
    expect(gm.page.get_by_role("row", name="The altar").get_by_role("cell")).to_have_text(
        ["56%", "56%"]
    )
    gm.press("GM screen", "Play The crypt")
    gm.sees("The sight of torture (")
    gm.sees("Akra", "Bram", within=gm.dialog)
    gm.press("Done")
    expect(gm.control("Play The crypt")).to_have_count(0)


def test_a_long_result_opens_at_its_title_and_keeps_one_of_two_tied_dice(browse, cast):
    for name in "Cato", "Dara", "Eli", "Fen":
        cast.add(Newcomer(name=name), cast.bob)
    gm = browse(cast.gm, cast.url("screen"))
    gm.press("Threat")
    gm.tick("Undergoing torture")
    gm.dialog.get_by_role("group", name="Akra").get_by_label("Roll").select_option("Advantage")
    gm.press("Type the dice")
    gm.type_dice([3, 3], *[[1]] * 5)
    expect(gm.dialog.get_by_role("heading", name="What happened")).to_be_in_viewport(ratio=1)
    expect(gm.dialog.get_by_role("img", name="d20: 3, not kept")).to_have_count(1)


@pytest.mark.parametrize(("screen", "presses"), [(LAPTOP, []), (PHONE, ["What comes next"])])
def test_a_long_result_does_not_hide_its_next_question(browse, cast, screen, presses):
    for name in "Cato", "Dara", "Eli", "Fen":
        cast.add(Newcomer(name=name), cast.bob)
    gm = browse(cast.gm, cast.url("screen"), screen=screen)
    gm.press("Threat")
    gm.tick("Undergoing torture")
    gm.press("Type the dice")
    gm.type_dice(*[[1]] * 6)
    gm.press(*presses)
    expect(gm.control("Bury it")).to_be_in_viewport(ratio=1)
    expect(gm.control("What comes next")).to_have_count(0)


def test_on_a_phone_the_party_begins_on_the_first_screen_and_every_tool_is_in_reach(browse):
    cast = Cast.assemble("buried-secrets")
    gm = browse(cast.gm, cast.url("screen"), screen=PHONE)
    assert gm.card("Akra").bounding_box()["y"] < PHONE["height"] * 0.55
    for name in "End the game session", "Search", "Undo", "More":
        expect(gm.control(name)).to_be_in_viewport(ratio=1)
    gm.press("Dice")
    gm.sees("Roll dice")


def test_the_menu_of_a_narrow_card_opens_within_the_screen(browse, cast):
    for name in "Cato", "Dara":
        cast.add(Newcomer(name=name), cast.bob)
    cast.do("add_clock", name="The tide")
    gm = browse(cast.gm, cast.url("screen"))
    gm.press("Actions")
    assert gm.page.locator(".card-of .menu[open] > div").bounding_box()["x"] >= 0


@pytest.mark.parametrize(("undone", "kept"), [("Akra", "Bram"), ("Bram", "Akra")])
def test_a_partys_threat_can_be_undone_for_any_one_of_them(browse, cast, undone, kept):
    gm = browse(cast.gm, cast.url("screen"))
    gm.press("Threat")
    gm.tick("The sight of a corpse")
    gm.press("Type the dice")
    gm.type_dice([2], [2])
    gm.press("Done", "Undo", f"Only for {undone}", "Undo it")
    expect(gm.card(undone).locator(".figure", has_text="Trauma")).to_contain_text("5 / 5")
    expect(gm.card(kept).locator(".figure", has_text="Trauma")).to_contain_text("3 / 5")


def test_a_refused_strike_does_not_show_its_event_as_struck(browse, cast):
    [event] = cast.do("threat", cast.akra, [2], entry="corpse")
    gm = browse(cast.gm, cast.url("event", event))
    gm.press("Strike")
    gm.fill({"Why it was a mistake": "Wrong threat.", "Akra: Trauma": 6})
    gm.press("Strike it")
    gm.sees("Trauma can be 5 at most")
    expect(gm.page.locator(".event.void")).to_have_count(0)


def test_an_undo_is_previewed_and_can_be_taken_back(browse, cast):
    cast.do("threat", cast.akra, [2], entry="corpse")
    gm = browse(cast.gm, cast.url("screen"))
    trauma = gm.card("Akra").locator(".figure", has_text="Trauma")
    expect(trauma).to_contain_text("3 / 5")
    gm.press("Undo")
    gm.sees("Trauma down 2", within=gm.dialog)
    gm.press("Undo it")
    expect(trauma).to_contain_text("5 / 5")
    gm.press("1 undo and 1 action taken back")
    gm.sees("Trauma down 2", "Undone", within=gm.page.locator(".bookkeeping .void"))

    gm.press("week 1", within=gm.page.locator(".bookkeeping li", has_text="Undone: "))
    gm.press("Comment, change or undo", "Take back this undo", "Take it back", "GM screen")
    expect(trauma).to_contain_text("3 / 5")


def test_a_game_session_is_entered_afterwards_by_choosing_outcomes(browse, cast):
    gm = browse(cast.gm, cast.url("screen"))
    gm.press("More", "Enter a game session afterwards")
    gm.fill({"The day you played": "2024-03-14"})
    gm.press("Enter a game session afterwards")
    gm.sees("You are entering the game session of 14 March 2024")
    gm.press("Threat")
    gm.tick("Undergoing torture")
    gm.dialog.get_by_role("checkbox", name="Bram").uncheck()
    gm.press("Choose the outcome")
    gm.field("Outcome").select_option("Failure")
    gm.press("Use this outcome")
    gm.sees("nerve goes", "14 Mar 2024, entered later")
    gm.press("Answer")
    gm.tick("Flee")
    gm.press("Choose the outcome")
    gm.field("Outcome").select_option("3")
    gm.press("Use this outcome", "Done", "Timeline")
    gm.page.locator(".scene-details > summary").first.click()
    gm.sees("running (30 minutes)", "outcome chosen, no dice kept")
    expect(gm.page.locator(".die")).to_have_count(0)


def test_what_secrecy_leaves_in_sight_is_said_once_something_is_secret(browse, cast):
    gm = browse(cast.gm, cast.url("screen"))
    gm.press("Threat")
    note = gm.dialog.get_by_text("The sheet still shows")
    expect(note).to_be_hidden()
    gm.field("Who can read it").select_option("The GM alone")
    expect(note).to_be_visible()
