"""The answers that must not depend on a login, or on a working database."""

import sys
from tempfile import TemporaryFile

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import RequestDataTooBig
from django.db import Error, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.serving.database import sqlite_file

_ROOM_FOR_AN_ACTION = 256 * 1024
_FOR_SCRIPTS = {
    500: "Something went wrong. The fault is the site's, and it is in the server's log.",
    503: "The database is busy, full or out of reach. Nothing was half saved. Try again later.",
}


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return HttpResponse("no database\n", content_type="text/plain", status=503)
    if not _disk_takes_writes():
        return HttpResponse("disk full or read-only\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


@never_cache
def server_error(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, since the usual banner and account link need the database."""
    status = 503 if isinstance(sys.exception(), OperationalError | InterfaceError) else 500
    if request.path.startswith("/api/v1/"):
        return JsonResponse({"detail": _FOR_SCRIPTS[status]}, status=status)
    return HttpResponse(render_to_string(f"{status}.html"), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return HttpResponse(render_to_string("413.html"), status=413)
    return HttpResponse(render_to_string("400.html"), status=400)


def _disk_takes_writes() -> bool:
    """Tried beside the database, since a write to it would queue behind everyone's actions."""
    if file := sqlite_file():
        try:
            with TemporaryFile(dir=file.parent) as trial:
                trial.write(bytes(_ROOM_FOR_AN_ACTION))
        except OSError:
            return False
    return True
