"""Following an invitation: as a guest, with a new password, or with an account of one's own."""

from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign import games
from campaign.accounts import logins, throttle
from campaign.accounts.forms import GuestForm, SignUpForm
from campaign.accounts.joining import dead_end, get_or_post, signed_up
from campaign.models import Attempt, Campaign, Invitation
from campaign.play import guests, people
from campaign.visible.people import ready_made
from campaign.visible.viewer import Viewer, viewer_of
from campaign.web.shared.http.guards import Request
from campaign.web.shared.http.responses import (
    form_page,
    go_to,
    one_time_key,
    page_of,
    posted,
    refusals_on,
)
from mechanics.errors import Refused

_PAGE = "accounts/invitation.html"


@login_not_required
@get_or_post
def invitation(request: Request, token: str) -> HttpResponse:
    invited = Invitation.objects.select_related("campaign").filter(token=token).first()
    if invited is None:
        reason = "Check that you copied the whole link, or ask your GM for a new one."
        return dead_end(request, "There is no such invitation", reason, status=404)
    campaign, signed_in = invited.campaign, request.user.is_authenticated
    if signed_in and campaign.memberships.filter(user=request.user).exists():
        if request.method == "POST":
            return _take_a_character(request, viewer_of(request.user, campaign.id))
        return redirect(campaign)
    if closed := _why_closed(invited):
        return dead_end(request, closed, "Ask your GM for a new link.", status=410)
    if request.method == "POST" and throttle.is_crowded(campaign):
        reason = "Too many people have joined it in the last hour. Try again later."
        return dead_end(request, "This campaign cannot be joined just now", reason, status=429)
    if signed_in:
        return _with_an_account(request, campaign)
    if "password" in request.GET or "password1" in request.POST:
        return _with_a_new_password(request, campaign)
    return _as_a_guest(request, campaign)


def _as_a_guest(request: Request, campaign: Campaign) -> HttpResponse:
    form = GuestForm(posted(request))
    if form.is_bound and throttle.admits(request, Attempt.Kind.SIGN_UP, form) and form.is_valid():
        with refusals_on(form):
            guest = guests.admit(campaign, **form.cleaned_data, key=one_time_key(request))
            logins.sign_in(request, guest.membership.user)
            return _joined(request, guest)
    return form_page(request, _PAGE, form, as_guest=True, **_about(campaign))


def _with_a_new_password(request: Request, campaign: Campaign) -> HttpResponse:
    form = SignUpForm(posted(request))
    if signed_up(request, form):
        return _joined(request, people.add_member(request.user, campaign))
    return form_page(request, _PAGE, form, **_about(campaign))


def _with_an_account(request: Request, campaign: Campaign) -> HttpResponse:
    user = request.user
    if request.method != "POST":
        widens = user.is_guest and user.only_campaign not in (None, campaign.id)
        return render(request, _PAGE, _about(campaign) | {"ends_other_logins": widens})
    with transaction.atomic():
        member = people.add_member(user, campaign)
        logins.keep_this_login(request)
    return _joined(request, member)


def _joined(request: Request, member: Viewer) -> HttpResponse:
    throttle.count_joining(member.campaign)
    return _take_a_character(request, member)


def _take_a_character(request: Request, member: Viewer) -> HttpResponse:
    """The one whose button was pressed. With none, the next page offers them all."""
    wanted = request.POST.get("character")
    chosen = next((each for each in member.characters() if str(each.id) == wanted), None)
    notice = ""
    if chosen:
        try:
            people.claim(member, chosen)
            return go_to(request, f"{chosen.name} is yours.", chosen)
        except Refused:
            notice = f"You have joined, but {chosen.name} is no longer free. Choose again."
    return go_to(request, notice, page_of(member, "new_character"))


def _about(campaign: Campaign) -> dict[str, object]:
    game = games.rules_of(campaign).name
    return {"campaign": campaign, "game": game, "ready_made": ready_made(campaign)}


def _why_closed(invited: Invitation) -> str:
    if invited.revoked:
        return "This invitation was revoked"
    if invited.expired:
        return "This invitation has expired"
    return "This campaign is archived" if invited.campaign.archived else ""
