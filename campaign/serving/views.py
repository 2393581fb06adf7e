"""The two answers that must not depend on a login, or on a working database."""

import sys

from django.contrib.auth.decorators import login_not_required
from django.db import Error, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return HttpResponse("no database\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


@never_cache
def server_error(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, since the usual banner and account link need the database."""
    status = 503 if isinstance(sys.exception(), OperationalError | InterfaceError) else 500
    return HttpResponse(render_to_string(f"{status}.html"), status=status)
