"""Open tabs, when their reader's place in the campaign changes."""

import pytest
from playwright.sync_api import expect

from campaign.play import deleting, people
from tests.browser.person import PHONE


def anns(cast):
    return cast.viewer(cast.ann).membership


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda cast: people.remove(cast.viewer(), anns(cast)), "The GM has removed you"),
        (lambda cast: people.remove(cast.viewer(cast.ann), anns(cast)), "You have left"),
        (lambda cast: deleting.delete(cast.viewer()), "has been deleted by its owner"),
    ],
    ids=["removed", "left", "deleted"],
)
def test_a_tab_leaves_a_campaign_that_is_lost_and_says_why(browse, cast, change, reason):
    ann = browse(cast.ann, cast.url("character", cast.akra), screen=PHONE)
    change(cast)
    ann.look_again()
    ann.sees(reason)
    expect(ann.page).to_have_url("/")
    expect(ann.front).not_to_contain_text("Akra")


def test_a_tab_gains_the_gms_screen_on_promotion_and_leaves_it_on_demotion(browse, cast):
    ann = browse(cast.ann, cast.url("timeline"))
    screen_tab = ann.page.locator(f"header a[href='{cast.url('screen')}']").first
    people.promote(cast.viewer(), anns(cast))
    ann.look_again()
    ann.sees("You are now a GM")
    expect(ann.page).to_have_url(cast.url("timeline"))

    screen_tab.click()
    ann.press("Threat")
    people.demote(cast.viewer(), anns(cast))
    ann.look_again()
    ann.sees("no longer a GM")
    expect(ann.page).to_have_url(cast.url("campaign"))
    expect(screen_tab).to_have_count(0)
