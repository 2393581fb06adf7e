"""Someone at a browser, who finds things by what they say."""

import re

from playwright.sync_api import expect

LAPTOP = {"width": 1280, "height": 800}
PHONE = {"width": 375, "height": 700}

# A refusal is an ordinary answer, though the browser and htmx both log it as an error.
_ABOUT_A_REQUEST = re.compile(
    r"Failed to load resource|Response Status Error Code|htmx:(sendError|sendAbort|afterRequest)"
)


def starting(words):
    return re.compile(rf"^\s*{re.escape(words)}(?!\w)")


class Person:
    def __init__(self, page):
        self.page = page
        self.dialog = page.locator("dialog[open]")
        self.front = page.locator("dialog[open], body:not(:has(dialog[open]))")
        self.presses = self.fields_filled = self.page_loads = 0
        self.faults = []
        """Script errors, content security policy violations, and missing static files."""
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._heard)
        page.on("response", self._received)

    def _heard(self, message):
        if message.type == "error" and not _ABOUT_A_REQUEST.match(message.text):
            self.faults.append(message.text)

    def _received(self, response):
        self.page_loads += response.request.is_navigation_request()
        if response.status >= 400 and "/static/" in response.url:
            self.faults.append(f"{response.status} for {response.url}")

    def visit(self, path):
        return self.page.goto(path).status

    def control(self, name, within=None):
        """The first button, link or summary in reach whose name starts with these words."""
        place, name = within or self.front, starting(name)
        buttons, links = (place.get_by_role(role, name=name) for role in ("button", "link"))
        return buttons.or_(links).or_(place.locator("summary", has_text=name)).first

    def press(self, *names, within=None):
        for name in names:
            self.control(name, within).click()
            self.presses += 1
            self.wait_for_the_answer()

    def wait_for_the_answer(self):
        self.page.wait_for_load_state()
        self.page.locator(".htmx-request:not(#poll)").first.wait_for(state="detached")

    def field(self, label):
        return self.front.get_by_label(starting(label)).filter(visible=True).first

    def fill(self, answers):
        for label, answer in answers.items():
            self.field(label).fill(str(answer))
            self.fields_filled += 1

    def tick(self, *labels):
        for label in labels:
            self.field(label).check()
            self.fields_filled += 1

    def type_dice(self, *rolls):
        """Each roll is a list of faces. Later rolls are asked for once earlier ones are in."""
        for faces in rolls:
            boxes = self.front.locator(".typed-roll").last.locator("input, select")
            expect(boxes).to_have_count(len(faces))
            for box, face in zip(boxes.all(), faces, strict=True):
                fate = box.evaluate("box => box.tagName") == "SELECT"
                (box.select_option if fate else box.fill)(str(face))
            self.press("Use these dice")

    def close_dialog(self):
        self.page.keyboard.press("Escape")
        expect(self.dialog).to_have_count(0)

    def look_again(self):
        """As on coming back to the tab, which polls at once."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def card(self, name):
        return self.page.locator(".card-of", has=self.page.get_by_role("heading", name=name))

    def sees(self, *phrases, within=None):
        for phrase in phrases:
            expect(within or self.front).to_contain_text(phrase, use_inner_text=True)
