"""Each game's arc, from the creation form through breaking to recovery."""

import pytest
from playwright.sync_api import expect

from mechanics.creation import Newcomer
from tests.browser.person import PHONE
from tests.cast import Cast


@pytest.fixture
def table(browse):
    """The GM at their screen, and Ann on her phone, about to make a character."""

    def seat(game):
        cast = Cast.assemble(game)
        cast.do("leave_play", cast.akra, fate="retired")
        ann = browse(cast.ann, cast.url("new_character"), screen=PHONE)
        return cast, browse(cast.gm, cast.url("screen")), ann

    return seat


def create(player, gm):
    player.press("Create the character")
    gm.look_again()
    expect(gm.card("Vex")).to_be_visible()


def act_on_vex(gm, action):
    gm.press("Actions", action, within=gm.card("Vex"))


def move_the_clock(gm, days):
    gm.press("Move the clock")
    gm.fill({"Days": days})
    gm.press("Move the clock")


def test_a_buried_secrets_agent_takes_a_condition_overdoes_it_and_comes_back(table):
    _, gm, ann = table("buried-secrets")
    ann.tick("Faith")
    ann.press("Present state")
    ann.fill({"Name": "Vex", "Detail": "Vespers", "Supporter": "Father Okoro", "Stress": 7})
    create(ann, gm)

    ann.press("Resist")
    ann.tick("Resolve")
    ann.press("Type the dice")
    ann.type_dice([2])
    ann.sees("it will leave a condition")
    ann.press("Haunted", "Done", "Take stress")
    ann.fill({"Stress": 2})
    ann.press("Go ahead", "Done")

    gm.press("End the game session")
    gm.fill({"Title": "The wharf"})
    gm.tick("Players may type their own dice", "Bram")
    gm.press("End the game session")
    gm.sees("Downtime after game session 1", "Bram sat this mission out")

    ann.look_again()
    expect(ann.control("Yes, often")).to_be_visible()
    expect(ann.control("More choices")).to_have_count(0)
    ann.press("Yes, often", "Done", "Seek stability")
    ann.fill({"The scene": "An hour in the back pew."})
    ann.sees("Keeping more than a 2 is overdoing it")
    ann.press("Type the dice")
    ann.type_dice([5])
    ann.sees("(stress down 2, to 0).", "Vex takes it too far.")
    expect(ann.dialog.locator(".roll")).to_have_text("Stability 5 Insight: 1 die")
    ann.press("Get lost", "Done")
    ann.sees("Returns: week 4, day 1", "make or claim another character")

    move_the_clock(gm, days=21)
    ann.press("Timeline")
    ann.sees("They turn up again", "An hour in the back pew.", "lives with being Haunted")


def test_a_willpower_character_shatters_and_is_counselled_and_cured(table, browse):
    cast, gm, ann = table("willpower")
    doctor = cast.add(Newcomer(name="Osei", sheet={"psychology": 14}), cast.bob)
    ann.press("At present")
    ann.fill({"Name": "Vex", "Will": 9, "Willpower points": 1})
    create(ann, gm)

    act_on_vex(gm, "Willpower check")
    gm.press("Type the dice")
    expect(gm.dialog.locator(".typed-roll label")).to_have_text(["Control d20", "Situation d20"])
    gm.type_dice([15, 3])
    gm.sees("Broad skill +1 step · Fractured +4 steps · In all +5 steps: situation die +d20")
    gm.sees("An episode begins (the GM takes over)")
    gm.press("Go ahead", "Later")

    ann.look_again()
    ann.press("Type my dice")
    ann.type_dice([15, 3, 3])
    ann.press("Answer")
    ann.tick("Hypervigilance")
    ann.press("Go ahead", "Done")

    gm.look_again()
    gm.sees("Waits for you: Agree on the effect")
    gm.press("Agree on the effect")
    gm.tick("Agree")
    gm.fill({"Hours of successful treatment": 1})
    gm.press("Go ahead", "Done")

    bob = browse(cast.bob, cast.url("character", doctor))
    for offer, outcome in [("counsel", "WP up"), ("treatment", "free of Hypervigilance")]:
        bob.press(f"Offer {offer}")
        bob.tick("Vex")
        bob.press("Go ahead", "Done")
        ann.look_again()
        expect(ann.control("Accept")).to_be_visible()
        ann.press("Type my dice")
        ann.type_dice([2, 1])
        ann.sees("with Osei (amazing success)", outcome)
        ann.press("Done")
        expect(ann.control("Accept")).to_have_count(0)


