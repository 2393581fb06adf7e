"""Making, changing and deleting pages."""

from urllib.parse import urlencode
from uuid import UUID

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.models import Page
from campaign.play import pages as play
from campaign.visible import links, pages
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request, gm_view, member_view
from campaign.web.shared.http.responses import (
    form_page,
    go_to,
    one_time_key,
    page_of,
    posted,
    refusals_on,
)
from campaign.web.world.forms import PageForm, page_form
from campaign.world.reviews import Unreviewed


@member_view
def new(request: Request, viewer: Viewer) -> HttpResponse:
    blank = Page(
        name=request.GET.get("name", ""),
        kind=request.GET.get("kind", Page.Kind.PERSON),
        audience=pages.usual_audience(viewer),
    )
    form = page_form(posted(request), viewer, blank)
    if form.is_valid():
        with refusals_on(form):
            row = play.create(viewer, form.new_page(), key=one_time_key(request))
            return go_to(request, _saved(viewer, row), row)
    return form_page(request, "world/edit.html", form, title="New page", button="Make the page")


@member_view
def edit(request: Request, viewer: Viewer, page_id: UUID) -> HttpResponse:
    row = pages.editable(viewer, page_id)
    row.text = links.text_to_edit(viewer, row)
    form, title = page_form(posted(request), viewer, row), f"Edit {row.name}"
    if form.is_valid():
        with refusals_on(form):
            try:
                play.edit(viewer, row, form.values(), form.opened(), readers=form.changed_readers())
            except Unreviewed:
                return _save_and_review(request, viewer, row, form)
            return go_to(request, _saved(viewer, row), row)
    readers = "" if form.may_choose_readers else pages.readers_in_words(viewer, row)
    return form_page(request, "world/edit.html", form, title=title, button="Save", readers=readers)


@member_view
def delete(request: Request, viewer: Viewer, page_id: UUID) -> HttpResponse:
    row, form = pages.page(viewer, page_id), forms.Form(posted(request))
    if not viewer.controls(row.keeper_id):
        raise PermissionDenied("Only the GM and the page's author can delete it.")
    if form.is_valid():
        with refusals_on(form):
            play.delete(viewer, row)
            notice = f"{row.name} is deleted. You can bring it back from “Deleted pages”."
            return go_to(request, notice, page_of(viewer, "world"))
    return form_page(
        request,
        "form.html",
        form,
        title=f"Delete {row.name}?",
        lead="Links to it become plain words. You can bring it back, and its links with it.",
        button="Delete it",
        danger=True,
    )


@require_POST
@member_view
def bring_back(request: Request, viewer: Viewer, page_id: UUID) -> HttpResponse:
    # It is no longer deleted when the button is pressed twice.
    row = get_object_or_404(pages.deleted(viewer) | pages.pages(viewer), id=page_id)
    play.bring_back(viewer, row)
    return go_to(request, f"{row.name} is back.", row)


@gm_view
def erase(request: Request, gm: Viewer, page_id: UUID) -> HttpResponse:
    row, form = get_object_or_404(pages.deleted(gm), id=page_id), forms.Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            play.erase(gm, row)
            return go_to(request, f"{row.name} is erased.", page_of(gm, "deleted_pages"))
    return form_page(
        request,
        "form.html",
        form,
        title=f"Erase {row.name} for good?",
        lead="Its earlier versions go with it, and nothing can bring it back.",
        button="Erase it",
        danger=True,
    )


def _save_and_review(request: Request, gm: Viewer, page: Page, form: PageForm) -> HttpResponse:
    """The words are saved first, so that the review is of the page as it will be."""
    words = form.values()
    wanted = {"audience": words.pop("audience"), "players": form.cleaned_data["players"]}
    play.edit(gm, page, words, form.opened())
    address = f"{page_of(gm, 'share_page', page.id)}?{urlencode(wanted, doseq=True)}"
    return go_to(request, "Your changes are saved, but the page is not shared yet.", address)


def _saved(viewer: Viewer, page: Page) -> str:
    notice = f"Saved. Who can read it: {pages.readers_in_words(viewer, page)}."
    if pages.named(viewer, page.name).exclude(id=page.id).exists():
        notice += " Another page has this name too, and links lead to the older one."
    return notice
