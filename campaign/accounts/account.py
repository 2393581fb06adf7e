"""Logging in, and one's own account."""

from typing import Any

from django.conf import settings
from django.contrib.auth import update_session_auth_hash, views
from django.db import transaction
from django.http import HttpResponse

from campaign.accounts.forms import AccountForm, AccountWithMailForm, ChangePasswordForm, LoginForm
from campaign.models import Mailbox, User
from campaign.play.edits import changes_to
from campaign.web.shared.http.guards import Request
from campaign.web.shared.http.responses import done, form_page, go_to, posted, refusals_on


class Login(views.LoginView):
    form_class = LoginForm
    template_name = "accounts/login.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(open_sign_up=settings.OPEN_SIGN_UP, **kwargs)


def account(request: Request) -> HttpResponse:
    form_class = AccountWithMailForm if settings.SENDS_MAIL else AccountForm
    form = form_class(posted(request), request.user)
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            row = User.objects.select_for_update().filter(id=request.user.id)
            row.update(**changes_to(row.get(), form.values(), form.opened()))
            return go_to(request, "Saved.", "account")
    failing = Mailbox.objects.failing().filter(user=request.user)
    failure = settings.SENDS_MAIL and failing.values("failed_at", "problem").first()
    return form_page(
        request, "accounts/account.html", form, failure=failure, sends_mail=settings.SENDS_MAIL
    )


def change_password(request: Request) -> HttpResponse:
    form = ChangePasswordForm(request.user, posted(request))
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        notice = "Your password is changed. Other devices are logged out, and API tokens revoked."
        return done(request, notice, "account")
    return form_page(request, "form.html", form, title="Change your password", button="Change it")
