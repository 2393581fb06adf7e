from playwright.sync_api import expect

from campaign.play import page_pictures, pages, planning, showing, staging, undo
from campaign.play.pages import NewPage
from campaign.store import images
from tests.browser.person import PHONE
from tests.cast import Cast
from tests.pictures import picture_file


def a_file(colour):
    content = picture_file(colour, (900, 600)).read()
    return {"name": f"{colour}.png", "mimeType": "image/png", "buffer": content}


def width_of(element):
    return element.bounding_box()["width"]


def test_a_cutting_with_pictures_fills_a_phone_and_its_pictures_zoom(browse):
    cast = Cast.assemble()
    gm = browse(cast.gm, cast.url("new_page"))
    ann = browse(cast.ann, cast.url("rules"), screen=PHONE)
    expect(gm.page.get_by_label("Looks like")).to_be_hidden()
    gm.field("Kind").select_option("handout")
    gm.field("Looks like").select_option(label="A newspaper cutting")
    gm.fill({"Name": "The Courier", "Text": "# Mill burns\nNobody was inside."})
    gm.press("Make the page", "Pictures")
    gm.field("New pictures").set_input_files([a_file("red"), a_file("blue"), a_file("black")])
    gm.press("Add", "Edit")
    gm.tick("In the GM's part")
    gm.press("Save")
    gm.sees("THE GM'S PART")
    gm.press("Back to the page", "Show to players", "Show it")

    ann.look_again()
    ann.sees("MILL BURNS", "Nobody was inside.", within=ann.dialog)
    assert ann.dialog.bounding_box() == {"x": 0, "y": 0, **PHONE}
    expect(ann.dialog.get_by_role("img", name="A picture of")).to_have_count(2)
    expect(ann.control("Put it away")).to_be_in_viewport()

    ann.press("A picture of The Courier")
    zoom = ann.page.locator("dialog.zoom")
    picture = zoom.locator("img")
    expect(picture).to_have_attribute("width", "375")
    picture.click()
    assert width_of(picture) == 3 * 375
    assert zoom.locator(".zoom-frame").evaluate("frame => frame.scrollLeft") > 300
    ann.press("Zoom out", "Zoom out", within=zoom)
    assert width_of(picture) == 375
    ann.page.keyboard.press("Escape")
    expect(zoom).to_have_count(0)
    ann.press("Put it away")
    expect(ann.dialog).to_have_count(0)


def test_a_zoomed_picture_closes_when_its_handout_is_taken_back(browse):
    cast = Cast.assemble()
    chart = pages.create(cast.viewer(), NewPage("Chart", "handout", audience="gm"))
    page_pictures.add(cast.viewer(), chart, [images.encode(picture_file())])
    planning.add(cast.viewer(), "The post", words=planning.Words(handout_id=chart.id))
    staging.fire(cast.viewer(), cast.campaign.planned_scenes.get(), ask=False)
    ann = browse(cast.ann, cast.url("rules"), screen=PHONE)
    ann.press("A picture of Chart")
    expect(ann.dialog).to_have_count(2)
    undo.undo(cast.viewer(), None)
    ann.look_again()
    expect(ann.dialog).to_have_count(0)


def test_an_open_handout_gives_way_to_the_next_and_tells_of_a_roll(browse, cast):
    first, second = (pages.create(cast.viewer(), NewPage(e, "handout", text=e)) for e in "AB")
    showing.show(cast.viewer(), first, on_screens=True)
    ann = browse(cast.ann, cast.url("rules"), screen=PHONE)
    expect(ann.dialog.locator(".handout")).to_have_text("A")
    expect(ann.control("Go to it")).to_have_count(0)
    showing.show(cast.viewer(), second, on_screens=True)
    cast.do("skill_roll", cast.akra, ask=True, skill="Stealth")
    ann.look_again()
    expect(ann.dialog.locator(".handout")).to_have_text("B")
    ann.press("Go to it")
    ann.sees("the GM asks for a roll (Stealth)")
