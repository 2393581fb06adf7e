"""Logging in, and one's own account."""

from typing import Any

from django.conf import settings
from django.contrib.auth import update_session_auth_hash, views
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse

from campaign.accounts import guessing
from campaign.accounts.forms import (
    AccountForm,
    AccountWithMailForm,
    ChangePasswordForm,
    LoginForm,
    NewPasswordForm,
)
from campaign.models import Mailbox, User
from campaign.play import access
from campaign.play.edits import changes_to
from campaign.serving.site_settings import sends_mail
from campaign.web.shared.http.guards import Request
from campaign.web.shared.http.responses import done, form_page, go_to, posted, refusals_on

_WHAT_ENDS = (
    "Your other devices are logged out. If you use phone notifications, Discord's /link or API "
    "tokens, set them up again."
)


class Login(views.LoginView):
    form_class = LoginForm
    template_name = "accounts/login.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(open_sign_up=settings.OPEN_SIGN_UP, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        guessing.remember_browser(self.request, response, form.get_user().username)
        return response


def account(request: Request) -> HttpResponse:
    form_class = AccountWithMailForm if sends_mail() and not request.user.is_guest else AccountForm
    form = form_class(posted(request), request.user)
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            row = User.objects.select_for_update().filter(id=request.user.id)
            row.update(**changes_to(row.get(), form.values(), form.opened()))
            return go_to(request, "Saved.", "account")
    failing = Mailbox.objects.failing().filter(user=request.user)
    failure = sends_mail() and failing.values("failed_at", "problem").first()
    return form_page(
        request, "accounts/account.html", form, failure=failure, sends_mail=sends_mail()
    )


def change_password(request: Request) -> HttpResponse:
    if request.user.is_guest:
        return _add_password(request)
    form = ChangePasswordForm(request.user, posted(request))
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        notice = f"Your password is changed. {_WHAT_ENDS}"
        return done(request, notice, "account")
    return form_page(request, "form.html", form, title="Change your password", button="Change it")


def _add_password(request: Request) -> HttpResponse:
    user, signed_in_with = request.user, request.user.password
    form = NewPasswordForm(user, posted(request))
    if form.is_valid():
        form.save(commit=False)  # Hashing is slow, so it stays outside the transaction.
        with transaction.atomic():
            if access.locked_account(user.id).password != signed_in_with:
                raise PermissionDenied("This device has just been signed out.")
            user.save()
        update_session_auth_hash(request, user)
        return go_to(request, f"You can now log in anywhere as {user.username}.", "account")
    lead = f"You keep your characters, and can log in anywhere as {user.username}. {_WHAT_ENDS}"
    return form_page(request, "form.html", form, title="Add a password", lead=lead, button="Add it")
