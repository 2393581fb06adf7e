"""A button's second try, after the page has been redrawn under it."""

import pytest
from playwright.sync_api import expect

from campaign.models import Event, PlannedScene
from campaign.play import planning
from mechanics.actions import Command
from tests.cast import Cast


@pytest.mark.parametrize("counted", [2, 1], ids=["mouse", "phone that counts no taps"])
def test_a_double_click_removes_one_scene(browse, cast, counted):
    for title in ("First", "Second", "Third"):
        threat = Command("threat", str(cast.akra.id), {"entry": "corpse"})
        planning.add(cast.viewer(), title, [threat])
    gm = browse(cast.gm, cast.url("plan"))
    # The clicks' own clock stands still, so that a slow machine's are a double click too.
    gm.page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 0 })")
    gm.press("More")
    gm.control("Remove").hover()
    for count in (1, counted):
        gm.page.mouse.down(click_count=count)
        gm.page.mouse.up(click_count=count)
        gm.wait_for_the_answer()
        gm.sees("1. Second")
    assert [scene.title for scene in PlannedScene.objects.all()] == ["Second", "Third"]


def test_trying_again_after_a_lost_answer_spends_no_second_activity(browse):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    cast = Cast.assemble(sheet={"level": 20, "wis": 20, "trauma": 1})
    cast.do("end_session")
    cast.do("edit_profile", cast.akra, activities=2)
    spent = Event.objects.filter(author=cast.ann, character=cast.akra)
    ann = browse(cast.ann, cast.url("character", cast.akra))
    key = ann.page.locator("form", has_text="+3 Trauma").locator("[name=once]").first
    first_key = key.input_value()
    ann.page.route("**/quick/**", lose_the_answer, times=1)
    ann.press("+3 Trauma")
    ann.sees("The site cannot be reached")
    ann.look_again()
    expect(key).not_to_have_value(first_key)

    ann.press("+3 Trauma")
    ann.sees("Trauma up 3, to 4", within=ann.dialog)
    assert spent.count() == 1
    ann.press("Done", "+3 Trauma")
    assert spent.count() == 2


@pytest.mark.parametrize("slow", [False, True], ids=["answered at once", "slow connection"])
def test_three_taps_on_tick_count_as_three(browse, cast, slow):
    cast.do("add_clock", name="The ritual", segments=6)
    gm, held = browse(cast.gm, cast.url("screen")), []
    if slow:
        gm.page.route("**/quick/**", lambda route: held.append(route), times=1)
    gm.control("Tick The ritual").hover()
    for count in (1, 2, 3):
        gm.page.mouse.down(click_count=count)
        gm.page.mouse.up(click_count=count)
    if slow:
        gm.page.evaluate("1")
        held[0].continue_()
    expect(gm.page.locator(".progress-clocks")).to_contain_text("3 / 6")
    assert Event.objects.filter(action="tick_clock").count() == 3


def test_the_x_card_button_looks_the_same_under_the_pointer(browse, cast):
    button = browse(cast.ann, cast.url("rules")).page.locator(".x-button button")
    look = "(it) => [getComputedStyle(it).color, getComputedStyle(it).borderColor]"
    before = button.evaluate(look)
    button.hover()
    assert button.evaluate(look) == before
