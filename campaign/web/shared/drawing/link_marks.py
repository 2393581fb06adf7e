"""Turning the `[[links]]` on a page into those that its viewer may follow.

Texts are drawn alike for everyone, so that they can be remembered, and each link is only marked.
The finished page then has all of them resolved in one query.
"""

import re
from collections.abc import Callable
from html import escape, unescape
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from campaign.text.markdown import FOOTNOTE_MARK, LINK_MARK
from campaign.text.paths import path_to
from campaign.text.wiki_links import key_of
from campaign.visible.links import leads
from campaign.visible.viewer import Viewer

# Nobody can type this, as their angle brackets and quotes are escaped.
_OPENING = '<span data-link-in="'
_MARKED = re.compile(rf'{_OPENING}([0-9a-f-]{{36}})" data-link="([^"]*)">([^<]*)</span>')


def marked_as_in(source: object, html: str) -> str:
    """`source` is the id of the event, page, character or campaign whose text this is."""
    html = FOOTNOTE_MARK.sub(f"in-{source}-", html) if "<sup>" in html else html
    return html.replace(LINK_MARK, f'{_OPENING}{source}" data-link="')


def resolved(viewer: Viewer | None, html: str) -> str:
    sources = frozenset(UUID(each[1]) for each in _MARKED.finditer(html))
    found = leads(viewer, sources) if viewer else {}
    may_make = viewer and not viewer.campaign.archived
    new_page = path_to("new_page", viewer.campaign.id) if viewer else ""

    def link(marked: re.Match[str]) -> str:
        name, label = unescape(marked[2]), marked[3]
        written = (UUID(marked[1]), key_of(name))
        if destination := found.get(written):
            return f'<a href="{destination.url}">{label}</a>'
        if written in found and may_make:
            url = escape(f"{new_page}?{urlencode({'name': name})}")
            return f'<a class="missing-page" href="{url}" title="Make this page">{label}</a>'
        return label

    return _MARKED.sub(link, html)


class ResolveLinks:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        is_html = response.get("Content-Type", "").startswith("text/html")
        if is_html and isinstance(response, HttpResponse) and _OPENING.encode() in response.content:
            response.content = resolved(getattr(request, "viewer", None), response.text)
        return response
