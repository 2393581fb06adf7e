"""Answers that work both in the page's dialog, through htmx, and as pages of their own."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from campaign.play.edits import Conflict
from campaign.text.paths import path_to
from campaign.visible.viewer import Viewer
from campaign.web.shared.forms.edit_forms import RememberingForm
from campaign.web.shared.forms.inputs import GAME
from campaign.web.shared.http.guards import Request
from mechanics.errors import Forbidden, Refused

ODD_BUTTON = "That button was not understood. Reload the page and try again."
_LONGEST_NOTICE = 300


def posted(request: Request) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def one_time_key(request: Request) -> str:
    return request.POST.get("once", "")


def page_of(viewer: Viewer, name: str, *args: object) -> str:
    return path_to(name, viewer.campaign.id, *args)


def form_page(
    request: Request, template: str, form: forms.BaseForm, **context: Any
) -> HttpResponse:
    context["form"] = form
    refused = any(each.errors for each in context.values() if isinstance(each, forms.BaseForm))
    return render(request, template, context, status=422 if refused else 200)


@contextmanager
def refusals_on(form: forms.BaseForm, *more: forms.BaseForm, prefix: str = GAME) -> Iterator[None]:
    """Show a refusal beside its field, on whichever form has that, and keep what was typed."""
    try:
        yield
    except Forbidden:
        raise
    except Conflict as conflict:
        cast(RememberingForm, form).show_conflict(conflict)
    except Refused as refusal:
        names = (f"{prefix}{refusal.field}", refusal.field or "")
        places = (
            (each, name)
            for each in (form, *more)
            for name in names
            if name in each.fields and not each[name].is_hidden
        )
        owner, name = next(places, (form, None))
        owner.add_error(name, refusal.reason)


def done(request: Request, notice: str, then: Any) -> HttpResponse:
    """With htmx, close the dialog and refresh the page behind it. Without, go to `then`."""
    notice = Truncator(notice).chars(_LONGEST_NOTICE)
    if request.htmx:
        return trigger_client_event(HttpResponse(status=204), "frayed:done", {"notice": notice})
    return go_to(request, notice, then)


def go_to(request: Request, notice: str, to: Any) -> HttpResponse:
    if notice:
        messages.success(request, notice)
    response = redirect(to)
    return HttpResponseClientRedirect(response.url) if request.htmx else response
