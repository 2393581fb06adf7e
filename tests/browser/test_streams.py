"""Pages under `serve`, which pushes. The clock in them stands still, so no poll is ever due."""

import pytest
from playwright.sync_api import expect

from campaign.play import safety
from tests.cast import narrate

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def ann(browse, cast, serve_the_cast):
    person = browse(cast.ann, site=serve_the_cast().url)
    person.page.add_init_script("""
        const timers = [];
        window.setInterval = (tick) => timers.push(tick);
        window.threeSecondsPass = () => timers.forEach((tick) => tick());
        window.streams = [];
        window.EventSource = class extends EventSource {
          constructor(url) { super(url); streams.push(this) }
        };
    """)
    return person


def open_streams(person, count):
    open_ones = "streams.filter((each) => each.readyState === EventSource.OPEN).length"
    person.page.wait_for_function(f"() => {open_ones} === {count}")


def test_news_arrives_unasked_and_a_hidden_tab_lets_go_until_it_is_back(ann, cast):
    ann.visit(cast.url("campaign"))
    open_streams(ann, 1)
    for number in range(3):
        narrate(cast, f"Knock {number}.")
    safety.raise_x_card(cast.viewer(cast.bob))
    ann.sees("Knock 2.", "X-card in The Test.")

    ann.page.evaluate(HIDE, True)
    open_streams(ann, 0)
    narrate(cast, "While she slept.")
    ann.page.evaluate(HIDE, False)
    ann.sees("While she slept.")
    open_streams(ann, 1)

    narrate(cast, "Morning.")
    ann.sees("Morning.")
    expect(ann.page.locator(".htmx-request")).to_have_count(0)
    polls = "() => (threeSecondsPass(), document.querySelectorAll('#poll.htmx-request').length)"
    ann.page.wait_for_function(f"() => ({polls})() === 0")


def test_a_page_polls_while_a_proxy_refuses_its_stream_and_then_listens_again(ann, cast):
    ann.page.route("**/stream/", lambda route: route.fulfill(status=502))
    ann.visit(cast.url("campaign"))
    narrate(cast, "The server restarts.")
    ann.page.evaluate("threeSecondsPass()")
    ann.sees("The server restarts.")
    ann.page.unroute("**/stream/")
    open_streams(ann, 1)
    narrate(cast, "It is back.")
    ann.sees("It is back.")


def test_news_of_the_pages_own_campaign_needs_no_poll(ann, cast):
    ann.visit(cast.url("campaign"))
    open_streams(ann, 1)
    ann.page.route("**/poll/**", lambda route: route.fulfill(status=204))
    narrate(cast, "First.")
    ann.page.wait_for_timeout(500)
    narrate(cast, "A knock.")
    ann.sees("A knock.")


def test_eight_windows_share_one_stream_and_pass_it_on(ann, cast):
    ann.visit(cast.url("campaign"))
    others = [ann.page.context.new_page() for _ in range(7)]
    for window in others:
        window.goto(ann.page.url)
    open_streams(ann, 0)
    narrate(cast, "A knock.")
    for window in (ann.page, *others):
        expect(window.locator("main")).to_contain_text("A knock.")
    for window in others:
        window.close(run_before_unload=True)
    open_streams(ann, 1)
