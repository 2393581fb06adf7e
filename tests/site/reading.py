"""Reading pages and filling in their forms, as a browser without JavaScript would."""

import re
from html import unescape
from html.parser import HTMLParser

IN_DIALOG = {"HX-Request": "true", "HX-Target": "dialog-body"}
ODDS = {"HX-Request": "true", "HX-Target": "odds"}


def source(response):
    return (b"".join(response) if response.streaming else response.content).decode()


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
        elif tag == "option" and ("selected" in attrs or self._field[1] not in self.forms[-1]):
            self.forms[-1][self._field[1]] = [attrs["value"]]
        elif tag == "input" and "name" in attrs:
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


def submit(client, url, headers=None, **typed):
    """Open the form at `url`, change these fields, and send it."""
    opened = client.get(url, headers=headers)
    assert opened.status_code == 200, text(opened)
    return client.post(url, form_in(opened) | typed, headers=headers)


def crawl(client, start="/", skip=()):
    """The status and source of every page that links lead to, by URL in the order found."""
    found, waiting = {}, [start]
    for url in waiting:
        response = client.get(url)
        found[url] = (response.status_code, html := source(response))
        if response.get("Content-Type", "").startswith("text/html"):
            for link in Page(html).links:
                link = link.partition("#")[0]
                link = url.partition("?")[0] + link if link.startswith("?") else link
                if link.startswith("/") and link not in waiting and not link.startswith(skip):
                    waiting.append(link)
    return found
