"""The QR codes that a GM shows: the invitation, and a guest's way back in."""

from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from campaign.play import sign_in_links
from campaign.play.invitations import ready_invitation
from campaign.serving.public_url import absolute_url
from campaign.visible.people import invitations
from campaign.visible.viewer import Viewer
from campaign.web.shared.drawing.qr_codes import qr_code
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.responses import form_page, go_to, page_of, posted, refusals_on


@require_POST
@gm_view
def invite_now(request: Request, gm: Viewer) -> HttpResponse:
    return go_to(request, "", page_of(gm, "invitation_code", ready_invitation(gm).id))


@require_safe
@gm_view
def invitation_code(request: Request, gm: Viewer, invitation_id: UUID) -> HttpResponse:
    for each in invitations(gm, request):
        if each.id == invitation_id:
            context = {"invitation": each, "code": qr_code(each.url)}
            return render(request, "people/invitation_code.html", context)
    return go_to(request, "That invitation no longer works.", page_of(gm, "people"))


@gm_view
def guest_link(request: Request, gm: Viewer, member_id: UUID) -> HttpResponse:
    member = get_object_or_404(gm.campaign.memberships, id=member_id)
    form = forms.Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            context = {
                "member": member,
                "code": qr_code(absolute_url(request, sign_in_links.for_guest(gm, member))),
                "minutes": sign_in_links.GUEST_LIFETIME.seconds // 60,
            }
            return render(request, "people/guest_link.html", context)
    return form_page(
        request,
        "form.html",
        form,
        title=f"Let {member} back in?",
        lead="This is for a guest who has lost their device. Once they use the link, their other "
        "devices are signed out, and their tokens and subscriptions end.",
        button="Make the link",
    )
