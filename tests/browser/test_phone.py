"""The service worker, notifications, the tab's title, and the X-card on Home."""

import json

import pytest
from django.http import HttpResponse
from playwright.sync_api import expect

from campaign.models import Campaign, OpenTab, PushSubscription
from campaign.notices.push import client
from campaign.play import access, people
from campaign.web.home import views as home_views
from tests.browser.person import PHONE
from tests.cast import Browserless, Cast
from tests.push.service import Phone, Service

# Chromium would ask its maker's push service for an address. All else is the browser's own.
PUSH_MANAGER = """
  const { endpoint, ...keys } = %s;
  const subscription = {
    toJSON: () => ({ endpoint, keys }),
    unsubscribe: async () => localStorage.removeItem("subscribed with"),
  };
  PushManager.prototype.getSubscription = async () =>
    localStorage["subscribed with"] ? subscription : null;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage["subscribed with"] = applicationServerKey;
    return subscription;
  };
"""
HIDE = """() => {
  Object.defineProperty(document, "hidden", {value: true, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""
SHOWN = "async () => (await registration.getNotifications()).map((each) => [each.title, each.body])"
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  // Only a real tap may open a window, or keep the worker waiting.
  return new Promise((opened) => {
    clients.openWindow = opened;
    const tap = new NotificationEvent("notificationclick", { notification });
    dispatchEvent(Object.assign(tap, { waitUntil() {} }));
  });
}"""


@pytest.fixture
def cast(transactional_db):
    return Cast.assemble()


@pytest.fixture
def phone():
    return Phone()


@pytest.fixture
def ann(browse, cast, phone):
    person = browse(cast.ann, screen=PHONE, service_workers="allow", permissions=["notifications"])
    person.page.add_init_script(PUSH_MANAGER % json.dumps(phone.subscription))
    person.page.wait_for_function("() => navigator.serviceWorker.controller")
    person.visit("/")
    return person


def ask(cast):
    cast.do("threat", cast.akra, ask=True, entry="corpse", description="A moth.")


def telling_of_the_tab(person):
    return person.page.expect_response("**/push/tab/")


