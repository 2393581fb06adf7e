"""From an empty site to a snap in the timeline, with nothing set up behind the pages."""

import re

from playwright.sync_api import expect

from campaign.serving.signed_links import owner_path
from tests.browser.person import PHONE
from tests.cast import PASSWORD


def account(name):
    return {"Username": name, "Password": PASSWORD, "The same password again": PASSWORD}


def test_a_group_goes_from_the_owners_link_to_a_long_term_issue(browse):
    gm = browse(path=owner_path())
    gm.fill(account("Gwen"))
    gm.press("Create my account")
    gm.fill({"Name": "The Lantern"})
    gm.tick("Bright Future")
    gm.press("Create the campaign", "Invite players")
    invitation = gm.field("Invitation link").input_value()
    gm.press("Copy")
    gm.sees("Copied.")
    gm.press("GM screen")

    ann = browse(path=invitation, screen=PHONE)
    ann.fill({"Your name": "Ann"})
    ann.press("Join")
    trauma = ann.page.locator("#sketch .figure", has_text="Trauma")
    expect(trauma).to_contain_text("5 / 5")
    ann.fill({"Name": "Akra", "Wisdom": 8})
    expect(trauma).to_contain_text("4 / 4")
    ann.page.get_by_text("Tap for the whole sheet").click()
    expect(ann.page.locator("#sketch").get_by_text("Stability save")).to_be_in_viewport()
    ann.page.get_by_role("combobox", name="Bond", exact=True).fill("Mara")
    ann.page.get_by_role("group", name="Bond 1").get_by_label("Strength").fill("4")
    ann.press("Create the character", "Rules")
    loads = ann.page_loads

    gm.press("Threat")
    gm.fill({"What happens": "The airlock is not empty."})
    gm.tick("Coming on the body of a friend or bond")
    gm.press("Ask the players to roll")

    ann.sees("the GM asks for a roll", "The airlock is not empty.")
    ann.press("Type my dice")
    ann.type_dice([21])
    expect(ann.dialog.get_by_role("alert")).to_have_text("A d20 shows 1 to 20, not 21.")
    expect(ann.field("d20")).to_have_value("21")
    ann.type_dice([9])
    ann.sees("nerve goes", "Charisma +0", "DC 20", "Trauma down 4", "dice typed in")
    expect(ann.dialog.get_by_role("heading", name="What happened")).to_be_in_viewport()
    ann.press("Blame a bond", "Type my dice")
    ann.tick("Mara")
    ann.press("Next: the dice")
    ann.type_dice([2])
    ann.sees("bond 4 to 1")
    ann.press("Done")

    gm.press("Short rest for all")
    ann.press("Answer")
    ann.tick("Addiction")
    ann.fill({"The dangerous habit": "Stims"})
    ann.press("Go ahead", "Done")
    assert ann.page_loads == loads

    for reader in gm, ann:
        reader.press("Timeline")
        story = [
            "short rest",
            re.compile(r"nerve goes.*on Mara, and.*with Addiction \(Minor\)", re.S),
        ]
        expect(reader.page.locator(".scene")).to_contain_text(story)
