"""Personal tokens for the JSON API."""

import hashlib
import secrets
from datetime import timedelta

from django.db import models
from django.utils import timezone

from campaign.models.base import RandomId
from campaign.models.users import User
from mechanics.fields import NAME_LIMIT

# Noting every use would make each read wait for the database's write lock.
_USE_NOTED_EVERY = timedelta(hours=1)


class ApiTokenManager(models.Manager["ApiToken"]):
    def issue(self, user: User, name: str) -> str:
        """Make a token and give its secret, which is stored nowhere."""
        secret = f"frayed_{secrets.token_urlsafe(32)}"
        self.create(user=user, name=name, digest=_digest(secret))
        return secret

    def authenticate(self, secret: str) -> User | None:
        matching = self.filter(digest=_digest(secret))
        token = matching.filter(user__is_active=True).select_related("user").first()
        if token is None:
            return None
        now = timezone.now()
        if token.used_at is None or now - token.used_at > _USE_NOTED_EVERY:
            matching.update(used_at=now)
        return token.user


class ApiToken(RandomId):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=NAME_LIMIT)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)

    objects = ApiTokenManager()

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name


def _digest(secret: str) -> str:
    # A slow hash protects guessable passwords. 256 random bits need none.
    return hashlib.sha256(secret.encode()).hexdigest()
