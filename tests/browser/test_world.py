from playwright.sync_api import expect

from campaign.play import pages, planning, staging, undo
from campaign.play.pages import NewPage
from tests.browser.person import PHONE
from tests.cast import Cast


def test_a_link_is_suggested_its_missing_page_is_made_and_a_handout_opens_at_once(browse):
    cast = Cast.assemble()
    pages.create(cast.viewer(), NewPage("The old mill", "place"))
    gm, ann = (
        browse(cast.gm, cast.url("timeline")),
        browse(cast.ann, cast.url("rules"), screen=PHONE),
    )

    gm.press("Narrate")
    box, suggested = gm.field("Text"), gm.page.get_by_role("listbox")
    box.press_sequentially("At [[old")
    expect(suggested).to_have_text("The old mill")
    box.press("Enter")
    box.press_sequentially(" [[b")
    suggested.get_by_role("option", name="Bram").click()
    box.press_sequentially(" finds a [[")
    expect(suggested).to_be_visible()
    box.press("Escape")
    expect(suggested).to_have_count(0)
    box.press_sequentially("Letter]].")
    expect(box).to_have_value("At [[The old mill]] [[Bram]] finds a [[Letter]].")
    gm.press("Add to the timeline", "Letter")

    expect(gm.field("Name")).to_have_value("Letter")
    gm.field("Kind").select_option("handout")
    gm.fill({"Text": "Come at dusk.", "The GM's part": "A trap."})
    gm.press("Make the page")
    gm.sees("A trap.", "At The old mill Bram finds a Letter.")
    gm.press("Show to players", "Show it")

    ann.look_again()
    ann.sees("Come at dusk.", within=ann.dialog)
    ann.press("Put it away")
    expect(ann.page.locator("body")).not_to_contain_text("The GM is showing you")


def test_undoing_a_scene_closes_its_handout(browse):
    cast = Cast.assemble()
    letter = pages.create(cast.viewer(), NewPage("Letter", "handout", text="Come.", audience="gm"))
    planning.add(cast.viewer(), "The post", words=planning.Words(handout_id=letter.id))
    scene = cast.campaign.planned_scenes.get()
    staging.fire(cast.viewer(), scene, ask=False)
    ann = browse(cast.ann, cast.url("rules"), screen=PHONE)
    ann.sees("Come.", within=ann.dialog)
    undo.undo(cast.viewer(), None)
    ann.look_again()
    expect(ann.dialog).to_be_hidden()
