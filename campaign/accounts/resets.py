"""Forgotten passwords: a link from the site's owner, or by mail where the host has set it up."""

from typing import Any

from axes.utils import reset as lift_lockouts
from django.contrib.auth import views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordResetForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse_lazy
from django.views.decorators.http import require_POST, require_safe

from campaign.accounts import throttle
from campaign.accounts.forms import NewPasswordForm
from campaign.models import Attempt, Letter, Mailbox, User
from campaign.serving import signed_links
from campaign.serving.public_url import absolute_url, reach_warning
from campaign.serving.site_settings import sends_mail
from campaign.web.shared.http.guards import Request, owner_view
from campaign.web.shared.http.responses import form_page, go_to, posted


@require_safe
@owner_view
def everyone(request: Request) -> HttpResponse:
    accounts = User.objects.order_by("folded_name").values("id", "username", "last_login")
    unsent = User.objects.missing_reset_mail().order_by("folded_name")
    context = {
        "accounts": accounts,
        "unsent": unsent.values("username", "reset_mail_failed_at", "reset_mail_problem"),
        "missed_news": Mailbox.objects.failing().values("user__username", "failed_at", "problem"),
    }
    return render(request, "accounts/everyone.html", context)


@require_POST
@owner_view
def issue_link(request: Request, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, id=user_id)
    User.objects.note_reset_mail(person)
    Letter.objects.filter(mailbox__user=person, kind=Letter.Kind.RESET).delete()
    link = absolute_url(request, signed_links.reset_path(person))
    context = {"name": person.username, "link": link, "warning": reach_warning(link)}
    return render(request, "accounts/reset_link.html", context | {"days": signed_links.RESET_DAYS})


@login_not_required
def forgot_password(request: Request) -> HttpResponse:
    if not sends_mail():
        return render(request, "accounts/forgot.html")
    form = PasswordResetForm(posted(request))
    if form.is_valid() and throttle.admits(request, Attempt.Kind.RESET_MAIL, form):
        for user in form.get_users(form.cleaned_data["email"]):
            mailbox, _ = Mailbox.objects.get_or_create(user=user)
            mailbox.queue(Letter.Kind.RESET)
        notice = (
            "If an account has that address, a link is on its way. "
            "If none arrives, ask the site’s owner for one."
        )
        return go_to(request, notice, "login")
    return form_page(request, "accounts/forgot.html", form)


class ResetPassword(views.PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "accounts/reset.html"
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"
    success_url = reverse_lazy("home")

    def form_valid(self, form: Any) -> HttpResponse:
        lift_lockouts(username=form.user.folded_name)
        return super().form_valid(form)
