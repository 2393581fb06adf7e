"""Pages that change while they are open, and requests that fail."""

import pytest
from playwright.sync_api import expect

from campaign.play import words
from tests.browser.person import PHONE
from tests.cast import PASSWORD


def narrate(cast, text):
    words.write(cast.viewer(), words.Writing(text))


def test_a_refresh_keeps_the_focus_and_an_open_menu(browse, cast):
    gm = browse(cast.gm, cast.url("screen"))
    gm.press("Actions", within=gm.card("Bram"))
    link = gm.control("Correct the sheet", gm.card("Bram"))
    link.focus()
    narrate(cast, "The lights go out.")
    gm.look_again()
    gm.sees("The lights go out.")
    expect(link).to_be_focused()


def test_a_refresh_leaves_alone_a_form_that_is_being_filled_in(browse, cast):
    [event] = cast.do("threat", cast.akra, [2], entry="corpse")
    ann = browse(cast.ann, cast.url("event", event))
    ann.fill({"Your comment": "Half a tho"})
    ann.press("Flag as a mistake")
    ann.fill({"What went wrong": "It was a 1"})
    words.comment(cast.viewer(cast.bob), event, "Ouch.")
    ann.look_again()
    ann.sees("Ouch.", within=ann.page.locator("#event"))
    ann.page.keyboard.type("2")
    expect(ann.field("What went wrong")).to_have_value("It was a 12")
    ann.close_dialog()
    expect(ann.field("Your comment")).to_have_value("Half a tho")


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        (lambda route: route.abort(), "The site cannot be reached"),
        (lambda route: route.fulfill(status=502), "may or may not have gone through"),
        (lambda route: route.fulfill(status=504), "may or may not have gone through"),
    ],
    ids=["unreachable", "bad gateway", "gateway timeout"],
)
def test_a_failed_request_says_so_and_can_be_sent_again(browse, cast, failure, message):
    ann = browse(cast.ann, cast.url("timeline"))
    ann.press("Write")
    ann.fill({"Text": "I did not sleep."})
    ann.page.route("**/write/", failure, times=1)
    ann.press("Add to the timeline")
    ann.sees(message, within=ann.dialog.get_by_role("alert"))
    ann.press("Add to the timeline")
    ann.sees("I did not sleep.", within=ann.page.locator("#events"))


def test_a_form_outlasts_an_expired_login(browse, cast):
    ann = browse(cast.ann, cast.url("timeline"))
    ann.press("Write")
    ann.fill({"Text": "I did not sleep."})
    ann.page.context.clear_cookies(name="sessionid")
    ann.press("Add to the timeline")
    ann.sees("Your login has ended", within=ann.dialog.get_by_role("alert"))

    with ann.page.context.new_page() as tab:
        tab.goto("/")
        tab.get_by_label("Username").fill("Ann")
        tab.get_by_label("Password").fill(PASSWORD)
        tab.get_by_role("button", name="Log in").click()
        tab.wait_for_url("/")
    ann.press("Add to the timeline")
    ann.sees("I did not sleep.", within=ann.page.locator("#events"))


def test_the_timeline_loads_more_and_takes_in_news_without_a_gap(browse, cast):
    for number in range(60):
        narrate(cast, f"Watch {number}.")
    ann = browse(cast.ann, cast.url("timeline"))
    watches = ann.page.locator(".event-words")
    expect(watches).to_have_count(50)
    ann.press("Older events")
    expect(ann.page.get_by_text("Older events follow")).to_be_focused()
    narrate(cast, "Watch 60.")
    ann.look_again()
    expect(watches).to_have_text([f"Watch {number}." for number in range(60, -1, -1)])
    assert ann.page_loads == 1


def test_an_x_card_shows_on_other_open_pages_until_the_gm_clears_it(browse, cast):
    gm, bob = browse(cast.gm, cast.url("screen")), browse(cast.bob, cast.url("rules"))
    gm.press("Threat")
    browse(cast.ann, cast.url("campaign"), screen=PHONE).press("X-card")
    bob.sees("Someone would like the table to stop and move on")
    gm.sees("An X-card is raised", within=gm.dialog)
    gm.close_dialog()
    gm.press("Clear it")
    bob.look_again()
    expect(bob.page.locator(".x-card")).to_have_count(0)


def test_a_roll_is_asked_for_and_answered_without_javascript(browse, cast):
    gm = browse(cast.gm, cast.url("screen"), java_script_enabled=False)
    gm.press("Threat")
    gm.tick("Undergoing torture")
    gm.press("Preview")
    gm.sees("Stability lost, on average")
    gm.press("Ask the players to roll")

    ann = browse(cast.ann, screen=PHONE, java_script_enabled=False)
    ann.press("Type my dice")
    ann.fill({"d20": 4})
    ann.press("Use these dice")
    ann.sees("nerve goes")
    ann.press("Bury it", "Done")
    assert ann.page.url.endswith(cast.url("character", cast.akra))
    ann.sees("They bury it, for now")


def test_another_bond_or_disorder_is_added_to_the_creation_form_in_place(browse, cast):
    ann = browse(cast.ann, cast.url("new_character"))
    ann.fill({"Name": "Vex"})
    ann.press("Add a bond")
    ann.page.keyboard.type("Luc")
    ann.press("Add a long-term issue")
    expect(ann.page.locator(".choice", has_text="Absence")).to_contain_text("Attention slips")
    ann.tick("Absence")
    ann.press("Add a long-term issue", "Create the character")
    ann.sees("Vex", "Luc", "Absence")


def test_these_tests_notice_a_policy_violation_and_a_script_error(browse):
    visitor = browse()
    with visitor.page.expect_console_message():
        visitor.page.evaluate("document.body.setAttribute('style', 'color: red')")
    with visitor.page.expect_event("pageerror"):
        visitor.page.evaluate("setTimeout(() => { throw new Error('on purpose') })")
    violation, error = visitor.faults
    assert "Content Security Policy" in violation
    assert "on purpose" in error
    visitor.faults.clear()
