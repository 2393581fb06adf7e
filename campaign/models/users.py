from typing import Any, ClassVar
from unicodedata import normalize
from uuid import UUID

from django.contrib.auth import models as auth
from django.db import models
from django.utils import timezone

USERNAME_LIMIT = 40


def fold(text: str) -> str:
    """The form in which names and searches are compared."""
    return normalize("NFKC", text).casefold()


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=fold(username or ""))

    def missing_reset_mail(self) -> "models.QuerySet[User]":
        """Those whose reset mail could not be sent, and who have not got in since."""
        unsent = self.filter(reset_mail_failed_at__isnull=False)
        return unsent.exclude(last_login__gt=models.F("reset_mail_failed_at"))

    def note_reset_mail(self, user: "User", problem: str = "") -> None:
        """Only the site's owner learns of a problem, since it reveals an account."""
        self.filter(id=user.id).update(
            reset_mail_failed_at=timezone.now() if problem else None, reset_mail_problem=problem
        )

    def wanting_mail(self) -> "models.QuerySet[User]":
        return self.filter(models.Q(mail_when_waiting=True) | models.Q(mail_before_session=True))


class User(auth.AbstractUser):
    """The site's owner is its superuser."""

    class Theme(models.TextChoices):
        DARK = "dark"
        LIGHT = "light"

    folded_name = models.TextField(unique=True, editable=False)
    is_guest = models.BooleanField(default=False, editable=False)
    """They joined with only a name, and have not added a password."""
    only_campaign = models.UUIDField(null=True, editable=False)
    """The id of the campaign that a guest was made for, until they join another."""
    time_zone = models.CharField(max_length=64, default="UTC")
    theme = models.CharField(max_length=8, choices=Theme, default=Theme.DARK)
    unconfirmed_email = models.EmailField(blank=True)
    """It becomes `email` when its owner follows the link that is sent to it."""
    mail_when_waiting = models.BooleanField(default=False)
    mail_before_session = models.BooleanField(default=False)
    tried_push = models.BooleanField(default=False, editable=False)
    """They once turned notifications on. For everyone else, no page has to look for devices."""
    sign_up_key = models.CharField(max_length=64, blank=True, editable=False)
    """A digest of the one-time key of the form that made the account."""
    reset_mail_failed_at = models.DateTimeField(null=True, editable=False)
    reset_mail_problem = models.TextField(blank=True, editable=False)
    left_at = models.DateTimeField(null=True, editable=False, db_index=True)
    """When they last lost a campaign. No membership is left whose stamp could tell their tabs."""

    objects: ClassVar[UserManager] = UserManager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold(self.username)
        super().save(*args, **kwargs)

    def is_guest_only_of(self, campaign_id: UUID) -> bool:
        """Then the account holds nothing that this campaign's GM may not have."""
        return self.is_guest and self.only_campaign == campaign_id


class Attempt(models.Model):
    """Something that one address may try only so often. Forgotten after an hour."""

    class Kind(models.TextChoices):
        SIGN_UP = "sign_up"
        JOIN = "join"
        """Counted for a campaign, whose id stands in for the address."""
        RESET_MAIL = "reset_mail"
        NEW_EMAIL = "new_email"

    kind = models.CharField(max_length=16, choices=Kind)
    address = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.kind} from {self.address}"


class SharedKey(models.Model):
    """One row, through which the servers on one PostgreSQL database agree on a secret key."""

    value = models.TextField()

    def __str__(self) -> str:
        return "The secret key"
