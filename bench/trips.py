"""What a player waits for on a poor connection, in Chromium at phone size, in round trips."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from uuid import uuid4

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from bench import chromium, sites
from bench.live import delays_of
from bench.relay import slow_relay
from bench.tabs import Group, Tab, Tally, new_group
from campaign.models import Membership
from campaign.play.invitations import ready_invitation
from campaign.visible.viewer import Viewer

ROUND_TRIP = 0.3
TRIES = 5
PHONE: ViewportSize = {"width": 375, "height": 667}
_TIME_A_TAP = """async ([button, goal]) => {
  const start = performance.now();
  document.querySelector(button).click();
  while (!document.querySelector(goal)) await new Promise(requestAnimationFrame);
  return (performance.now() - start) / 1000;
}"""


def run(folder: Path) -> None:
    if not chromium.find():
        print(chromium.HOW_TO_GET_IT)
        return
    sites.use(data_dir := sites.demo(folder, 1_000))
    group = new_group(int(time.time()))
    session, path = group.seats[-1]  # Whose character is threatened.
    gm = Viewer(Membership.objects.get(campaign__id=path.split("/")[2], is_gm=True))
    invitation = ready_invitation(gm).get_absolute_url()
    with (
        sites.serving(data_dir) as (port, _),
        slow_relay(port, ROUND_TRIP) as slow_port,
        sync_playwright() as playwright,
    ):
        site, browser = f"http://127.0.0.1:{slow_port}", chromium.launch(playwright)
        page = browser.new_page(viewport=PHONE)
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        page.goto(site + path)
        own_roll = _usual(lambda: _own_roll(page, port, group))
        news = delays_of(page, port, group, TRIES, longest_pause=2)
        waits = {
            "Another member's action to show": median(news) / 1000,
            "The result of their own roll": own_roll,
            "A change of tab": _usual(lambda: _change_tab(page, site + path)),
            "A guest's first page": _usual(lambda: _first_page(browser, site + invitation)),
        }
    print("\n| A player waits for | Round trips |\n|---|--:|")
    for name, seconds in waits.items():
        print(f"| {name} | {seconds / ROUND_TRIP:.1f} |")


def _usual(timed: Callable[[], float]) -> float:
    return median(timed() for _ in range(TRIES))


def _own_roll(page: Page, port: int, group: Group) -> float:
    form = {"input-ability": "wis", "input-dc": "10", "once": uuid4().hex}
    tally = Tally()
    Tab(port, group.seats[0], tally).ask(group.threat_url.replace("threat/", "check/ask/"), form)
    assert not tally.errors, tally.errors
    page.reload()
    seconds = page.evaluate(_TIME_A_TAP, ["#banner form .btn-primary", "dialog .result"])
    return float(seconds)


def _change_tab(page: Page, party: str) -> float:
    page.goto(party)
    page.get_by_role("link", name="Timeline").first.click()
    return _first_paint(page)


def _first_page(browser: Browser, invitation: str) -> float:
    with browser.new_context(viewport=PHONE) as context:
        page = context.new_page()
        page.goto(invitation)
        return _first_paint(page)


def _first_paint(page: Page) -> float:
    page.wait_for_load_state()
    painted = "() => performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
    return float(page.wait_for_function(painted).json_value()) / 1000
