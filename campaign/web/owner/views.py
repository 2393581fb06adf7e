"""The owner's page, and the settings on it."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.core.mail import EmailMessage
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign import __version__
from campaign.notices.mail import client
from campaign.notices.mail.backend import sender_address
from campaign.serving import daily_backups, site_settings
from campaign.serving.database import sqlite_file
from campaign.serving.public_url import reach_warning, site_url
from campaign.web.owner.checklist import checklist
from campaign.web.owner.forms import AddressForm, MailForm, OwnersForm, TestMailForm
from campaign.web.shared.http.guards import Request, owner_view
from campaign.web.shared.http.responses import form_page, go_to, posted


@require_safe
@owner_view
def site(request: Request) -> HttpResponse:
    context = {
        "version": __version__,
        "checklist": checklist(request),
        "public_url": site_settings.public_url(),
        "came_by": _came_by(request),
        "address_is_fixed": bool(settings.PUBLIC_URL),
        "mail_sender": site_settings.sends_mail() and sender_address(),
        "mail_is_fixed": settings.SENDS_MAIL,
        "has_discord": bool(site_settings.discord_application().id),
        "makes_backups": bool(sqlite_file()),
        "backups": daily_backups.kept(),
        "backup_problem": daily_backups.problem(),
    }
    return render(request, "owner/site.html", context)


@owner_view
def address(request: Request) -> HttpResponse:
    if settings.PUBLIC_URL:
        raise PermissionDenied(
            "The address is set by FRAYED_PUBLIC_URL, where the site is started."
        )
    form = AddressForm(request, {"public_url": site_settings.public_url() or _came_by(request)})
    lead = "It is used only to build links, so a mistake here locks nobody out."
    return settings_page(request, form, "The site’s address", lead)


@owner_view
def mail(request: Request) -> HttpResponse:
    if settings.SENDS_MAIL:
        raise PermissionDenied("Mail is set up by EMAIL_URL, where the site is started.")
    form = MailForm(request, model_to_dict(site_settings.stored()))
    lead = "Your mail provider lists these as its SMTP settings."
    return settings_page(request, form, "Mail", lead)


@owner_view
def test_mail(request: Request) -> HttpResponse:
    if not site_settings.sends_mail():
        raise PermissionDenied("Set up mail first.")
    form = TestMailForm(posted(request), initial={"to": request.user.email})
    if form.is_valid():
        to = form.cleaned_data["to"]
        message = EmailMessage(
            "A test from Frayed", f"Mail from {site_url(request)} works.", to=[to]
        )
        if problem := client.try_out(message):
            form.add_error(None, problem)
        else:
            return go_to(request, f"The mail server took the message. Look for it at {to}.", "site")
    return form_page(request, "form.html", form, title="Send a test message", button="Send")


def settings_page(request: Request, form: OwnersForm, title: str, lead: str) -> HttpResponse:
    """The page for a form whose fields are named as those of `SiteSettings`."""
    if form.is_valid():
        site_settings.change(**form.values())
        return go_to(request, "Saved.", "site")
    return form_page(request, "form.html", form, title=title, lead=lead, button="Save")


def _came_by(request: Request) -> str:
    """The address in the owner's browser, if it would work for everyone."""
    url = request.build_absolute_uri("/").removesuffix("/")
    return "" if reach_warning(url) else url
