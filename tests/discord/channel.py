from campaign.discord.forms import TOPICS
from campaign.models import DiscordAccount, DiscordPost, DiscordWebhook
from campaign.notices.discord import outbox

TOKEN = "mock-token_0123456789"
ANN_ID, BOB_ID = "111111111111111111", "222222222222222222"
SNAP = {"dice": [1], "aspect": "trauma", "level": "4"}


def connect(cast, *topics, number="4242"):
    """Gives the webhook, with its greeting out of the way."""
    chosen = {topic: topic in topics for topic in TOPICS}
    outbox.configure(cast.viewer(), {"number": number, "token": TOKEN}, chosen)
    DiscordPost.objects.filter(kind=DiscordPost.Kind.GREETING).delete()
    return DiscordWebhook.objects.get(campaign=cast.campaign_id)


def opt_in(user, number):
    DiscordAccount.objects.create(user=user, number=number)
