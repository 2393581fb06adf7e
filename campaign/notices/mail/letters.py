"""Putting a letter into words at the moment of sending."""

from collections.abc import Sequence
from email.header import Header
from typing import NamedTuple

from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.encoding import iri_to_uri
from django.utils.text import Truncator

from campaign.models import Letter, Mailbox, User
from campaign.notices.news import news_for
from campaign.serving import signed_links
from campaign.serving.public_url import absolute_url
from campaign.text.paths import path_to
from campaign.visible.waiting import Item

MOST_LISTED = 20
_LONGEST_LINE = 200
_AUTOMATIC = {"Auto-Submitted": "auto-generated"}


class Mail(NamedTuple):
    message: EmailMessage
    told: Sequence[str] = ()
    """The keys of all that its reader will then know of."""


class _Entry(NamedTuple):
    campaign: str
    headline: str
    detail: str
    invitation: str
    link: str


def compose(letter: Letter) -> Mail | None:
    user = letter.mailbox.user
    if user.is_active and letter.kind == Letter.Kind.PROOF:
        return _proof(user)
    if not (user.email and user.is_active):
        return None
    with timezone.override(user.time_zone):
        return _reset(letter) if letter.kind == Letter.Kind.RESET else _news(letter.mailbox)


def _proof(user: User) -> Mail | None:
    if not user.unconfirmed_email:
        return None
    link = _link(signed_links.confirmation_path(user))
    context = {"name": user.username, "link": link, "days": signed_links.RESET_DAYS}
    subject, body = "Confirm your address for Frayed", render_to_string("mail/proof.txt", context)
    return Mail(EmailMessage(subject, body, to=[user.unconfirmed_email], headers=_AUTOMATIC))


def _reset(letter: Letter) -> Mail | None:
    """The link is made only now, so the outbox holds nothing that would let anyone in."""
    user = letter.mailbox.user
    if user.last_login and user.last_login > letter.queued_at:
        return None
    link = _link(signed_links.reset_path(user))
    context = {"name": user.username, "link": link, "days": signed_links.RESET_DAYS}
    subject = render_to_string("mail/reset_subject.txt").strip()
    body = render_to_string("mail/reset.txt", context)
    return Mail(EmailMessage(subject, body, to=[user.email], headers=_AUTOMATIC))


def _news(mailbox: Mailbox) -> Mail | None:
    fresh, keys = news_for(mailbox)
    if not fresh:
        return None
    listed = [_entry(each) for each in fresh[:MOST_LISTED]]
    campaigns = [each.campaign for each in listed]
    unsubscribe = _link(path_to("unsubscribe", mailbox.id))
    context = {
        "name": _on_a_line(mailbox.user.username),
        "entries": sorted(listed, key=lambda each: campaigns.index(each.campaign)),
        "more": len(fresh) - len(listed),
        "home": _link(path_to("home")),
        "unsubscribe": unsubscribe,
    }
    headers = _AUTOMATIC | {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    body = render_to_string("mail/news.txt", context)
    subject = _subject(listed[0], len(fresh) - 1)
    message = EmailMessage(subject, body, to=[mailbox.user.email], headers=headers)
    return Mail(message, keys)


def _entry(news: Item) -> _Entry:
    campaign, headline, detail = map(_on_a_line, (news.campaign, news.headline, news.quote))
    return _Entry(campaign, headline, detail, news.invitation, _link(news.path))


def _subject(first: _Entry, others: int) -> str:
    text = f"{first.campaign}: {first.headline}" + (f", and {others} more" if others else "")
    # A mail program would decode a name that looks encoded, unless it is encoded once more.
    return Header(text, "utf-8").encode(linesep="") if "=?" in text else text


def _on_a_line(text: str) -> str:
    """The text on one line, so that it cannot pass for a header or a line of the site's own."""
    return Truncator(" ".join(text.split())).chars(_LONGEST_LINE)


def _link(path: str) -> str:
    """A full address from the site's settings, never from a request, whose host can be forged."""
    return iri_to_uri(absolute_url(None, path))
