"""Reading pages and filling in their forms, as a browser without JavaScript would."""

import re
from html import unescape
from html.parser import HTMLParser
from io import BytesIO
from zipfile import ZipFile

from campaign.web.shared.forms.inputs import GAME

IN_DIALOG = {"HX-Request": "true", "HX-Target": "dialog-body"}
ODDS = {"HX-Request": "true", "HX-Target": "odds"}


def source(response):
    """Of a zipped download, all of its files."""
    content = b"".join(response) if response.streaming else response.content
    if "zip" in response.get("Content-Type", ""):
        with ZipFile(BytesIO(content)) as files:
            content = b"\n".join(map(files.read, files.namelist()))
    # A picture, alone or in a book, is no text. Its bytes are still there to compare.
    return content.decode(errors="backslashreplace")


def text(response):
    """What the page says, on one line."""
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", source(response))).split())


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.links, self.forms, self.tags = [], [], []
        self._field = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attrs = dict(attributes)
        self.tags.append((tag, attrs))
        if tag == "a" and "href" in attrs:
            self.links.append(attrs["href"])
        elif tag == "form":
            self.forms.append({})
        elif tag in ("textarea", "select"):
            self._field = (tag, attrs.get("name"))
        elif tag == "option" and "label" in attrs:
            pass  # A suggestion, which is sent only if it is typed.
        elif tag == "option" and ("selected" in attrs or self._field[1] not in self.forms[-1]):
            self.forms[-1][self._field[1]] = [attrs["value"]]
        elif tag == "input" and "name" in attrs and self.forms:
            ticks = attrs.get("type") in ("checkbox", "radio")
            if not ticks or "checked" in attrs:
                value = attrs.get("value", "on" if ticks else "")
                self.forms[-1].setdefault(attrs["name"], []).append(value)

    def handle_data(self, data):
        if self._field and self._field[0] == "textarea" and self._field[1]:
            self.forms[-1][self._field[1]] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        if tag in ("textarea", "select"):
            self._field = None


def form_in(response):
    """The values that the page's largest form would send."""
    return max(Page(source(response)).forms, key=len)


def inputs(**values):
    """A game's inputs, as a form names them."""
    return {GAME + key: value for key, value in values.items()}


def button(url, name):
    """Where an action's button posts: "quick", "ask", "type", "choose" or "odds"."""
    path, mark, query = url.partition("?")
    return f"{path}{name}/{mark}{query}" if name else url


def quick(client, url, given="{}", headers=None, **more):
    """Press a one-tap button of the action at `url`."""
    return client.post(button(url, "quick"), {"inputs": given, **more}, headers=headers)


def odds(client, url, form=None):
    return client.post(button(url, "odds"), form, headers=ODDS)


def submit(client, url, headers=None, how="", **typed):
    """Open the form at `url`, change these fields or inputs, and send it with that `button`."""
    opened = client.get(url, headers=headers)
    assert opened.status_code == 200, text(opened)
    names = {attributes.get("name") for _, attributes in Page(source(opened)).tags}
    named = {GAME + key if GAME + key in names else key: value for key, value in typed.items()}
    return client.post(button(url, how), form_in(opened) | named, headers=headers)


def crawl(client, start="/", skip=()):
    """The status and source of every page that links lead to, by URL in the order found."""
    found, waiting = {}, [start]
    for url in waiting:
        response = client.get(url)
        found[url] = (response.status_code, html := source(response))
        if response.get("Content-Type", "").startswith("text/html"):
            page = Page(html)
            fetched = [a["hx-get"] for _, a in page.tags if "toggle" in a.get("hx-trigger", "")]
            for link in [*page.links, *fetched]:
                link = link.partition("#")[0]
                link = url.partition("?")[0] + link if link.startswith("?") else link
                if link.startswith("/") and link not in waiting and not link.startswith(skip):
                    waiting.append(link)
    return found
