from django.db import models

from campaign.models.campaigns import Membership
from campaign.models.users import User


class SignInLink(models.Model):
    """Signs one device in, once and soon. Its secret is stored nowhere."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    issued_by = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+")
    """The GM who made it for a guest, or nobody if it is the person's own."""
    digest = models.CharField(max_length=64, unique=True)
    login_hash = models.CharField(max_length=64)
    """The hash that a session keeps, so that whatever ends the person's logins ends the link."""
    expires_at = models.DateTimeField()
    spent_with = models.CharField(max_length=64, blank=True)
    """A digest of the one-time key of the form that used it."""

    def __str__(self) -> str:
        return f"Sign-in link for {self.user}"
