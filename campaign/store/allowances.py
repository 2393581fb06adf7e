"""How much one account's campaigns may hold. It limits new campaigns and uploads, never play.

A campaign counts against its owner until it is erased. The site's owner has no limit.
"""

from collections import Counter
from typing import Any

from django.db.models import Count, Model, QuerySet, Sum, TextField
from django.db.models.functions import Cast, Length

from campaign.models import Allowance, Campaign, Event, Page, PageVersion, Picture, User, Vision
from campaign.models.deletions import being_erased
from mechanics.errors import Refused

# Words are kept again for search, and every row is in several indexes.
_COPIES_OF_WORDS = 2
_BYTES_AROUND_AN_EVENT = 1000
_WAYS_OUT = "Delete and erase a campaign, or ask the site's owner for more."


def of(user: User) -> Allowance:
    return Allowance.objects.filter(user=user).first() or Allowance(user=user)


def counted() -> QuerySet[Campaign]:
    return Campaign.objects.exclude(being_erased())


def check_campaigns(user: User) -> None:
    """Refuse a campaign too many. Call it after making one, so that two cannot share a place."""
    allowed = of(user).campaigns
    if not user.is_superuser and counted().filter(creator=user).count() > allowed:
        raise Refused(f"Your account's allowance of campaigns is {allowed:,}. {_WAYS_OUT}")


def check_room(owner: User, more: int = 0) -> None:
    """Refuse an upload of `more` bytes that would not fit. It is slow, so call it unlocked."""
    if owner.is_superuser:
        return
    allowed = of(owner).megabytes
    if bytes_by_owner(counted().filter(creator=owner))[owner.id] + more > allowed * 10**6:
        raise Refused(
            f"The campaigns of {owner.username} have an allowance of {allowed:,} MB, "
            f"which has no room for this. {_WAYS_OUT}"
        )


def bytes_by_owner(campaigns: QuerySet[Campaign]) -> Counter[int]:
    """An estimate of what they take on the disk."""

    def total(model: type[Model], campaign: str, size: Any) -> Counter[int]:
        rows = model._default_manager.filter(**{f"{campaign}__in": campaigns}).order_by()
        return Counter(dict(rows.values_list(f"{campaign}__creator").annotate(total=size)))

    def words(*fields: str) -> Any:
        return Sum(sum(Length(Cast(each, TextField())) for each in fields)) * _COPIES_OF_WORDS

    history = words("text", "facts", "rolls", "changes") + Count("id") * _BYTES_AROUND_AN_EVENT
    return (
        total(Picture, "campaign", Sum("size"))
        + total(PageVersion, "page__campaign", Sum("size"))
        + total(Page, "campaign", words("text", "gm_text"))
        + total(Vision, "campaign", words("text"))
        + total(Event, "campaign", history)
    )
