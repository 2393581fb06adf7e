"""Changing one's e-mail address. Reset links go there, so it takes the password and a proof."""

from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from campaign.accounts import throttle
from campaign.accounts.forms import EmailAddressForm
from campaign.models import Attempt, Letter, Mailbox, User
from campaign.serving import signed_links
from campaign.web.shared.http.guards import Request
from campaign.web.shared.http.responses import form_page, go_to, posted


@sensitive_post_parameters("password")
def change(request: Request) -> HttpResponse:
    form = EmailAddressForm(posted(request), request.user)
    if form.is_bound and throttle.admits(request, Attempt.Kind.NEW_EMAIL, form) and form.is_valid():
        return go_to(request, _save(request.user, form.cleaned_data["email"]), "account")
    return form_page(request, "form.html", form, title="Your e-mail address", button="Save")


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: Request, user_id: int, token: str) -> HttpResponse:
    """A GET only asks, since scanners open every link in a message."""
    person = User.objects.filter(id=user_id, is_active=True).first()
    if not (person and signed_links.address_tokens.check_token(person, token)):
        return render(request, "accounts/confirm_email.html")
    if request.method == "POST" and (address := person.unconfirmed_email):
        still_wanted = User.objects.filter(id=person.id, unconfirmed_email=address)
        still_wanted.update(email=address, unconfirmed_email="")
        return go_to(request, "", request.path)
    context = {
        "name": person.username,
        "address": person.unconfirmed_email or person.email,
        "confirmed": not person.unconfirmed_email,
    }
    return render(request, "accounts/confirm_email.html", context)


@transaction.atomic
def _save(user: User, address: str) -> str:
    """Gives the notice to show."""
    row = User.objects.filter(id=user.id)
    if not address:
        row.update(
            email="", unconfirmed_email="", mail_when_waiting=False, mail_before_session=False
        )
        return "Your account has no e-mail address now."
    if address == user.email:
        row.update(unconfirmed_email="")
        return f"Your address stays {address}."
    row.update(unconfirmed_email=address)
    mailbox, _ = Mailbox.objects.update_or_create(user=user, defaults={"failed_at": None})
    mailbox.queue(Letter.Kind.PROOF)
    return f"A link is on its way to {address}. Follow it to confirm the address."
