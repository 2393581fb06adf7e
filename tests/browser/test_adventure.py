"""A scenario of twenty scenes, from a paste to the table."""

from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.cast import Cast
from tests.web.test_adventures import SCENARIO


def test_a_pasted_scenario_is_played_out_of_order_without_leaving_the_screen(browse):
    cast = Cast.assemble("agents")
    gm = browse(cast.gm, cast.url("screen"))
    gm.press("Plan", "Paste a scenario")
    gm.fill({"The scenario's text": SCENARIO})
    gm.press("Propose scenes")
    gm.sees("Checks: SAN loss: 1/1d10 from the unnatural")
    gm.press("Make the adventure")
    gm.sees("The Salt Ledger", "20. The Morning After", "7 unfound")
    expect(gm.page.get_by_role("rowheader", name="19. The Spring")).to_be_visible()

    gm.press("GM screen")
    loads, typed = gm.page_loads, gm.fields_filled
    gm.press("The rest of The Salt Ledger", "13. The Widow's Kitchen")
    gm.press("Play 13.")
    gm.sees("She has laid two places.", "Also in 17. The Office")
    gm.press("Akra")
    gm.sees("6 of 7 unfound")
    gm.page.get_by_role("link", name="SAN loss: 0/1d4 from helplessness").click()
    expect(gm.page.locator("#odds summary")).to_contain_text(["Akra", "Bram"])
    gm.press("Roll for all")
    gm.close_dialog()
    for title in ("10. The Cold Room", "4. The Sheriff's Office", "13. The Widow's Kitchen"):
        gm.press(title)
        gm.press("Play")
        gm.sees("YOUR NOTES")
        gm.press("Done")
        expect(gm.page.locator("summary", has_text="Now")).to_contain_text(title)
    faced = cast.campaign.events.filter(action="sanity").values_list("facts", flat=True)
    as_printed = {"source": "helplessness", "loss": "0/1d4"}
    assert [facts[0]["data"] for facts in faced] == [as_printed] * 2

    ann = browse(cast.ann, cast.url("campaign"), screen=PHONE)
    ann.press("What we know")
    ann.sees("must return to the spring", "From “She has laid two places.")
    ann.press("Share with everyone", "Reveal")
    expect(ann.control("Share with everyone")).to_have_count(0)
    assert (gm.page_loads, gm.fields_filled) == (loads, typed)
