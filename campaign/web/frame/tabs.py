"""A campaign's tabs. Five and a menu are as many as fit across a phone."""

from typing import NamedTuple

from campaign.visible.dates import feed_token
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.responses import page_of

_LABELS = {
    "campaign": "Party",
    "screen": "GM screen",
    "plan": "Plan",
    "timeline": "Timeline",
    "world": "World",
    "chronicle": "Chronicle",
    "digest": "Digest",
    "rules": "Rules",
    "dates": "Dates",
    "safety": "Safety",
    "people": "People",
    "settings": "Settings",
}
"""The tabs' labels by their routes' names, in order."""
_FOR_GMS = ("screen", "plan", "digest", "settings")
_IN_THE_ROW = 5
_OWNED_ELSEWHERE = {
    "characters": "campaign",
    "bonds": "campaign",
    "pages": "world",
    "events": "timeline",
    "sessions": "timeline",
    "discord": "settings",
}
"""The tab of each part of a campaign's address that is not itself a tab's."""


class Tab(NamedTuple):
    label: str
    url: str
    current: str
    """As `aria-current` has it: "page" on the tab's own page, and "true" on one under it."""


class Tabs(NamedTuple):
    row: tuple[Tab, ...]
    menu: tuple[Tab, ...]

    @property
    def menu_is_current(self) -> bool:
        return any(tab.current for tab in self.menu)


def tabs(viewer: Viewer, path: str) -> Tabs:
    routes = (route for route in _LABELS if viewer.is_gm or route not in _FOR_GMS)
    if not (viewer.campaign.next_session_at or feed_token(viewer)):
        routes = (route for route in routes if route != "dates")
    urls = {route: page_of(viewer, route) for route in routes}
    part = path.removeprefix(urls["campaign"]).partition("/")[0]
    under = _OWNED_ELSEWHERE.get(part, part)
    every = tuple(
        Tab(_LABELS[route], url, "page" if url == path else "true" if route == under else "")
        for route, url in urls.items()
    )
    return Tabs(every[:_IN_THE_ROW], every[_IN_THE_ROW:])
