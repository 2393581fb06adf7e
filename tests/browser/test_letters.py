from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.cast import Cast


def test_a_blamed_bond_writes_and_the_reply_tends_it(browse):
    cast = Cast.assemble()
    cast.do("threat", cast.akra, [1], entry="comprehension")
    cast.do("snap_response", cast.akra, by=cast.ann, response="blame")
    cast.do("blame", cast.akra, [1], by=cast.ann, bond="Mara")
    cast.do("end_session", activities=1)
    gm, ann = browse(cast.gm, cast.url("digest")), browse(cast.ann, "/inbox/", screen=PHONE)

    gm.press("Write as Mara")
    gm.field("Their words").fill("You left your coat.")
    gm.press("Send")
    expect(gm.page.get_by_text("Word from home")).to_have_count(0)

    expect(ann.page.get_by_text("You left your coat.")).to_be_visible()
    ann.field("Your reply").fill("I will come for it.")
    ann.press("Tend a bond")
    expect(ann.page.get_by_text("— Akra")).to_be_visible()


def test_the_card_is_saved_as_a_png(browse):
    cast = Cast.assemble()
    cast.do("threat", cast.akra, [3], entry="corpse")
    ann = browse(cast.ann, cast.url("previously", 1), screen=PHONE)
    with ann.page.expect_download() as saving:
        ann.press("Save the card")
    assert saving.value.suggested_filename == "game-session-1.png"
    assert saving.value.path().read_bytes().startswith(b"\x89PNG")


def test_the_books_menu_opens_within_a_phones_screen(browse, cast):
    gm = browse(cast.gm, cast.url("chronicle"), screen=PHONE)
    gm.press("Print or share")
    for name in ("E-book", "Markdown", "Publish"):
        expect(gm.control(name)).to_be_in_viewport(ratio=1)
