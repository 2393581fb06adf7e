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

    def __str__(self) -> str:
        return "The site's settings"


class Allowance(models.Model):
    """How much the campaigns that one account owns may hold. With no row, it has the defaults."""

    user = models.OneToOneField(User, models.CASCADE, related_name="allowance")
    campaigns = models.PositiveIntegerField(default=50)
    megabytes = models.PositiveIntegerField(default=2000)

    def __str__(self) -> str:
        return f"{self.campaigns} campaigns and {self.megabytes} MB"
