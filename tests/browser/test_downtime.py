"""Two minutes on a phone between game sessions, and what the GM reads of them."""

import pytest
from playwright.sync_api import expect

from mechanics.creation import Newcomer, bonds_from
from tests.browser.person import PHONE
from tests.cast import PASSWORD, Cast


@pytest.fixture
def downtime(browse):
    """Ann logs in and plays. What she is told must be the same whatever the site rolls."""

    def check(cast, play, told):
        cast.do("end_session")
        ann = browse(screen=PHONE, has_touch=True)
        ann.fill({"Username": "ann", "Password": PASSWORD})
        ann.press("Log in")
        ann.presses = 0
        play(ann)
        ann.sees(told, within=ann.dialog.get_by_role("status"))
        assert ann.presses <= 3
        gm = browse(cast.gm, cast.url("digest"))
        gm.sees(told, within=gm.page.locator("section", has_text="What the players did"))
        return ann

    return check


def test_bright_future_recuperates(downtime):
    cast = Cast.assemble("bright-future", sheet={"trauma": 1})
    ann = downtime(cast, lambda ann: ann.press("+3 Trauma"), "Trauma up 3, to 4")
    ann.press("Done")
    ann.sees("Nothing is waiting for you", "No activities left for Akra")
    expect(ann.page.locator(".offer")).to_have_count(0)


def test_buried_secrets_seeks_stability(downtime):
    def play(ann):
        ann.press("Seek stability")
        ann.field("The scene").tap()
        ann.presses += 1
        ann.page.keyboard.type("Alone on the roof.")
        ann.press("Roll")

    downtime(Cast.assemble("buried-secrets", sheet={"stress": 7}), play, "Alone on the roof.")


def test_willpower_meditates(downtime):
    cast = Cast.assemble("willpower", sheet={"wp": 7})
    downtime(cast, lambda ann: ann.press("Roll"), "Akra meditates")


def test_highwayman_goes_to_therapy(downtime):
    cast = Cast.assemble("highwayman", sheet={"psychosis": 4})
    cast.do("wait", minutes=7 * 24 * 60)
    ann = downtime(cast, lambda ann: ann.press("Therapy for psychosis"), "a therapist ($1,000)")
    ann.press("Done")
    expect(ann.page.locator(".activities-left")).to_have_count(0)


def test_strands_starts_healing(downtime):
    cast = Cast.assemble("strands")
    cast.do("hit", cast.akra, track="health", stress=4)
    cast.do("absorb", cast.akra, consequences=["major"], major_phrase="Broken wrist")
    downtime(cast, lambda ann: ann.press("Broken wrist"), "get over “Broken wrist” unaided")


@pytest.mark.parametrize(
    ("pursuit", "choice", "told"),
    [
        ("Stay on the case", "Theo", "bond 3 to 2"),
        ("Stay on the case", "Criminology", "bond 9 to 8"),
        ("Get away from it all", "Theo", "bond 3 to 2"),
        ("Be there for someone", "Theo", "Theo"),
    ],
)
def test_an_agent_has_a_home_scene_with_a_choice_of_her_own(downtime, pursuit, choice, told):
    cast = Cast.assemble("agents")
    cast.do("leave_play", cast.akra, fate="retired")
    bonds = bonds_from({"Theo": 3, "June": 9})
    cast.add(Newcomer(name="Vex", skills={"Occult": 60}, bonds=bonds), cast.ann)

    def play(ann):
        ann.press(pursuit)
        if pursuit == "Stay on the case":
            expect(ann.field("Occult")).to_be_checked()
        ann.field(choice).tap()
        ann.presses += 1
        ann.press("Roll")

    downtime(cast, play, told)
