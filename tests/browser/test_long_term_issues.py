from playwright.sync_api import expect

from tests.browser.person import PHONE


def test_after_burying_a_snap_the_player_first_chooses_one_major_issue_or_two_minor(browse, cast):
    cast.do("threat", cast.akra, [1], aspect="trauma", level="omega")
    cast.do("snap_response", cast.akra, response="bury")
    cast.do("rest", cast.akra)
    ann = browse(cast.ann, cast.url("character", cast.akra), screen=PHONE)
    ann.press("Answer")
    expect(ann.control("One Major issue")).to_be_visible()
    expect(ann.dialog.locator(".choice").filter(visible=True)).to_have_count(0)
    ann.press("Two Minor issues")
    ann.tick("Absence + Addiction")
    ann.fill({"The dangerous habit": "Stims"})
    ann.press("Go ahead")
    ann.sees("with Absence (Minor)", "Addiction as well (Minor)")
    ann.press("Done")
