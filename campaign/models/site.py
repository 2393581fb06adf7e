"""What the site's owner decides."""

from django.db import models

from campaign.models.users import User


class SiteSettings(models.Model):
    """One row at most. Read it through `serving.site_settings`, where the environment wins."""

    public_url = models.CharField(max_length=200, blank=True)
    mail_host = models.CharField(max_length=200, blank=True)
    mail_port = models.PositiveIntegerField(default=587)
    mail_user = models.CharField(max_length=200, blank=True)
    mail_password = models.CharField(max_length=500, blank=True)
    mail_sender = models.EmailField(blank=True)
    discord_application_id = models.CharField(max_length=20, blank=True)
    discord_public_key = models.CharField(max_length=64, blank=True)
    discord_bot_token = models.CharField(max_length=200, blank=True)
    discord_registered = models.CharField(max_length=64, blank=True)
    """A digest of the application and the commands that Discord last took or refused."""
    discord_problem = models.TextField(blank=True)

    def __str__(self) -> str:
        return "The site's settings"


class Allowance(models.Model):
    """How much the campaigns that one account owns may hold. With no row, it has the defaults."""

    user = models.OneToOneField(User, models.CASCADE, related_name="allowance")
    campaigns = models.PositiveIntegerField(default=50)
    megabytes = models.PositiveIntegerField(default=2000)

    def __str__(self) -> str:
        return f"{self.campaigns} campaigns and {self.megabytes} MB"
