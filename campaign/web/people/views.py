from datetime import timedelta
from uuid import UUID

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.models import Membership
from campaign.play import earlier_players, people
from campaign.play.invitations import invite_for, revoke_invitation
from campaign.visible.earlier_players import identity_questions
from campaign.visible.people import invitations, members
from campaign.visible.viewer import Viewer, viewer_of
from campaign.web.people.changes import changes_to
from campaign.web.people.forms import IdentityForm, InvitationForm
from campaign.web.shared.http.guards import VIEW_AS, Request, gm_view, member_view
from campaign.web.shared.http.responses import (
    done,
    form_page,
    go_to,
    one_time_key,
    page_of,
    posted,
    refusals_on,
)
from mechanics.errors import Refused


@member_view
def roster(request: Request, viewer: Viewer) -> HttpResponse:
    context = {
        "members": [(each, changes_to(each, viewer)) for each in members(viewer)],
        "invitations": invitations(viewer, request),
        "identity_questions": identity_questions([viewer], with_denied=True),
        "form": InvitationForm(),
    }
    return render(request, "people/people.html", context)


@require_POST
@gm_view
def invite(request: Request, gm: Viewer) -> HttpResponse:
    form = InvitationForm(request.POST)
    if form.is_valid():
        invite_for(gm, timedelta(days=form.cleaned_data["days"]), key=one_time_key(request))
        return go_to(request, "Here is the link. Send it to your players.", page_of(gm, "people"))
    return form_page(request, "form.html", form, title="Invite players", button="Make a link")


@require_POST
@gm_view
def revoke(request: Request, gm: Viewer, invitation_id: UUID) -> HttpResponse:
    revoke_invitation(gm, get_object_or_404(gm.campaign.invitations, id=invitation_id))
    return go_to(request, "That link no longer works.", page_of(gm, "people"))


@gm_view
def promote(request: Request, gm: Viewer, member_id: UUID) -> HttpResponse:
    member, form = _member(gm, member_id), forms.Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            people.promote(gm, member)
            return go_to(request, f"{member} is now a GM.", page_of(gm, "people"))
    lead = "They will see every secret, and can do all that you can but delete the campaign."
    title = f"Make {member} a co-GM?"
    return form_page(request, "form.html", form, title=title, lead=lead, button="Make them a GM")


@gm_view
def demote(request: Request, gm: Viewer, member_id: UUID) -> HttpResponse:
    member, form = _member(gm, member_id), forms.Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            people.demote(gm, member)
            return go_to(request, f"{member} is now a player.", page_of(gm, "people"))
    stepping_down = member.user_id == gm.user_id
    return form_page(
        request,
        "form.html",
        form,
        title="Become a player?" if stepping_down else f"Make {member} a player?",
        lead="A player sees no secrets, and acts only for their own characters."
        + _succession(gm, member),
        button="Become a player" if stepping_down else "Make them a player",
    )


@gm_view
def make_owner(request: Request, gm: Viewer, member_id: UUID) -> HttpResponse:
    member, form = _member(gm, member_id), forms.Form(posted(request))
    if gm.campaign.creator_id not in (gm.user_id, member.user_id):
        raise PermissionDenied("Only the campaign's owner can hand it on.")
    if form.is_valid():
        with refusals_on(form):
            people.pass_ownership(gm, member)
            return go_to(request, f"{member} now owns the campaign.", page_of(gm, "people"))
    return form_page(
        request,
        "form.html",
        form,
        title=f"Hand the campaign to {member}?",
        lead="You stay a GM. Only they will be able to delete the campaign or hand it back, and "
        "they can remove you.",
        button="Hand it on",
        danger=True,
    )


@member_view
def remove(request: Request, viewer: Viewer, member_id: UUID) -> HttpResponse:
    member, form = _member(viewer, member_id), forms.Form(posted(request))
    leaving = member.user_id == viewer.user_id
    if not leaving:
        viewer.require_gm()
    if form.is_valid():
        with refusals_on(form):
            people.remove(viewer, member)
            then = "home" if leaving else page_of(viewer, "people")
            return go_to(request, f"{member} is no longer in {viewer.campaign}.", then)
    return form_page(
        request,
        "form.html",
        form,
        title="Leave the campaign?" if leaving else f"Remove {member}?",
        lead="The characters stay, with no player, and the history keeps every name. Anyone with "
        "an invitation link that still works can join again." + _succession(viewer, member),
        button="Leave" if leaving else "Remove",
        danger=True,
    )


@gm_view
def identify(request: Request, gm: Viewer, character_id: UUID) -> HttpResponse:
    character, form = gm.character(character_id), IdentityForm(posted(request))
    if form.is_valid():
        same = form.cleaned_data["person"] == "same"
        earlier_players.identify(gm, character, form.cleaned_data["player"], is_the_same=same)
        notice = "They can read their private words again." if same else "Nothing was given."
        return done(request, notice, page_of(gm, "people"))
    for question in identity_questions([gm], with_denied=True):
        if question.character_id == character.id:
            return render(request, "people/identify.html", {"question": question})
    raise Refused(f"No earlier player's words are waiting for {character.name}'s player.")


@require_POST
@gm_view
def view_as(request: Request, gm: Viewer, member_id: UUID) -> HttpResponse:
    request.session[VIEW_AS] = str(_member(gm, member_id).id)
    return go_to(request, "", page_of(gm, "campaign"))


@require_POST
def stop_viewing_as(request: Request, campaign_id: UUID) -> HttpResponse:
    gm = viewer_of(request.user, campaign_id)
    gm.require_gm()
    request.session.pop(VIEW_AS, None)
    return go_to(request, "", page_of(gm, "people"))


def _succession(viewer: Viewer, member: Membership) -> str:
    """A sentence for an owner who is about to stop being a GM."""
    is_owner = viewer.campaign.creator_id == member.user_id == viewer.user_id
    heir = people.successor(viewer.campaign, member) if is_owner else None
    return f" {heir} will own the campaign." if heir else ""


def _member(viewer: Viewer, id: UUID) -> Membership:
    return get_object_or_404(viewer.campaign.memberships.select_related("user"), id=id)
