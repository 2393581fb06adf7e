from playwright.sync_api import expect

from tests.browser.person import PHONE


def add(person, kind, name):
    person.press(f"Add {kind}")
    person.fill({"Name": name})
    person.press("Add it")
    expect(person.page.get_by_role("heading", name=name, level=1)).to_be_visible()


def test_a_game_is_built_from_nothing_played_to_a_break_changed_and_put_back(browse, cast):
    gm = browse(cast.gm)
    gm.press("New campaign", "Make your own game")
    gm.fill({"Name of the game": "Dread"})
    gm.press("Open the editor")
    add(gm, "a score", "Fear")
    gm.fill({"Highest": 6})
    gm.sees("Fear runs from 0 to 6.")
    gm.press("Done")

    add(gm, "a table", "Panic")
    gm.press("Paste a whole table")
    gm.fill({"Entries to paste": "Runs for the door.\nFreezes."})
    gm.press("Use these entries")
    gm.sees("2: Freezes.", "50%")
    gm.press("Done")

    add(gm, "a threshold", "Terror")
    gm.press("Add an effect")
    gm.field("What happens").select_option(label="Roll on Panic")
    gm.press("Done")

    add(gm, "an action", "Fright")
    gm.fill({"Roll": "d6 + nerve"})
    gm.sees("There is no score called “nerve”.")
    gm.fill({"Roll": "d6", "Happens if": "total >= 5", "How much": 6})
    gm.sees("Success, if the total is at least 5.", "Fear goes up by 6.", "33")
    gm.press("Try it")
    expect(gm.page.locator(".tried .die").first).to_be_visible()
    gm.press("Done", "Start a campaign with it")
    gm.fill({"Name of the campaign": "The Cellar"})
    gm.press("Create the campaign")

    campaign = cast.gm.game_drafts.get().campaign
    cast.campaign_id = campaign.id
    gm.visit(cast.url("new_character"))
    gm.fill({"Name": "Ida"})
    gm.page.locator("main form .btn-primary").last.click()
    gm.sees("Ida")
    ida = campaign.characters.get()
    gm.visit(cast.url("character_action", ida, "fright"))
    gm.press("Type")
    gm.type_dice([2], [2])
    gm.sees("Terror", "Freezes.")

    gm.visit(cast.url("rules"))
    gm.press("Edit the game", "Fear")
    gm.fill({"Highest": 4})
    gm.press("Done")
    gm.sees("Fear runs from 0 to 4, so it is never 6.")
    gm.press("Terror")
    gm.fill({"To this number": 4})
    gm.press("Done", "Save to the campaign")
    gm.sees("Ida")
    gm.press("Change the rules")
    gm.sees("Fear runs from 0 to 4.")
    assert cast.readings(ida)["fear"] == 4

    gm.visit(cast.url("undo_latest"))
    gm.press("Undo")
    gm.sees("undone.")
    gm.visit(cast.url("rules"))
    gm.sees("Fear runs from 0 to 6.")
    assert cast.readings(ida)["fear"] == 6


def test_the_editor_works_on_a_phone_without_javascript(browse, cast):
    gm = browse(cast.gm, "/games/", screen=PHONE, java_script_enabled=False)
    gm.fill({"Name of the game": "Mine"})
    gm.tick("Stress and trauma")
    gm.press("Open the editor", "Resist", "Add an effect, whatever the outcome")
    gm.sees("Whatever the outcome: Stress goes up by 1.")
    assert gm.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    gm.fill({"Roll": "Still being typed"})
    with gm.page.context.expect_page() as opened:
        gm.press("Try it")
    expect(opened.value.locator(".tried")).to_contain_text("Robin")
    expect(gm.field("Roll")).to_have_value("Still being typed")
