"""Mail as a way of sending, with at most one letter of news an hour for each person."""

from datetime import timedelta

from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.models import Letter, Mailbox, User
from campaign.notices import news
from campaign.notices.courier import Answer, Courier, Verdict
from campaign.notices.mail import client, letters
from campaign.notices.mail.letters import Mail
from campaign.serving import site_settings

BETWEEN_NEWS = timedelta(hours=1)
QUIET = timedelta(minutes=1)
"""News waits for a lull, so that a burst is one letter, and what is answered at once is none."""


class MailCourier(Courier[Mailbox, Letter, Mail]):
    name = "mail"
    destination_field = "mailbox"
    # A mail server may be down for a night.
    retry_seconds = (*Courier.retry_seconds, *[3600] * 23)

    def gather(self) -> None:
        if not site_settings.sends_mail():
            return
        readers = User.objects.wanting_mail()
        if newcomers := [Mailbox(user=each) for each in readers.filter(mailbox=None)]:
            Mailbox.objects.bulk_create(newcomers, ignore_conflicts=True)
        news.gather(Mailbox.objects.filter(user__in=readers))

    def destinations(self) -> QuerySet[Mailbox]:
        return Mailbox.objects.all() if site_settings.sends_mail() else Mailbox.objects.none()

    def due(self) -> QuerySet[Letter]:
        settled = Q(queued_at__lte=timezone.now() - QUIET, mailbox__in=_open_to_news())
        due = Letter.objects.filter(~Q(kind=Letter.Kind.NEWS) | settled)
        # Someone is waiting for a reset or a proof, which sort after news.
        return due.select_related("mailbox__user").order_by("-kind")

    def compose(self, item: Letter) -> Mail | None:
        return letters.compose(item)

    def send(self, item: Letter, words: Mail) -> Answer:
        try:
            with client.connected() as connection:
                if item.kind == Letter.Kind.NEWS:
                    return _send_news(connection, item.mailbox, words)
                connection.send_messages([words.message])
        except client.FAILURES as error:
            return client.understand(error)
        return Answer(Verdict.DELIVERED)

    def delivered(self, item: Letter, words: Mail) -> None:
        mailbox = Mailbox.objects.filter(id=item.mailbox_id)
        if item.kind == Letter.Kind.RESET:
            User.objects.note_reset_mail(item.mailbox.user)
        elif item.kind == Letter.Kind.PROOF:
            mailbox.update(failed_at=None, problem="")
        else:
            mailbox.update(told=words.told, failed_at=None, problem="")

    def failed(self, item: Letter, answer: Answer, *, kept: bool) -> None:
        mailbox = Mailbox.objects.filter(id=item.mailbox_id)
        if item.kind == Letter.Kind.RESET:
            User.objects.note_reset_mail(item.mailbox.user, answer.problem)
        else:
            mailbox.update(failed_at=timezone.now(), problem=answer.problem)


def _open_to_news() -> QuerySet[Mailbox]:
    return Mailbox.objects.exclude(told_at__gt=timezone.now() - BETWEEN_NEWS)


def _send_news(connection: BaseEmailBackend, mailbox: Mailbox, mail: Mail) -> Answer:
    """One e-mail an hour at most. The time is recorded first, so a crash cannot bring two."""
    if not _open_to_news().filter(id=mailbox.id).update(told_at=timezone.now()):
        return Answer(Verdict.RATE_LIMITED)
    try:
        connection.send_messages([mail.message])
    except client.REFUSALS as refusal:
        answer = client.understand(refusal)
        if answer.verdict is Verdict.UNAVAILABLE:
            Mailbox.objects.filter(id=mailbox.id).update(told_at=mailbox.told_at)
        return answer
    return Answer(Verdict.DELIVERED)