def test_a_push_is_sent_decrypted_and_shown_once_the_page_is_put_away(
    ann, cast, phone, live_server
):
    ann.press("Turn on notifications")
    ann.sees("Notifications are on for this device.")
    assert ann.page.evaluate("localStorage['subscribed with']") == client.public_key()
    with telling_of_the_tab(ann):
        ann.look_again()
    with Service() as service:
        ask(cast)
        assert service.drain() == []
        with telling_of_the_tab(ann):
            ann.page.evaluate(HIDE)
        pushes = []
        for _ in range(100):
            ann.page.wait_for_timeout(200)
            if pushes := service.drain():
                break
    [push] = pushes

    [worker] = ann.page.context.service_workers
    tools, registrations = ann.page.context.new_cdp_session(ann.page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", registrations.append)
    tools.send("ServiceWorker.enable")
    while not registrations:
        ann.page.wait_for_timeout(50)
    id = registrations[0]["registrations"][0]["registrationId"]
    message = {"origin": live_server.url, "registrationId": id, "data": phone.decrypt(push)}
    tools.send("ServiceWorker.deliverPushMessage", message)
    for _ in range(100):
        ann.page.wait_for_timeout(100)
        if shown := worker.evaluate(SHOWN):
            break
    assert shown == [["The Test", "Threat for Akra"]]

    ann.visit(worker.evaluate(TAP))
    ann.sees("A moth.", within=ann.page.locator("main"))
    assert worker.evaluate("caches.keys()") == []


def test_notifications_are_turned_off_on_the_account_page_and_not_offered_again(ann):
    ann.press("Turn on notifications")
    expect(ann.page.locator(".push-offer")).to_be_hidden()
    ann.visit("/accounts/")
    ann.press("Turn off notifications")
    expect(ann.control("Turn on notifications")).to_be_visible()
    assert not PushSubscription.objects.exists()
    ann.visit("/")
    expect(ann.page.locator("html")).to_have_attribute("data-push", "off")
    expect(ann.page.locator(".push-offer")).to_be_hidden()


def test_they_go_on_after_a_new_password_but_not_after_logging_out(ann, cast, live_server):
    ann.press("Turn on notifications")
    ann.sees("Notifications are on")
    access.revoke_credentials(cast.ann)
    ann.visit("/accounts/")
    expect(ann.control("Turn off notifications")).to_be_visible()
    assert PushSubscription.objects.count() == 1
    ann.press("Log out")
    session = Browserless(cast.ann).cookies["sessionid"].value
    ann.page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    ann.visit("/accounts/")
    expect(ann.control("Turn on notifications")).to_be_visible()
    assert not PushSubscription.objects.exists()


def test_a_download_passes_through_the_service_worker(ann, cast):
    ann.visit(cast.url("timeline"))
    with ann.page.expect_download() as download:
        ann.control("Markdown").click()
    assert "Akra" in download.value.path().read_text()


def test_the_party_page_offers_them_only_between_game_sessions(ann, cast):
    ann.visit(cast.url("campaign"))
    expect(ann.page.locator(".push-offer")).to_have_count(0)
    cast.do("end_session")
    ann.look_again()
    ann.press("No, thanks")
    expect(ann.page.locator(".push-offer")).to_be_hidden()
    assert (PushSubscription.objects.count(), OpenTab.objects.count()) == (0, 0)


def test_an_iphone_is_told_to_add_the_site_first(browse, cast):
    ann = browse(cast.ann, screen=PHONE)
    ann.page.add_init_script("delete window.PushManager; navigator.standalone = false")
    for path in ("/", "/accounts/"):
        ann.visit(path)
        ann.sees("Add to Home Screen")
        expect(ann.control("Turn on notifications")).to_be_hidden()


def test_chromium_accepts_the_manifest_and_its_icons(ann):
    found = ann.page.context.new_cdp_session(ann.page).send("Page.getAppManifest")
    app = json.loads(found["data"])
    assert (found["errors"], app["display"]) == ([], "standalone")
    measure = """async (src) => {
      const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
      return `${width}x${height}`;
    }"""
    sizes = [ann.page.evaluate(measure, icon["src"]) for icon in app["icons"]]
    assert sizes == [icon["sizes"] for icon in app["icons"]]
    assert set(sizes) == {"192x192", "512x512"}


def test_without_a_connection_a_page_says_so_and_shows_nothing_that_was_read(ann, cast):
    ann.visit(cast.url("campaign"))
    ann.page.context.set_offline(True)
    ann.page.reload()
    ann.sees("Frayed cannot be reached")
    assert "Akra" not in ann.page.content()
    ann.page.context.set_offline(False)
    ann.press("Try again")
    ann.sees("Akra")


def test_a_proxy_that_cannot_reach_the_site_is_explained_too(ann, monkeypatch):
    monkeypatch.setattr(home_views, "render", lambda *args: HttpResponse("Bad Gateway", status=502))
    ann.visit("/")
    ann.sees("Frayed cannot be reached")


def test_a_request_changes_the_title_of_a_tab_in_front_or_behind_and_chimes_once(browse, cast):
    ann = browse(cast.ann, "/accounts/")
    ann.tick("Chime and vibrate")
    ann.page.clock.install()
    ann.page.add_init_script(
        "window.tones = 0; OscillatorNode.prototype.start = () => tones++;"
        "OscillatorNode.prototype.stop = () => {}"
    )
    ann.visit(cast.url("timeline"))
    title = ann.page.title()
    ask(cast)
    ann.look_again()
    expect(ann.page).to_have_title(f"(1) Roll · {title}")
    ann.press("Roll")
    expect(ann.page).to_have_title(title)
    assert ann.page.evaluate("tones") == 2

    ann.page.evaluate(HIDE)
    people.hand_over(cast.viewer(), cast.bram, cast.ann, claimable=False)
    cast.do("threat", cast.bram, ask=True, entry="corpse")
    for _ in range(2):
        with ann.page.expect_response("**/roll-requests/"):
            ann.page.clock.fast_forward(10_000)
        expect(ann.page).to_have_title(f"(1) Roll · {title}")
    assert ann.page.evaluate("tones") == 4


def test_home_has_the_x_card_and_asks_which_campaign_if_there_are_several(browse, cast):
    ann = browse(cast.ann, screen=PHONE)
    ann.press("X-card")
    ann.sees("X-card in The Test.")
    Campaign.objects.update(x_card=False, name="The Mire")
    other = Cast.assemble()
    ann.visit("/")
    ann.press("X-card", "In The Test")
    ann.sees("X-card in The Test.")
    assert Campaign.objects.get(x_card=True) == other.campaign
