"""The stamps under which a page was drawn, which it sends back with each poll."""

from collections.abc import Sequence
from typing import NamedTuple, Self
from urllib.parse import urlencode

from django.http import QueryDict

from campaign.models import Membership


class Seen(NamedTuple):
    seen: str
    """The stamp of all of a person's campaigns together."""
    campaign: str = ""
    here: str = ""
    """The stamp of the campaign whose page this is."""
    role: str = ""

    @classmethod
    def of(cls, members: Sequence[Membership], campaign: str) -> Self:
        together = f"{len(members)}-{sum(each.stamp for each in members)}"
        for each in members:
            if str(each.campaign_id) == campaign:
                return cls(together, campaign, str(each.stamp), "gm" if each.is_gm else "player")
        return cls(together)

    @classmethod
    def sent_in(cls, query: QueryDict) -> Self:
        return cls(*(query.get(name, "") for name in cls._fields))

    @property
    def query(self) -> str:
        return urlencode({name: value for name, value in self._asdict().items() if value})
