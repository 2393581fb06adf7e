"""What one person has asked to be told of, as their own pages would show it now."""

from campaign.models import User
from campaign.visible.viewer import viewers_for_pages
from campaign.visible.waiting import Item, waiting_for
from campaign.visible.waiting.dates import reminders


def news_for(user: User) -> list[Item]:
    """The most pressing first."""
    viewers = [each for each in viewers_for_pages(user) if not each.campaign.archived]
    found: list[Item] = []
    if user.mail_before_session:
        found += reminders(viewers)
    if user.mail_when_waiting:
        found += (each for each in waiting_for(viewers) if each.is_news)
    return found
