"""Scenes played from phones. Each number is typed once, in the stat block or by the dice."""

from playwright.sync_api import expect

from mechanics.creation import Newcomer, bonds_from
from tests.browser.person import PHONE
from tests.cast import Cast

AGENT = """Ruth Okafor
STR 12 CON 11 DEX 13 INT 14 POW 13 CHA 12
HP 12 WP 4 SAN 60
BONDS: June 12, Theo 9, Father Brennan 8
SKILLS: Alertness 50%, Computer
Science 30%, Fire-
arms 40%.
ATTACKS: Glock 17 40%, damage 1D10.
"""
LIBRARIAN = """Ada Finch, age 52
STR 45 CON 60 SIZ 55 DEX 50 INT 80 APP 50 POW 65 EDU 85
SAN 62 HP 11 MP 13 Luck 55
Skills: Library Use 70%, Latin 40%, Spot Hidden 50%
"""


def pastes(browse, cast, user, stat_block):
    player = browse(user, cast.url("import_characters"), screen=PHONE, has_touch=True)
    player.fill({"Stat block": stat_block})
    player.press("Read the stat block")
    return player


def in_full_view(player, *names):
    for name in names:
        expect(player.control(name)).to_be_in_viewport(ratio=1)


def test_an_agents_fight(browse):
    cast = Cast.assemble("agents")
    ann = pastes(browse, cast, cast.ann, AGENT)
    ann.sees("Firearms 40%", "HP: 12 of 12", "Not read: “ATTACKS: Glock 17 40%")
    ann.press("Import", "Ruth Okafor")
    ruth = cast.campaign.characters.get(name="Ruth Okafor")
    in_full_view(ann, "Lose 1 HP", "Gain 1 HP", "SAN test", "Spend WP", "Alertness", "Firearms")

    ann.press("Alertness")
    expect(ann.dialog.locator(".verdict .die")).to_be_visible()
    ann.sees("Ruth Okafor rolls Alertness:", "50 or under")
    ann.press("Done", "Spend WP")
    ann.fill({"WP": 2})
    ann.press("Go ahead", "Done", "More ways to roll Firearms")
    ann.fill({"Modifier": 20})
    ann.press("Type the dice")
    ann.type_dice([41])
    ann.sees("rolls Firearms: failure (−20: 2 WP left)", "40 or under")
    ann.press("Done", "HP")
    ann.tick("Lose")
    ann.fill({"Amount": "1d6"})
    ann.press("Type the dice")
    ann.type_dice([4])
    ann.press("Done")
    ann.control("Lose 1 HP").dblclick()
    expect(ann.control("HP")).to_contain_text("6 of 12")

    ann.fill({"Find a skill": "dod"})
    expect(ann.page.locator(".skill:visible")).to_have_count(1)
    ann.press("Dodge")
    ann.sees("rolls Dodge", "10 or under")
    ann.press("Done", "SAN test")
    ann.fill({"Loss": "0/1d4"})
    ann.tick("Violence")
    ann.press("Type the dice")
    ann.type_dice([90], [3])
    in_full_view(ann, "Carry it alone")
    ann.press("Carry it alone")
    ann.sees("SAN down 3, to 57")
    assert cast.readings(ruth)["counters"] == {"HP": [6, 12]}


def test_an_investigators_library_scene(browse):
    cast = Cast.assemble("investigators")
    ann = pastes(browse, cast, cast.ann, LIBRARIAN)
    ann.press("Import", "Ada Finch")
    ada = cast.campaign.characters.get(name="Ada Finch")
    in_full_view(ann, "Lose 1 Luck", "Library Use", "Spot Hidden")

    cast.do("skill_roll", ada, ask=True, skill="Library Use", difficulty="hard")
    ann.look_again()
    ann.press("Type my dice")
    ann.type_dice([50])
    ann.sees("rolls Library Use: failure", "35 or under")
    ann.press("Push Library Use")
    ann.sees("Pushed", "35 or under")
    expect(ann.control("Push")).to_have_count(0)
    ann.press("Done", "More ways to roll Latin", "Type the dice")
    ann.type_dice([8])
    ann.sees("rolls Latin: extreme success", "Latin is marked")
    ann.press("Done")
    expect(ann.control("Latin").get_by_label("marked")).to_be_visible()

    cast.do("sanity", ada, ask=True, loss="1/1")
    ann.look_again()
    ann.press("Roll")
    ann.sees("to 61")
    ann.press("Done", "Add or change", "Gear and notes")
    ann.fill({"Gear and notes": "A page torn from the ledger"})
    ann.press("Save")
    ann.sees("A page torn from the ledger")


def test_a_home_scene_takes_three_taps_and_its_words_can_follow(browse):
    cast = Cast.assemble("agents")
    cast.do("end_session")
    ann = browse(cast.ann, cast.url("character", cast.akra), screen=PHONE)
    ann.press("Get away from it all")
    ann.tick("Mara")
    ann.press("Roll")
    ann.sees("far away from everyone")
    ann.press("Write a line about it")
    ann.dialog.locator("textarea").fill("Three days by the lake.")
    ann.dialog.locator(".btn-primary").click()
    ann.sees("Three days by the lake.", within=ann.page.locator(".lately"))


def test_a_request_offers_a_push_on_whatever_page_is_open(browse):
    cast = Cast.assemble("buried-secrets")
    cast.do("skill_roll", cast.akra, ask=True, skill="Hunt")
    ann = browse(cast.ann, cast.url("timeline"), screen=PHONE)
    ann.press("Push for one more die")
    ann.sees("rolls Hunt")
    assert cast.readings()["stress"] == 2


def test_a_death_offers_the_survivors_their_roll_bond_or_no_bond(browse):
    cast = Cast.assemble("agents")
    cast.add(Newcomer(name="Vex", bonds=bonds_from({"June": 9})), cast.ann)
    cast.do("leave_play", cast.bram, fate="dead")
    gm = browse(cast.gm, cast.url("character", cast.bram))
    gm.press("SAN test", within=gm.page.locator(".griefs"))
    gm.press("Ask the players")
    ann = browse(cast.ann, cast.url("campaign"), screen=PHONE)
    ann.sees("Akra: the GM asks for a roll", "Vex: the GM asks for a roll")
