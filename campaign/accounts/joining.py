"""Making an account with a password: by open sign-up, the owner's link or an invitation."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError, transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign.accounts import logins, throttle
from campaign.accounts.forms import NAME_TAKEN, SignUpForm
from campaign.models import Attempt, User
from campaign.models.users import fold
from campaign.play import keys
from campaign.serving import signed_links
from campaign.web.shared.http.guards import Request
from campaign.web.shared.http.responses import form_page, go_to, one_time_key, posted

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


@login_not_required
@get_or_post
def sign_up(request: Request) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("home")
    if not settings.OPEN_SIGN_UP:
        reason = "Ask your GM for an invitation link. It lets you make an account."
        return dead_end(request, "Sign-up is by invitation", reason, status=403)
    form = SignUpForm(posted(request))
    if signed_up(request, form):
        return go_to(request, "Your account is ready.", "home")
    return form_page(request, "form.html", form, title="Sign up", button="Create my account")


@login_not_required
@get_or_post
def become_owner(request: Request, token: str) -> HttpResponse:
    if not signed_links.is_owner_token(token):
        raise Http404
    if signed_links.site_has_owner() and not _made_by_this_form(request):
        return dead_end(request, "This link has been used", "The site has its owner.", status=410)
    form = SignUpForm(posted(request), instance=User(is_superuser=True))
    if signed_up(request, form):
        notice = "The site is yours. Start a campaign, and invite your group."
        return go_to(request, notice, "new_campaign")
    return form_page(
        request,
        "form.html",
        form,
        title="Welcome to Frayed",
        lead="Make the owner's account. The owner plays like anyone else, and also looks "
        "after the site's address, mail, backups and accounts.",
        button="Create my account",
    )


def dead_end(request: Request, title: str, reason: str, *, status: int) -> HttpResponse:
    return render(request, "error.html", {"title": title, "reason": reason}, status=status)


def signed_up(request: Request, form: SignUpForm) -> bool:
    """Create the account and log it in, or leave the reason on the form."""
    user = form.is_bound and (_new_account(request, form) or _made_by_this_form(request))
    if user:
        logins.sign_in(request, user)
    return bool(user)


def _new_account(request: Request, form: SignUpForm) -> User | None:
    if not (throttle.admits(request, Attempt.Kind.SIGN_UP, form) and form.is_valid()):
        return None
    user: User = form.save(commit=False)  # Hashing is slow, so it stays outside the transaction.
    if key := one_time_key(request):
        user.sign_up_key = keys.digest(key)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        form.add_error("username", NAME_TAKEN)
        return None
    return user


def _made_by_this_form(request: Request) -> User | None:
    """After a double click the browser heeds only the second answer, which must log in too."""
    made = User.objects.filter(sign_up_key=keys.digest(one_time_key(request)), is_active=True)
    # No form has checked the name, and PostgreSQL takes no query with a NUL in it.
    name = fold(request.POST.get("username", "").strip())
    user = next((each for each in made if each.folded_name == name), None)
    return user if user and user.check_password(request.POST.get("password1", "")) else None
