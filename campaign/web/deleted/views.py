from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from campaign.play import deleting
from campaign.web.shared.http.guards import Request
from campaign.web.shared.http.responses import form_page, go_to, posted
from mechanics.errors import Refused


@require_safe
def deleted(request: Request) -> HttpResponse:
    rows = deleting.recoverable_by(request.user).values("campaign", "campaign__name", "erase_at")
    context = {"deletions": rows, "days": deleting.DAYS_TO_RECOVER}
    return render(request, "deleted/deleted.html", context)


@require_POST
def recover(request: Request, id: UUID) -> HttpResponse:
    try:
        campaign = deleting.recover(request.user, id).campaign
    except Refused as refusal:
        return render(
            request, "error.html", {"title": "Too late", "reason": refusal.reason}, status=422
        )
    return go_to(request, f"“{campaign.name}” is back, with all its members.", campaign)


def erase(request: Request, id: UUID) -> HttpResponse:
    name = get_object_or_404(deleting.recoverable_by(request.user), campaign=id).campaign.name
    form = forms.Form(posted(request))
    if form.is_valid():
        deleting.erase(request.user, id)
        return go_to(request, f"“{name}” is erased.", "deleted_campaigns")
    lead = (
        f"“{name}” can then no longer be recovered. "
        "The site's backups still hold it, until newer ones replace them."
    )
    return form_page(
        request, "form.html", form, title="Erase it now", lead=lead, button="Erase", danger=True
    )
