"""Time from a GM's action to its words on a player's page in Chromium, pushed and polled."""

import time
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import Page, sync_playwright

from bench import chromium, sites
from bench.tabs import Group, Tally, new_group, threaten

PUSHED, POLLED = 30, 5
_WATCH_FOR = """words => {
  window.shown = new Promise((resolve) => new MutationObserver((_, observer) => {
    if (!document.body.textContent.includes(words)) return;
    observer.disconnect();
    requestAnimationFrame(() => resolve(Date.now()));
  }).observe(document.body, {childList: true, subtree: true}));
}"""


def run(folder: Path) -> None:
    if not chromium.find():
        print(chromium.HOW_TO_GET_IT)
        return
    sites.use(data_dir := sites.demo(folder, 1_000))
    group = new_group(0)
    session, path = group.seats[1]
    with sites.serving(data_dir) as (port, _), sync_playwright() as playwright:
        site = f"http://127.0.0.1:{port}"
        page = chromium.launch(playwright).new_page()
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        page.goto(site + path)
        pushed = delays_of(page, port, group, PUSHED, longest_pause=0.5)
        page.route("**/stream/", lambda route: route.abort())
        page.reload()
        polled = delays_of(page, port, group, POLLED, longest_pause=3)
    print("\n| From an action to another member's screen | Actions | Median | Slowest |")
    print("|---|--:|--:|--:|")
    for name, delays in [("Polled (the baseline)", polled), ("Pushed", pushed)]:
        print(f"| {name} | {len(delays)} | {median(delays):,.0f} ms | {max(delays):,.0f} ms |")


def delays_of(page: Page, port: int, group: Group, count: int, longest_pause: float) -> list[float]:
    """Pauses are random, so that actions do not fall in step with anything."""
    delays, tally, random = [], Tally(), Random(count)
    for number in range(count):
        words = f"Knock {number} of {count}."
        page.evaluate(_WATCH_FOR, words)
        page.wait_for_timeout(random.uniform(0, longest_pause) * 1000)
        sent = time.time() * 1000
        threaten(port, group, tally, words)
        assert not tally.errors, tally.errors
        delays.append(page.evaluate("shown") - sent)
    return delays
