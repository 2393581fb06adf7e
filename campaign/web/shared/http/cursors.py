from uuid import UUID

from django.http import Http404, HttpRequest


def cursor_in(request: HttpRequest, name: str) -> UUID | None:
    """The event at which the previous page stopped."""
    try:
        return UUID(request.GET[name]) if name in request.GET else None
    except ValueError:
        raise Http404 from None
