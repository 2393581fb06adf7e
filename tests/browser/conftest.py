import os

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from bench import chromium
from tests.browser.person import LAPTOP, Person
from tests.cast import Browserless

PATIENCE_MS = 7_000


@pytest.fixture(scope="package")
def browser():
    """Playwright keeps an event loop running in this thread, so it stops with this package."""
    if not chromium.find():
        stop = pytest.fail if os.environ.get("FRAYED_REQUIRE_BROWSER") == "1" else pytest.skip
        stop(chromium.HOW_TO_GET_IT)
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes that loop for async code, and gives it connections of its own.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        with chromium.launch(playwright) as launched:
            yield launched
        connections.close_all()


@pytest.fixture
def browse(browser, live_server, transactional_db):
    """Gives someone a browser of their own. Whatever goes wrong in it fails the test."""
    people = []

    def sit_down(user=None, path="/", *, screen=LAPTOP, site=live_server.url, **options):
        # What a service worker fetches would pass by a test's `page.route`.
        options.setdefault("service_workers", "block")
        context = browser.new_context(
            base_url=site, viewport=screen, reduced_motion="reduce", **options
        )
        context.set_default_timeout(PATIENCE_MS)
        if user:
            session = Browserless(user).cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        people.append(person := Person(context.new_page()))
        person.visit(path)
        return person

    yield sit_down
    for person in people:
        person.page.context.close()
    assert [fault for person in people for fault in person.faults] == []
