from playwright.sync_api import expect

from mechanics.creation import Newcomer, bonds_from
from tests.browser.person import PHONE
from tests.cast import Cast


def test_an_agent_leans_on_her_daughter_takes_a_disorder_and_goes_home(browse):
    cast = Cast.assemble("agents")
    cast.do("leave_play", [cast.akra, cast.bram], fate="retired")
    sheet = {"san": 44, "breaking_point": 40, "motivations": ["Swimming"]}
    bonds = bonds_from({"June Okafor": 9, "Theo": 3})
    cast.add(Newcomer(name="Vex", pronouns="she/her", sheet=sheet, bonds=bonds), cast.ann)
    gm = browse(cast.gm, cast.url("screen"))
    ann = browse(cast.ann, cast.url("campaign"), screen=PHONE)

    gm.press("SAN test")
    gm.fill({"Loss": "SAN 1/1D8"})
    gm.tick("Unnatural")
    gm.sees("Breaking", "assume no leaning")
    gm.press("Type the dice")
    gm.type_dice(["00"])
    gm.sees("8 SAN at stake")
    gm.close_dialog()

    ann.look_again()
    june = ann.control("Lean on June Okafor")
    expect(june).to_contain_text("Bond 9 falls to between 5 and 8")
    expect(june.locator(".face")).to_have_attribute("data-initials", "JO")
    ann.press("Type my dice")
    ann.tick("Lean on June Okafor")
    ann.press("Next: the dice")
    ann.type_dice([3])
    ann.sees("Vex leans on June Okafor", "SAN down 5, to 39", "Try to repress it")
    ann.press("Flee", "Answer")
    ann.tick("Phobia")
    ann.field("Strike out a motivation").select_option("Swimming")
    ann.press("Go ahead")
    ann.sees("lives with Phobia", "“Swimming” no longer keeps")
    ann.press("Done")

    gm.press("End the game session")
    gm.tick("Players may type their own dice")
    gm.press("End the game session")
    ann.look_again()
    ann.press("Be there for someone")
    ann.sees("Hurt since the last home scene: June Okafor (down 3).")
    ann.tick("June Okafor")
    ann.fill({"The scene": "I make it to the recital."})
    ann.press("Type the dice")
    ann.type_dice([20], [2])
    ann.sees("the work has hurt June Okafor", "closer to June Okafor (bond 6 to 8)")
