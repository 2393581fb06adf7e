from mechanics.creation import Newcomer, bonds_from
from tests.browser.person import PHONE
from tests.browser.test_accessibility import Audit
from tests.cast import Cast


def test_the_gm_finds_someone_on_the_map_marks_them_dead_and_rolls_for_the_bereaved(browse):
    cast = Cast.assemble()
    for number in range(6):
        known = {f"Friend of the family {number}": 2, "Old Joss": 1}
        cast.add(Newcomer(name=f"Crew {number}", bonds=bonds_from(known)))
    gm = browse(cast.gm, cast.url("campaign"), screen=PHONE)
    gm.press("Map of bonds")
    gm.page.locator("svg.narrow").wait_for()
    names = [each.bounding_box() for each in gm.page.locator("svg.narrow .name").all()]
    assert len(names) > 16
    assert all(box["x"] >= 0 and box["x"] + box["width"] <= PHONE["width"] for box in names)
    assert min(box["height"] for box in names) >= 11

    audit = Audit()
    audit.here(gm)
    gm.page.set_viewport_size(PHONE)
    gm.page.locator("svg.narrow .node", has_text="Mara").locator(".initials").click()
    gm.press("Mark dead or lost")
    gm.page.locator("input[value=dead]").check()
    gm.press("Mark it", "Threat: They were there", "Roll for all")
    gm.sees("What happened")
    assert [each.character for each in cast.campaign.events.filter(action="threat")] == [cast.akra]
    audit.pages(gm, cast.url("page", cast.campaign.pages.get(name="Mara")))
    assert audit.findings == []
