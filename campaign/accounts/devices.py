"""Signing in by a one-time link, and making one for a device of one's own."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.accounts import logins
from campaign.accounts.joining import dead_end, get_or_post
from campaign.play import sign_in_links
from campaign.serving.public_url import absolute_url
from campaign.web.shared.drawing.qr_codes import qr_code
from campaign.web.shared.http.guards import Request
from campaign.web.shared.http.responses import go_to, one_time_key


@require_POST
def another_device(request: Request) -> HttpResponse:
    url = absolute_url(request, sign_in_links.for_own_device(request.user))
    context = {"code": qr_code(url), "minutes": sign_in_links.OWN_LIFETIME.seconds // 60}
    return render(request, "accounts/another_device.html", context)


@login_not_required
@get_or_post
def sign_in(request: Request, token: str) -> HttpResponse:
    """A GET only asks, since chat apps and cameras open links to preview them."""
    if request.method == "POST":
        if user := sign_in_links.spend(token, one_time_key(request)):
            logins.sign_in(request, user)
            return go_to(request, f"This device is signed in as {user.username}.", "home")
    elif link := sign_in_links.find(token):
        return render(request, "accounts/sign_in.html", {"link": link})
    reason = (
        "A sign-in link works once, and only for a short time. Make another on a device where you "
        "are signed in, or ask your GM for one."
    )
    return dead_end(request, "This link no longer works", reason, status=410)
