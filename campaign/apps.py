from django.apps import AppConfig


class CampaignConfig(AppConfig):
    name = "campaign"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        import campaign.notices.discord.outbox
        import campaign.notices.discord.revisions
        import campaign.play.bonds  # noqa: F401 - all listen for new events