def test_a_highwayman_gains_a_disorder_from_an_edited_table_and_sheds_it_in_therapy(table):
    _, gm, ann = table("highwayman")
    ann.press("At present", "Therapy")
    ann.fill({"Name": "Vex", "WIL save": 2, "Psychosis": 6, "Humanity": 22, "Funds": 5000})
    create(ann, gm)

    gm.press("More", "Edit a disorder table", "Talks to the car")
    gm.fill({"Name": "Sings to the car", "Skill affected": "Listen", "Dark Future modifier": -1})
    gm.press("Save", "Combat")
    gm.fill({"Dead on their side": 1, "Dead on the other side": 3})
    gm.press("Type the dice")
    gm.type_dice([19], [3], [4], [1])
    gm.sees("(psychosis up 2.5, to 2.5). They hold together.", "to 8.5)")
    gm.sees("with “Sings to the car”")
    gm.press("Done")
    gm.sees("Sings to the car: Listen −2", within=gm.card("Vex"))
    move_the_clock(gm, days=7)

    ann.look_again()
    ann.press("Type my dice")
    ann.tick("Therapy for psychosis")
    ann.sees("$1,000 for a 40% chance to shed 1 point")
    ann.press("Next: the dice")
    ann.sees("WIL save in therapy", within=ann.dialog.locator(".typed-roll"))
    ann.type_dice([15], [18], [5])
    ann.sees("Vex is free of “Sings to the car”", "to 2.5)")
    ann.press("Done")
    ann.sees("$4,000")
    ann.press("Party")
    expect(ann.page.get_by_role("row", name="Vex (22)")).to_contain_text("+5")


def test_a_strands_character_concedes_is_taken_out_and_heals(table):
    _, gm, ann = table("strands")
    ann.fill({"Name": "Vex", "Will": 2, "Aspects": "Doubt is for other people"})
    create(ann, gm)

    def hit(stress):
        act_on_vex(gm, "Hit")
        gm.tick("Composure")
        gm.fill({"Stress": stress})
        gm.sees("It can be absorbed, with consequences")
        gm.press("Go ahead", "Later")
        ann.look_again()
        ann.press("Answer")

    hit(5)
    expect(ann.dialog.locator(".choice", has_text="No consequence")).to_contain_text("you out")
    expect(ann.field("Minor Marks")).to_be_checked()
    ann.sees("Marks up to box 3 of 3", within=ann.page.locator("#odds"))
    expect(ann.control("Add a bond", within=ann.page.locator("main"))).to_have_count(0)
    expect(ann.field("Major + Severe")).to_have_count(0)
    ann.press("More than the hit needs")
    expect(ann.field("Major + Severe")).to_be_visible()
    ann.tick("Major", "Offer to concede")
    ann.fill({"The Major consequence": "Hears the choir", "How you would leave": "She runs."})
    ann.press("Go ahead", "Done")

    gm.look_again()
    gm.press("Answer the concession")
    gm.sees("She runs.")
    gm.tick("Agree")
    gm.press("Go ahead")
    gm.sees("Vex concedes, and earns a fate point")
    gm.press("Done", "Bring back in", "Go ahead", "Done")

    hit(6)
    expect(ann.field("Major")).to_have_count(0)
    ann.tick("No consequence")
    ann.press("Go ahead")
    ann.sees("they are taken out")
    ann.press("Done", "Start healing")
    ann.tick("Hears the choir", "Unaided")
    ann.press("Type the dice")
    ann.type_dice([1, 1, 0, -1])
    ann.press("Done")
    ann.sees("Healing takes a few days (rung 11), until week 1, day 4")

    move_the_clock(gm, days=3)
    ann.look_again()
    ann.sees("Vex is free of “Hears the choir”", "their stress is gone")
