import re

from playwright.sync_api import expect

from campaign.play import pages
from tests.browser.person import PHONE
from tests.browser.test_accessibility import Audit


def test_an_evening_is_run_from_the_gm_screen_alone(browse, cast):
    pages.create(cast.viewer(), pages.NewPage("A letter", "handout", text="Go.", audience="gm"))
    gm, audit = browse(cast.gm, cast.url("plan")), Audit()
    gm.press("Scene in words")
    gm.fill({"The scene's name": "Arrival", "To read aloud": "The gate stands open."})
    gm.fill({"Your notes": "The porter is already dead."})
    gm.field("Handout").select_option(label="A letter")
    gm.press("Add to the plan", "Threat")
    gm.fill({"The scene's name": "The lodge"})
    gm.tick("The sight of a corpse")
    gm.press("Text to read aloud")
    gm.fill({"To read aloud": "Something blocks the door."})
    gm.press("Add to the plan")
    gm.sees("2. The lodge")
    audit.here(gm)
    gm.press("GM screen")
    ann = browse(cast.ann, cast.url("campaign"), screen=PHONE)
    loads = gm.page_loads

    gm.press("Play Arrival")
    gm.sees("The gate stands open.", "The porter is already dead.")
    audit.here(gm)
    gm.press("Done")
    ann.sees("Go.", within=ann.dialog)
    ann.close_dialog()

    gm.press("Play The lodge")
    gm.sees("Something blocks the door.")
    gm.sees("Akra", "Bram", within=gm.dialog)
    gm.close_dialog()

    gm.press("Dice")
    gm.fill({"Dice": "3d6 for the lock"})
    gm.press("Roll")
    expect(gm.dialog.locator(".die.d6")).to_have_count(3)
    audit.here(gm)
    gm.press("Done")
    ann.press("Dice")
    ann.fill({"Dice": "4dF", "What for": "keeping quiet"})
    ann.field("Who can read it").select_option(label="The GM and me")
    ann.press("Roll", "Done")
    gm.sees("Ann rolls 4dF for “keeping quiet”")

    gm.press("More", "Add a clock")
    gm.fill({"Name": "The watch arrives"})
    gm.dialog.locator(".btn-primary").click()
    gm.press("Tick The watch arrives")
    expect(gm.control("Tick back The watch arrives")).to_be_enabled()
    gm.press("Next morning")
    expect(gm.page.locator("#toast")).to_contain_text("Time passes")
    gm.press("Scratch pad")
    audit.here(gm)
    gm.press("End the game session")
    gm.press("End the game session")
    gm.sees("Downtime after game session 1")
    assert gm.page_loads == loads
    assert audit.findings == []

    ann.visit(cast.url("timeline"))
    story = ann.page.locator("main").text_content()
    newest_first = ["Game session 1 ends", "Time passes", "keeping quiet", "for “the lock”"]
    newest_first += ["Something blocks the door", "The gate stands open"]
    assert re.search(".*".join(newest_first), story, re.S)
    assert "porter" not in story
