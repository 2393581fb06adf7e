"""The GM's box, and the cards beside it."""

from playwright.sync_api import expect

from mechanics.creation import Newcomer
from tests.browser.person import PHONE
from tests.cast import Cast


def agents():
    cast = Cast.assemble("agents")
    for name in ("Ruth", "Eli"):
        sheet = Newcomer(name=name, skills={"Alertness": 60}, counters={"HP": (12, 12)})
        setattr(cast, name.lower(), cast.add(sheet, cast.ann))
    return cast


def test_a_key_a_line_and_enter_ask_the_players(browse):
    cast = agents()
    gm, ann = browse(cast.gm, cast.url("screen")), browse(cast.ann, screen=PHONE)
    keys, box = gm.page.keyboard, gm.field("A check, in one line")
    keys.type("rRuth 1/1d6 unn")
    expect(gm.page.get_by_role("button", name="Unnatural", exact=True)).to_be_visible()
    keys.press("Tab")
    gm.sees("SAN test for Ruth.", "Enter asks for the roll.", "%")
    keys.press("Enter")
    expect(box).to_have_value("")
    ann.look_again()
    ann.sees("Ruth: the GM asks for a roll (SAN test)")

    keys.type("Eli HP -3")
    keys.press("Enter")
    gm.sees("9 of 12")
    keys.press("ArrowUp")
    expect(box).to_have_value("Eli HP -3")

    box.fill("Alertnes +20")
    keys.press("Enter")
    gm.sees("“alertnes” is not a character, skill or check")
    gm.press("Change the line")
    expect(box).to_have_value("Alertnes +20")


def test_cards_move_counters_and_a_skill_is_compared_and_rolled_secretly(browse):
    cast = agents()
    gm = browse(cast.gm, cast.url("screen"))
    gm.page.evaluate("""() => ["Ruth", "Eli", "Eli"].forEach((name) =>
        document.querySelector(`[aria-label="Lose 1 HP: ${name}"]`).click())""")
    expect(gm.card("Eli")).to_contain_text("10 of 12")
    expect(gm.card("Ruth")).to_contain_text("11 of 12")

    gm.card("Ruth").get_by_text("More about Ruth").click()
    gm.press("Compare", within=gm.card("Ruth"))
    gm.press("Roll secretly: Alertness")
    rolls = cast.campaign.events.filter(action="skill_roll")
    assert [each.audience for each in rolls] == ["gm"] * 4


def test_a_threats_own_boxes_come_before_its_catalogue(browse, cast):
    gm = browse(cast.gm, cast.url("screen"), screen={"width": 1280, "height": 800})
    gm.press("Threat")
    for name in ("aspect", "level"):
        expect(gm.page.locator(f"[name=input-{name}]").last).to_be_in_viewport()


def test_a_lines_form_opens_in_the_dialog(browse):
    cast = agents()
    gm = browse(cast.gm, cast.url("screen"))
    gm.field("A check, in one line").fill("Ruth 1/1d6")
    gm.press("Open the form")
    expect(gm.page.locator("dialog [name=input-loss]")).to_have_value("1/1d6")
