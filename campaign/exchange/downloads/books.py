"""The views that hand out the chronicle, or one character's arc, as a file."""

from uuid import UUID

from django.http import HttpResponseBase
from django.views.decorators.http import require_GET

from campaign.exchange.downloads.book_epub import MEDIA_TYPE, as_epub
from campaign.exchange.downloads.book_markdown import as_markdown
from campaign.exchange.transfers import download
from campaign.text.file_names import file_stem
from campaign.visible.viewer import Viewer
from campaign.web.chronicle.book import Book
from campaign.web.chronicle.views import book_for
from campaign.web.shared.http.guards import Request, member_view
from campaign.web.shared.http.heavy import heavy


@member_view
@require_GET
@heavy
def epub(request: Request, viewer: Viewer, character_id: UUID | None = None) -> HttpResponseBase:
    book = book_for(request, viewer, character_id)
    return download(viewer, f"{_ending(book)}.epub", MEDIA_TYPE, [as_epub(book)])


@member_view
@require_GET
@heavy
def markdown(
    request: Request, viewer: Viewer, character_id: UUID | None = None
) -> HttpResponseBase:
    book = book_for(request, viewer, character_id)
    kind = "text/markdown; charset=utf-8"
    return download(viewer, f"{_ending(book)}.md", kind, as_markdown(book))


def _ending(book: Book) -> str:
    """The name says when a file holds secrets, since it is made to be passed on."""
    of = file_stem(book.of.name) if book.of else ""
    return f"-{of or 'chronicle'}{'-private' if book.own else ''}"
