"""The stamps under which a page was drawn, which it sends back with each poll."""

from collections.abc import Mapping
from typing import NamedTuple, Self
from urllib.parse import urlencode
from uuid import UUID

from django.http import QueryDict


class Seen(NamedTuple):
    seen: str
    """Of all of a person's campaigns together."""
    campaign: str = ""
    here: str = ""
    """Of that campaign, whose page it is."""

    @classmethod
    def of(cls, stamps: Mapping[UUID, int], campaign: str) -> Self:
        together = f"{len(stamps)}-{sum(stamps.values())}"
        for id, stamp in stamps.items():
            if str(id) == campaign:
                return cls(together, campaign, str(stamp))
        return cls(together)

    @classmethod
    def sent_in(cls, query: QueryDict) -> Self:
        return cls(*(query.get(name, "") for name in cls._fields))

    @property
    def query(self) -> str:
        return urlencode({name: value for name, value in self._asdict().items() if value})
