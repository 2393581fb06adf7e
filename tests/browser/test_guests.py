"""Joining in a hurry, counted in taps."""

from playwright.sync_api import expect

from campaign.models import Character, Event
from campaign.play import people
from campaign.play.invitations import ready_invitation
from campaign.serving.signed_links import owner_path
from mechanics.creation import Newcomer
from tests.browser.person import PHONE
from tests.cast import PASSWORD


def test_a_guest_goes_from_the_qr_codes_address_to_a_first_roll_in_three_taps(browse, cast):
    cleo = cast.add(Newcomer(name="Cleo"))
    people.hand_over(cast.viewer(), cleo, None, claimable=True)
    gm = browse(cast.gm, cast.url("campaign"))
    gm.press("Invite players", "Fill the screen")
    expect(gm.page.locator(".qr-code:fullscreen svg")).to_be_in_viewport(ratio=1)

    nia = browse(path=gm.field("Invitation link").input_value(), screen=PHONE)
    nia.field("Your name").click()
    nia.page.keyboard.type("Nia")
    expect(nia.control("Play Cleo")).to_be_in_viewport()
    nia.press("Play Cleo")
    cast.do("threat", cleo, ask=True, entry="corpse")
    nia.look_again()
    nia.press("Roll", within=nia.page.locator("#banner"))
    expect(nia.dialog.locator(".result")).to_be_visible()
    assert Event.objects.filter(character=cleo, author__username="Nia", action="threat").exists()


def test_enter_in_the_name_takes_no_character(browse, cast):
    people.hand_over(cast.viewer(), cast.add(Newcomer(name="Cleo")), None, claimable=True)
    nia = browse(path=ready_invitation(cast.viewer()).get_absolute_url(), screen=PHONE)
    nia.field("Your name").fill("Nia")
    nia.page.keyboard.press("Enter")
    nia.sees("Choose your character", "Play Cleo")


def test_from_the_owners_link_to_a_player_with_a_character_takes_13_buttons_and_fields(browse):
    account = {"Username": "Gwen", "Password": PASSWORD, "The same password": PASSWORD}
    gm = browse(path=owner_path())
    gm.fill(account)
    gm.press("Create my account")
    gm.fill({"Name": "The Lantern"})
    gm.tick("Bright Future")
    gm.press("Create the campaign", "Invite players", "Copy")

    nia = browse(path=gm.field("Invitation link").input_value(), screen=PHONE)
    nia.fill({"Your name": "Nia"})
    nia.press("Join")
    nia.fill({"Name": "Akra"})
    nia.press("Create the character")
    expect(nia.page.get_by_role("heading", level=1)).to_contain_text("Akra")
    assert Character.objects.get().player.username == "Nia"
    assert sum(each.presses + each.fields_filled for each in (gm, nia)) == 13
