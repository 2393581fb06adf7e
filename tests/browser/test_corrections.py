from playwright.sync_api import expect


def test_a_drop_on_the_chart_leads_to_a_strike_that_heeds_a_later_loss(browse, cast):
    cast.do("threat", cast.akra, [1], entry="corpse")
    gm = browse(cast.gm, cast.url("chart", cast.akra))
    step = gm.page.locator(".step").bounding_box()
    gm.page.mouse.click(step["x"] + step["width"] / 2, step["y"] + step["height"] / 2)
    gm.press("Strike")
    gm.fill({"Why it was a mistake": "Her eyes were shut."})
    cast.do("threat", cast.akra, [1], entry="seen_attack")
    gm.press("Strike it")
    gm.sees("Play has moved on")
    expect(gm.page.get_by_label("Akra: Trauma (now 2)")).to_have_value("4")
    gm.press("Strike it")
    gm.sees("Trauma changes from 2 to 4")


def test_an_undo_that_is_opened_as_a_page_leaves_its_question_behind(browse, cast):
    [event, _] = cast.do("threat", [cast.akra, cast.bram], [20, 20], entry="corpse")
    gm = browse(cast.gm, cast.url("undo", event))
    gm.press("Only for Akra", "Undo it")
    gm.sees("1 event undone.")
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("Timeline")
