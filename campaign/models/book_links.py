"""Addresses at which anyone can read a book, and who has let their words be in it."""

import secrets

from django.db import models
from django.urls import reverse

from campaign.models.base import RandomId
from campaign.models.campaigns import Campaign
from campaign.models.characters import Character
from campaign.models.users import User


def book_token() -> str:
    return secrets.token_urlsafe(24)


class BookLink(RandomId):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="book_links")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    """Whose arc it leads to. Without one, it leads to the whole chronicle."""
    token = models.CharField(max_length=64, unique=True, default=book_token)

    def __str__(self) -> str:
        return f"{self.character.name}'s story" if self.character else "The chronicle"

    def get_absolute_url(self) -> str:
        return reverse("published_book", args=[self.token])


class BookConsent(RandomId):
    """A member's answer about one link. Until they give it, their words stay out."""

    link = models.ForeignKey(BookLink, models.CASCADE, related_name="consents")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    given = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link", "user"], name="consent_once")]

    def __str__(self) -> str:
        return "Yes" if self.given else "No"
