from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.cast import Cast

THERE, SEEN = "The ferry is empty.", "Mara is aboard, and will not look at you."


def test_a_player_reads_their_own_version_live_until_the_gm_reveals_it(browse):
    cast = Cast.assemble()
    cast.do("add_disorder", cast.akra, kind="addiction")
    gm = browse(cast.gm, cast.url("safety"))
    ann, bob = (browse(each, cast.url("timeline"), screen=PHONE) for each in (cast.ann, cast.bob))

    gm.press("Use it in this campaign")
    expect(gm.page.get_by_role("button", name="Stop using it")).to_be_visible()
    gm.page.goto(gm.page.url.replace("safety", "timeline"))
    gm.press("Narrate")
    gm.page.locator("textarea[name=text]").fill(THERE)
    gm.field("What Akra sees").fill(SEEN)
    gm.press("Add to the timeline")
    expect(gm.page.locator(".version")).to_have_count(2)
    for person, read, unread in ((ann, SEEN, THERE), (bob, THERE, SEEN)):
        expect(person.page.get_by_text(read)).to_be_visible()
        expect(person.page.get_by_text(unread)).to_have_count(0)

    gm.page.goto(gm.page.url.replace("timeline", "visions"))
    gm.press("Reveal what each saw")
    gm.page.get_by_role("button", name="Reveal", exact=True).click()
    for person in (ann, bob):
        expect(person.page.locator(".version")).to_contain_text([THERE, SEEN])
        expect(person.page.get_by_text("What Akra saw")).to_be_visible()
