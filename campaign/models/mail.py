"""Each person's e-mail, and the letters that are waiting to go there."""

from typing import ClassVar

from django.db import models, transaction
from django.utils import timezone

from campaign.models.outbox import Outgoing, Recipient, Wishes
from campaign.models.users import User


class MailboxManager(models.Manager["Mailbox"]):
    def failing(self) -> "models.QuerySet[Mailbox]":
        """The mailboxes whose last mail failed, of those that want news or await confirmation."""
        expecting = User.objects.wanting_mail() | User.objects.exclude(unconfirmed_email="")
        failed = self.filter(user__in=expecting, failed_at__isnull=False)
        return failed.order_by("user__folded_name")


class Mailbox(Recipient):
    """Its id is the key in the unsubscribe link, and appears nowhere else."""

    user = models.OneToOneField(User, models.CASCADE, related_name="mailbox")
    told_at = models.DateTimeField(null=True)
    failed_at = models.DateTimeField(null=True)
    problem = models.TextField(blank=True)

    objects: ClassVar[MailboxManager] = MailboxManager()

    def __str__(self) -> str:
        return self.user.username

    @property
    def wishes(self) -> Wishes:
        return Wishes(self.user.email, self.user.mail_when_waiting, self.user.mail_before_session)

    def queue_news(self) -> None:
        self.queue(Letter.Kind.NEWS)

    @transaction.atomic
    def queue(self, kind: "Letter.Kind") -> None:
        """Queue a letter, replacing any like it, which a sender may have put into words already."""
        if kind != Letter.Kind.NEWS:
            # Someone is waiting for it, and the server may be back since news last failed.
            Mailbox.objects.filter(id=self.id).update(not_before=timezone.now())
        self.outbox.filter(kind=kind).delete()
        self.outbox.create(kind=kind, queued_at=timezone.now())


class Letter(Outgoing):
    class Kind(models.TextChoices):
        NEWS = "news"
        PROOF = "proof", "Proof of a new address"
        RESET = "reset"

    mailbox = models.ForeignKey(Mailbox, models.CASCADE, related_name="outbox")
    kind = models.CharField(max_length=16, choices=Kind)
    queued_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.kind
